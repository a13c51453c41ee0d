"""Reading a sentence that is longer than an encoder's window."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple


class Window(NamedTuple):
    """The encoder reads words `start` to `stop`, and decides for those in `own`."""

    start: int
    stop: int
    own: range


def windows(lengths: Sequence[int], size: int) -> Iterator[Window]:
    """Overlapping windows of at most `size` pieces. Each word is owned by one, with context on both sides."""
    margin = size // 5
    owned = 0
    while owned < len(lengths):
        start, used = owned, 0
        while start and used + lengths[start - 1] <= margin:
            start -= 1
            used += lengths[start]
        stop = owned
        while stop < len(lengths) and (stop == owned or used + lengths[stop] <= size):
            used += lengths[stop]
            stop += 1
        end, used = stop, 0
        while stop < len(lengths) and end > owned + 1 and used + lengths[end - 1] <= margin:
            end -= 1
            used += lengths[end]
        yield Window(start, stop, range(owned, end))
        owned = end
