"""Cleaning sentence pairs before training."""

import random
import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from plainer.corpora.labelled import read_labelled
from plainer.corpora.pairs import Pair
from plainer.evaluation.test_sets import TestSet
from plainer.text.tokens import spelling

_BRACKET = re.compile(r"(-[LR]RB-|[()])", re.IGNORECASE)
_NOT_WORDS = re.compile(r"-[lr][rs]b-|[\W_]")


def without_brackets(text: str) -> str:
    """Remove round brackets with all that they hold (TST, section 4.2). One with no partner goes alone."""
    kept: list[str] = []
    opened: list[int] = []
    for part in _BRACKET.split(text):
        if spelling(part) == "(":
            opened.append(len(kept))
        elif spelling(part) != ")":
            kept.append(part)
        elif opened:
            del kept[opened.pop() :]
    return " ".join(" ".join(kept).split())


def filter_brackets(pairs: Iterable[Pair]) -> list[Pair]:
    return [pair for old, new in pairs if all(pair := Pair(without_brackets(old), without_brackets(new)))]


def without_test_sentences(pairs: Iterable[Pair], test_sets: Iterable[TestSet]) -> list[Pair]:
    """Leave out each pair with a side that a test set holds, whatever its case, spacing and brackets."""
    lines = (line for test in test_sets for row in (test.sources, *test.references) for line in row)
    banned = {key for line in lines for key in _fingerprints(line)} - {""}
    return [pair for pair in pairs if not banned or all(banned.isdisjoint(_fingerprints(side)) for side in pair)]


def labelled_sentences(path: Path) -> TestSet:
    """The sentences of a file of labelled edits, so that they can be left out."""
    sources = [row.sentence.text for row in read_labelled([path])]
    return TestSet(path.name, sources, [() for _ in sources])


def sample(pairs: Sequence[Pair], count: int | None) -> list[Pair]:
    """At most `count` pairs. The seed is fixed, so a larger sample starts with every smaller one."""
    if count is None:
        return list(pairs)
    return random.Random(0).sample(pairs, len(pairs))[:count]


def _fingerprints(text: str) -> set[str]:
    return {_NOT_WORDS.sub("", version.lower()) for version in (text, without_brackets(text))}
