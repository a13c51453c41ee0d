"""Runs of words that punctuation sets off, and that might therefore be dropped whole."""

from collections.abc import Iterator
from typing import Literal, get_args

from plainer.text.changes import Phrase

Shape = Literal["brackets", "between", "before_mark", "opening"]
SHAPES: tuple[Shape, ...] = get_args(Shape)

_CLOSERS = {"(": ")", "[": "]"}
_PAIRED = frozenset(",—–-")
_MARKS = _PAIRED | frozenset(".;:!?")
_MAX_WORDS = 30
_MAX_MARKS = 4


def find_asides(keys: Phrase) -> Iterator[tuple[int, int, Shape]]:
    """Each as (first, stop, shape). Brackets inside an aside are always balanced."""
    for stop in _marks_after(keys, -1):
        if keys[stop] == ",":
            yield 0, stop + 1, "opening"
    for first, key in enumerate(keys):
        if key in _CLOSERS:
            depth = 0
            for last in range(first, min(first + _MAX_WORDS, len(keys))):
                depth += (keys[last] == key) - (keys[last] == _CLOSERS[key])
                if not depth:
                    yield first, last + 1, "brackets"
                    break
        elif first and (key in _PAIRED or key == ";"):
            for stop in _marks_after(keys, first):
                yield first, stop, "before_mark"
                if keys[stop] == key and key in _PAIRED:
                    yield first, stop + 1, "between"


def _marks_after(keys: Phrase, position: int) -> Iterator[int]:
    depth = found = 0
    for index in range(position + 1, min(position + _MAX_WORDS, len(keys))):
        key = keys[index]
        depth += (key in _CLOSERS) - (key in _CLOSERS.values())
        if depth < 0 or found == _MAX_MARKS:
            return
        if not depth and key in _MARKS and index > position + 1:
            found += 1
            yield index
