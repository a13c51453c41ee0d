"""Sets of character ranges."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence

from plainer.text.words import Span


def touches(span: Span, others: Sequence[Span]) -> bool:
    """Whether the range shares a character with one of the others, or crosses an empty one."""
    return any(start < span[1] and span[0] < end for start, end in others)


def mostly_within(span: Span, others: Iterable[Span]) -> bool:
    """Whether the others cover at least four fifths of the range."""
    start, end = span
    covered = sum(min(right, end - start) - max(left, 0) for left, right in Spans(others).within(start, end))
    return covered > 0 and covered >= 0.8 * (end - start)


class Spans:
    """Ranges, merged where they overlap, that can be looked up by position."""

    def __init__(self, spans: Iterable[Span]) -> None:
        self._spans: list[Span] = []
        for start, end in sorted(spans):
            if self._spans and start < self._spans[-1][1]:
                start, previous_end = self._spans.pop()
                end = max(end, previous_end)
            self._spans.append((start, end))

    def within(self, start: int, end: int) -> list[Span]:
        """Those that reach into the range, counted from its start."""
        first = bisect_right(self._spans, start, key=lambda span: span[1])
        stop = bisect_left(self._spans, end, key=lambda span: span[0])
        return [(left - start, right - start) for left, right in self._spans[first:stop]]
