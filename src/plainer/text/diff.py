"""The changes that turn one sentence's words into another's."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rapidfuzz.distance import LCSseq

from plainer.text.changes import Change, kind_of
from plainer.text.words import Sentence


class Hunk(NamedTuple):
    """Words that differ, as a range on each side. Either range may be empty."""

    old: slice
    new: slice


def hunks(old: Sequence[str], new: Sequence[str]) -> Iterator[Hunk]:
    """What lies between the runs of a longest common subsequence."""
    i = j = 0
    for block in LCSseq.opcodes(list(old), list(new)).as_matching_blocks():
        if (block.a, block.b) != (i, j):
            yield Hunk(slice(i, block.a), slice(j, block.b))
        i, j = block.a + block.size, block.b + block.size


def changes_between(source: Sentence, output: Sentence) -> list[Change]:
    """Letter case and a/an are ignored. An insertion takes a neighbouring word along."""
    changes = []
    for hunk in hunks(source.keys, output.keys) if source.keys else ():
        first, stop, new = hunk.old.start, hunk.old.stop, output.keys[hunk.new]
        if first == stop < len(source):
            stop, new = stop + 1, (*new, source.keys[stop])
        elif first == stop:
            first, new = first - 1, (source.keys[-1], *new)
        changes.append(Change(first, stop, new, kind_of(source.keys[first:stop], new)))
    return changes
