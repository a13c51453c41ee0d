"""What the simplifier returns."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass
from functools import cached_property
from typing import Any, NamedTuple

from plainer.edits import Edit, apply_edits
from plainer.text.passage import Passage, Place
from plainer.text.readability import Counts, count
from plainer.text.reasons import REASONS


class Grade(NamedTuple):
    """Flesch-Kincaid grade levels."""

    before: float
    after: float


@dataclass(frozen=True)
class Result:
    passage: Passage
    edits: list[Edit]
    """Sorted and disjoint, with offsets into `source`."""
    skipped: int = 0
    """How many characters were left alone because they are not English prose."""
    missed_grade: bool = False
    """Whether a grade was asked for, and all the edits together do not bring the passage's document down to it."""

    @property
    def source(self) -> str:
        return self.passage.text

    @property
    def place(self) -> Place | None:
        """Where the passage starts, if it came from a file."""
        return self.passage.place

    @cached_property
    def text(self) -> str:
        """The source with every edit made."""
        return self.apply(self.edits)

    def apply(self, edits: Iterable[Edit]) -> str:
        """The source with just these edits made."""
        return apply_edits(self.source, edits)

    @cached_property
    def counts(self) -> tuple[Counts, Counts]:
        """Sentences, words and syllables, before and after."""
        before = count(self.source, one_paragraph=self.passage.one_paragraph)
        is_one = self.passage.one_paragraph and not any(edit.reason == REASONS["list"] for edit in self.edits)
        return before, count(self.text, one_paragraph=is_one) if self.edits else before

    @property
    def grade(self) -> Grade:
        return Grade(*(counts.grade for counts in self.counts))

    def to_dict(self) -> dict[str, Any]:
        """The object that `--show json` prints."""
        return as_dict(self.source, self.edits, self.grade)


def as_dict(source: str, edits: Sequence[Edit], grade: Grade) -> dict[str, Any]:
    listed = [{**asdict(edit), "alternatives": list(edit.alternatives)} for edit in edits]
    return {"text": apply_edits(source, edits), "edits": listed, "grade": grade._asdict()}
