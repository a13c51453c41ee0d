"""A long interruption or exception, made a sentence of its own."""

from collections.abc import Iterator
from dataclasses import dataclass

from plainer.text.changes import Change, Part, Phrase
from plainer.text.facts import is_number, opening_word
from plainer.text.moves import move_of
from plainer.text.words import Sentence, is_word

_MIN_WORDS, _MAX_WORDS, _MAX_SUBJECT = 6, 35, 7
_MIN_REST = 4
_DOES_NOT_APPLY = ("this", "does", "not", "apply")
_EXCEPTIONS: dict[Phrase, Phrase] = {
    ("unless",): ("if",),
    ("except", "for"): ("to",),
    **{(opener, word): (word,) for opener in ("except", "save") for word in ("where", "when", "if", "in", "during")},
}


@dataclass(frozen=True)
class _Aside:
    """Words from `anchor` up to a comma."""

    sentence: Sentence
    anchor: int

    @property
    def firsts(self) -> range:
        return range(self.anchor, self.anchor + 1)

    @property
    def lasts(self) -> list[int]:
        keys = self.sentence.keys
        ends = range(self.anchor + _MIN_WORDS, min(self.anchor + _MAX_WORDS, len(keys) - _MIN_REST))
        return [end - 1 for end in ends if keys[end] == ","]


class Interruption(_Aside):
    """ "The fee, which is set each year, is due now" to "The fee is set each year. The fee is due now"."""

    def rewrite(self, first: int, last: int, plural: bool) -> Change | None:
        keys, opening = self.sentence.keys, opening_word(self.sentence)
        said: list[Part] = [(first + 1, last + 1)]
        if keys[first] not in ("which", "who"):
            said = ["are" if plural else "is", (first, last + 1)]
        subject: list[Part] = ["the", (opening + 1, first - 1)] if keys[opening] == "a" else [(opening, first - 1)]
        return move_of(self.sentence, first - 1, last + 2, [*said, ".", *subject], "interruption")


class Proviso(_Aside):
    """ "Unless you object, we will go ahead." to "We will go ahead. This does not apply if you object." """

    def rewrite(self, first: int, last: int, plural: bool) -> Change | None:
        keys = self.sentence.keys
        opener = next(opener for opener in _EXCEPTIONS if keys[first : first + len(opener)] == opener)
        end = len(keys) - 1
        parts: list[Part] = [(last + 2, end), ".", *_DOES_NOT_APPLY, *_EXCEPTIONS[opener]]
        start = first - (first > opening_word(self.sentence))
        return move_of(self.sentence, start, end, [*parts, (first + len(opener), last + 1)], "exception")


def find_interruptions(sentence: Sentence) -> Iterator[Interruption | Proviso]:
    keys, opening = sentence.keys, opening_word(sentence)
    if keys[-1:] != (".",):
        return
    found: list[Interruption | Proviso] = []
    for index in range(opening, len(keys) - _MIN_WORDS):
        if index > opening and keys[index - 1] != ",":
            continue
        if keys[index : index + 1] in _EXCEPTIONS or keys[index : index + 2] in _EXCEPTIONS:
            found.append(Proviso(sentence, index))
        elif keys[index] in ("which", "who", "a") and _is_short_subject(keys[opening : max(index - 1, 0)]):
            found.append(Interruption(sentence, index))
    yield from (site for site in found if site.lasts)


def _is_short_subject(keys: Phrase) -> bool:
    return 0 < len(keys) <= _MAX_SUBJECT and all(is_word(key) and not is_number(key) for key in keys)
