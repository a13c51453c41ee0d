"""The Flesch-Kincaid reading grade, from real syllable counts."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path

from plainer.text.sentences import passage_sentences
from plainer.text.words import split_words

EXCEPTIONS_FILE = Path(__file__).with_name("syllables.txt")

_VOWELS = re.compile(r"[aeiouyàáâäèéêëíîïóôöúûü]+")
_SILENT = re.compile(
    r"[^aeiouy]e\Z|[gq]ue[sd]?\Z|[^aeiouytd]ed\Z|[^aeiouycgsxzh]es\Z|thes\Z|[aeiouy][^aeiouy]e(?=ly|ment|ful|less|ness)|ically"
)
_SOUNDED = re.compile(
    r"[^aeiouyl]l(?=e[sd]?\Z)|[^aeiouyr]r(?=e[sd]?\Z)|(?<![ctsgx])i(?=[aou])|[ct]i(?=at)|[aeiouy](?=ing)|(?<![qg])u(?=[ao])"
    r"|i(?=e(?:r|st|t|nt|nce))|sm(?=s?\Z)|[^aeiou]n't\Z|e(?=o[^pu])|[ao]y(?=[aeo][^ds])|y(?<![ao]y)(?=[ao])(?<!\Ay)"
)


@dataclass(frozen=True, slots=True)
class Counts:
    sentences: int = 0
    words: int = 0
    syllables: int = 0

    def __add__(self, other: "Counts") -> "Counts":
        return Counts(self.sentences + other.sentences, self.words + other.words, self.syllables + other.syllables)

    def __sub__(self, other: "Counts") -> "Counts":
        return Counts(self.sentences - other.sentences, self.words - other.words, self.syllables - other.syllables)

    @property
    def grade(self) -> float:
        """To one decimal place, and not below 0."""
        if not self.words:
            return 0.0
        return round(max(0.39 * self.words / self.sentences + 11.8 * self.syllables / self.words - 15.59, 0.0), 1)


def count(text: str, *, one_paragraph: bool = False) -> Counts:
    total = Counts()
    for start, end in passage_sentences(text, one_paragraph=one_paragraph):
        total += count_sentence(split_words(text[start:end]))
    return total


def count_sentence(tokens: Iterable[str]) -> Counts:
    words = [token for token in tokens if token[0].isalnum()]
    return Counts(bool(words), len(words), sum(map(syllables, words)))


@lru_cache(maxsize=50_000)
def syllables(word: str) -> int:
    """By the pronouncing dictionary where the spelling rules are wrong. A number or address counts 1."""
    if not re.fullmatch(r"[^\d@.:_]+", word):
        return 1
    parts = re.split(r"[-‐‑/]", word.lower().replace("’", "'"))
    return max(sum(_exceptions().get(part) or syllables_by_rule(part) for part in parts if part), 1)


def syllables_by_rule(word: str) -> int:
    """Runs of vowels, less silent endings, plus vowels that are said apart. The word is in lower case."""
    word = word.removesuffix("'s")
    return max(len(_VOWELS.findall(word)) - len(_SILENT.findall(word)) + len(_SOUNDED.findall(word)), 1)


@cache
def _exceptions() -> dict[str, int]:
    lines = (line.split() for line in EXCEPTIONS_FILE.read_text("utf-8").splitlines() if line[:1].isdigit())
    return {word: int(number) for number, *words in lines for word in words}
