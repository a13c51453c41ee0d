"""Splits that repeat a subject: the table holds a slot, and the tagger points at the words that fill it."""

import re
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from plainer.text.changes import Change, Phrase
from plainer.text.facts import is_number, opening_word
from plainer.text.language import FUNCTION_WORDS
from plainer.text.words import Sentence, Span

SLOT = "@"
MAX_COPIED = 5

_DETERMINERS = frozenset(["the", "this", "these"])
_PLAIN_WORD = re.compile(r"[^\W\d_]+(?:['-][^\W\d_]+)*")


def with_slot(sentence: Sentence, split: Change) -> tuple[Phrase, Span | None]:
    """A split's new words with a slot in place of those that it copies, and where it copies them from."""
    new = split.new
    if split.kind != "split":
        return new, None
    at = new.index(".") + 1
    at += new[at : at + 1] == ("but",)
    at += not _DETERMINERS.isdisjoint(new[at : at + 1])
    spans = _subjects(sentence, split.first, new[at - 1] in _DETERMINERS)
    found = [(stop - first, first) for first, stop in spans if sentence.keys[first:stop] == new[at : at + stop - first]]
    if not found:
        return new, None
    length, first = max(found)
    return (*new[:at], SLOT, *new[at + length :]), (first, first + length)


def fill_slot(
    sentence: Sentence, joint: int, new: Phrase, pointers: NDArray[np.float32]
) -> Iterator[tuple[Phrase, float]]:
    """Each way to fill the slot of a split at word `joint`, with its chance.

    `pointers` is [words, 4, width]: each word's two queries, for a subject's first and last word, and its two keys.
    """
    if not joint:
        return
    logits = np.einsum("ew,kew->ek", pointers[joint, :2], pointers[:joint, 2:])
    chances = np.exp(logits - logits.max(1, keepdims=True))
    firsts, lasts = (chances / chances.sum(1, keepdims=True)).tolist()
    at = new.index(SLOT)
    for first, stop in _subjects(sentence, joint, new[at - 1] in _DETERMINERS):
        yield (*new[:at], *sentence.words[first:stop], *new[at + 1 :]), firsts[first] * lasts[stop - 1]


def _subjects(sentence: Sentence, joint: int, after_determiner: bool) -> Iterator[Span]:
    """Short runs of plain words before the joint. A determiner is the table's to write, and is never copied."""
    keys = sentence.keys
    opening = opening_word(sentence)
    for first in range(opening + after_determiner, joint):
        if keys[first] in (FUNCTION_WORDS if after_determiner else _DETERMINERS):
            continue
        for stop in range(first + 1, min(first + MAX_COPIED, joint) + 1):
            if is_number(last := keys[stop - 1]) or not _PLAIN_WORD.fullmatch(last):
                break
            if last not in FUNCTION_WORDS:
                yield first, stop
