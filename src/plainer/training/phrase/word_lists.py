"""The word lists that a model carries, so that it needs no inflection library to run."""

from collections import Counter
from collections.abc import Iterable
from functools import cache

from lemminflect import getAllLemmas, getInflection
from wordfreq import top_n_list

from plainer.text.facts import opening_word
from plainer.text.language import FUNCTION_WORDS
from plainer.text.words import Sentence

_COMMONEST_WORDS = 60_000
_NEVER_PASSIVE = frozenset("be become come go have".split())


@cache
def verb_table() -> str:
    """As `passives.read_verbs` reads it. Where forms vary, the past is spelt like the participle if it can be."""
    lines = []
    for word in sorted(filter(str.isascii, top_n_list("en", _COMMONEST_WORDS))):
        for base in getAllLemmas(word).get("VERB", ()):
            present, past, participle, progressive = (getInflection(base, tag) for tag in ("VBZ", "VBD", "VBN", "VBG"))
            if word in participle and base not in _NEVER_PASSIVE and word.isalpha():
                doubled = word.removesuffix("ed") + "ing"
                forms = word if word in past else past[0], word, doubled if doubled in progressive else progressive[0]
                lines.append(" ".join([base, present[0], *forms]) + "\n")
                break
    return "".join(line for line in lines if len(line.split()) == 5)


def common_words(sentences: Iterable[Sentence]) -> str:
    """Words that are mostly in lower case in mid-sentence, and so are no names when they open one."""
    counts = Counter(word for s in sentences for word in s.words[opening_word(s) + 1 :] if word.isalpha())
    common = {word for word, count in counts.items() if word.islower() and count >= 2 * counts[word.capitalize()]}
    return "".join(f"{word}\n" for word in sorted(filter(str.isascii, common | FUNCTION_WORDS)) if word != "i")
