"""Damage that needs no reference to see: numbers, names and negations that an output loses or alters.

The checks read words, not meaning. They accept tokenised and lower-case output, but find names by the
source's capitals.
"""

import re
from bisect import bisect_left
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from plainer.evaluation.metric import Metric, mean_of
from plainer.evaluation.normalise import detokenise
from plainer.text.asides import find_asides
from plainer.text.diff import hunks
from plainer.text.facts import name_words
from plainer.text.force import SENSES, as_exception, senses_of
from plainer.text.language import FUNCTION_WORDS
from plainer.text.sentences import sentence_spans
from plainer.text.words import Sentence, is_word

_CARDINALS = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen
    sixteen seventeen eighteen nineteen twenty""".split()
_ORDINALS = "zeroth first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth".split()
_TENS = "thirty forty fifty sixty seventy eighty ninety".split()
_VALUES = {
    **{word: str(value) for words in (_CARDINALS, _ORDINALS) for value, word in enumerate(words)},
    **{word: str(10 * tens) for tens, word in enumerate(_TENS, 3)},
    **{word: word for word in "hundred thousand million billion trillion dozen half".split()},
    "twice": "2",
}
_OFTEN_NOT_NUMBERS = ("one", "first")  # "one of the", "at first": adding these counts nothing
_ATOM = re.compile(r"\d+(?:[.,]\d+)*|[^\W\d_]+")
_PRONOUN_ONE = re.compile(r"\bone(?=['’]s\b| another\b)|(?<=\bno[ -])one\b")
_SHORTENING_WORDS = 5


class Faults(NamedTuple):
    numbers: tuple[str, ...]
    """Lost, or new."""
    names: tuple[str, ...]
    """Lost."""
    negation: bool


@lru_cache(maxsize=1 << 14)
def find_faults(source: str, output: str) -> Faults:
    before, after = _read(source), _read(output)
    old, new = _atoms(before.text), _atoms(after.text)
    numbers = _numbers(old) - _numbers(new) | _numbers(new.difference(_OFTEN_NOT_NUMBERS)) - _numbers(old)
    names = (before.words[index] for index in _lost_names(before, new))

    had, has = (senses_of(keys)["negation"] for keys in (before.keys, as_exception([*after.keys], before.keys)))
    implied = SENSES["negation"].implied_by
    assert implied is not None
    # "Not enough" for "insufficient", and the reverse, keep the negation.
    spelled_out, folded_in = (
        len(implied.findall(" ".join(sorted(words)))) + ("non" in words) for words in (old - new, new - old)
    )
    return Faults(tuple(sorted(numbers)), tuple(dict.fromkeys(names)), not -folded_in <= has - had <= spelled_out)


def _fault_shares(source: str, output: str, references: Sequence[str]) -> list[float]:
    faults = find_faults(source, output)
    return [100.0 * bool(fault) for fault in (any(faults), *faults)]


def _operations(source: str, output: str, references: Sequence[str]) -> list[float]:
    before, after = _read(source), _read(output)
    lost = set(_lost_names(before, _atoms(after.text)))
    asides = {(first, stop) for first, stop, shape in find_asides(before.keys) if shape != "opening"}
    is_cased = not output.islower()
    shortened = False
    replaced = 0
    for old, new in hunks(before.keys, after.keys):
        fresh = [
            word
            for word, key in zip(after.words[new], after.keys[new], strict=True)
            if word[0].isalpha() and key not in FUNCTION_WORDS and not _atoms(key) <= _atoms(source)
        ]
        if not any(map(is_word, after.keys[new])):
            gone = [key for key in before.keys[old] if is_word(key) and key not in after.keys]
            is_aside = any((old.start - shift, old.stop - shift) in asides for shift in (0, 1, -1))
            shortened |= bool(gone) and (is_aside or sum(map(is_word, before.keys[old])) >= _SHORTENING_WORDS)
        elif not lost.isdisjoint(range(old.start, old.stop)):
            replaced += any(word[0].isupper() for word in fresh) if is_cased else 0 < len(fresh) <= 2
    return [_sentences(after) > _sentences(before), shortened, replaced]


def _sentences(sentence: Sentence) -> int:
    return len(list(sentence_spans(sentence.text)))


@lru_cache(maxsize=1 << 12)
def _read(line: str) -> Sentence:
    return Sentence.of(detokenise(line))


def _atoms(text: str) -> set[str]:
    """Runs of letters and of digits, which survive any tokeniser."""
    return set(_ATOM.findall(_PRONOUN_ONE.sub("", text.lower())))


def _numbers(atoms: set[str]) -> set[str]:
    return {_VALUES.get(atom) or atom.replace(",", "") for atom in atoms if atom in _VALUES or atom[0].isdigit()}


def _lost_names(source: Sentence, output_atoms: set[str]) -> list[int]:
    starts = [bisect_left(source.spans, (start, start)) for start, _ in sentence_spans(source.text)]
    is_name = [name for ends in pairwise([*starts, len(source)]) for name in name_words(source.part(*ends))]
    return [
        index
        for index, (word, key) in enumerate(zip(source.words, source.keys, strict=True))
        if (is_name[index] or (len(word) > 1 and word.isupper()))
        and (key not in FUNCTION_WORDS or word.isupper())
        and not _atoms(key.removesuffix("'s")) <= output_atoms
    ]


FAITHFULNESS = mean_of(
    ("unfaithful", "number_faults", "name_faults", "negation_faults"), "faithfulness|v1", _fault_shares
)
OPERATIONS = Metric(("splits", "shortenings", "name_replacements"), "operations|v1", _operations, lambda totals: totals)
"""The counts of the NTS paper's Table 7, which its authors made by reading."""
