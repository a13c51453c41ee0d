"""Passages: what a format hands to the simplifier."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal

from plainer.edits import Edit
from plainer.text.words import Span


@dataclass(frozen=True, slots=True)
class Place:
    """Where a passage starts in its file. Numbers count from 1."""

    unit: Literal["line", "paragraph", "cell", "page"]
    number: int
    """The line, the paragraph, the cell's row, or the page."""
    within: str = ""
    """A cell's column, or the part of a Word file (such as "footnotes") that is not the body."""

    def __str__(self) -> str:
        return f"{'row' if self.unit == 'cell' else self.unit} {self.number}" + (
            f" ({self.within})" if self.within else ""
        )


@dataclass(frozen=True, slots=True)
class Passage:
    """Prose without its markup."""

    text: str
    place: Place | None = None
    locked: tuple[Span, ...] = ()
    """Ranges that no edit may touch. An empty range is a point that no edit may cross."""
    heading: bool = False
    """Headings are never split."""
    one_paragraph: bool = False
    """Whether the format knows that line breaks in the text are mere wrapping."""
    can_write: Callable[[Edit], bool] | None = field(default=None, compare=False, repr=False)
    """The format's veto on edits that would damage its markup."""
    locate: Callable[[int], tuple[int, int]] | None = field(default=None, compare=False, repr=False)
    """The line and column of an offset, in a file that has lines."""
    ignored: tuple[Span, ...] = ()
    """Ranges that the author asked plainer to pass over, for edits and findings alike."""
    seams: tuple[int, ...] = ()
    """Offsets at which the formatting changes. Words are never moved across one."""
    holds_lists: bool = False
    """Whether the format can write an edit that turns a run-in list into a real one. `can_write` has the last word."""
