"""What a document has settled so far: one replacement for each term, and one explanation.

The first decision stands. So results can be given as they are made, and memory does not grow with the text.
"""

import re
from collections.abc import Iterable
from functools import lru_cache

from plainer.text.changes import Change, Phrase
from plainer.text.language import FUNCTION_WORDS
from plainer.text.words import Sentence, is_word, key_of

_IRREGULAR = dict(
    pair.split(":")
    for pair in """began:begin begun:begin bought:buy broke:break broken:break brought:bring built:build chose:choose
    chosen:choose dealt:deal done:do found:find gave:give given:give got:get grew:grow grown:grow held:hold kept:keep
    knew:know known:know left:leave lost:lose made:make meant:mean met:meet paid:pay people:person ran:run said:say
    saw:see seen:see sent:send shown:show sold:sell spent:spend taken:take thought:think told:tell took:take went:go
    gone:go wrote:write written:write""".split()
)
_ENDING = re.compile(r"(?<=\w\w)(?:ing|ed|es|e|(?<!s)s)\Z")
_DOUBLED = re.compile(r"(\w)\1\Z")


@lru_cache(maxsize=20_000)
def stem(key: str) -> str:
    """The same for a word's inflections. It need not be a word."""
    return _DOUBLED.sub(r"\1", _ENDING.sub("", _IRREGULAR.get(key, key))).replace("y", "i")


_ALL_PURPOSE = frozenset(
    map(
        stem,
        """ask begin big buy change check come do end enough extra find finish follow get give go happen help keep large
        later let like look lot main make many mean meet much need now often pay person put right say see send set show
        soon start stay still stop sure take tell think too try use usually very want way work""".split(),
    )
)
"""Words that name nothing, so two terms that both become one of them are not confused."""


class Vocabulary:
    def __init__(self) -> None:
        self._replacements: dict[Phrase, Phrase] = {}
        self._sources: dict[Phrase, Phrase] = {}
        self.explained: set[str] = set()

    def allows(self, sentence: Sentence, change: Change) -> bool:
        if (terms := _terms(sentence, change)) is None:
            return True
        old, new = terms
        if self._replacements.get(old, new) != new:
            return False
        if _ALL_PURPOSE.issuperset(new):
            return True
        rest = _stems([*sentence.keys[: change.first], *sentence.keys[change.stop :]])
        return self._sources.get(new, old) == old and not (len(new) == 1 and new[0] in rest)

    def settle(self, sentence: Sentence, change: Change) -> None:
        if terms := _terms(sentence, change):
            self._replacements.setdefault(*terms)
            self._sources.setdefault(terms[1], terms[0])


def _terms(sentence: Sentence, change: Change) -> tuple[Phrase, Phrase] | None:
    """The stems that a swap takes out and puts in, if both sides have words with content."""
    if change.kind != "swap":
        return None
    old, new = _stems(sentence.keys[change.first : change.stop]), _stems(map(key_of, change.new))
    return (old, new) if old and new and not set(new) <= set(old) else None


def _stems(keys: Iterable[str]) -> Phrase:
    return tuple(stem(key) for key in keys if is_word(key) and key not in FUNCTION_WORDS)
