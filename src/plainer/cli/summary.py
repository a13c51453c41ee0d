"""The one-line summary of a run."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from plainer.cli.terminal import counted
from plainer.results import Grade, Result
from plainer.text.readability import Counts


@dataclass
class Tally:
    edits: int = 0
    characters: int = 0
    skipped: int = 0
    before: Counts = field(default_factory=Counts)
    after: Counts = field(default_factory=Counts)
    missed_grade: bool = False

    def counting(self, results: Iterable[Result]) -> Iterator[Result]:
        for result in results:
            self.edits += len(result.edits)
            self.characters += len(result.source)
            self.skipped += result.skipped
            self.missed_grade |= result.missed_grade
            self.before += result.counts[0]
            self.after += result.counts[1]
            yield result

    @property
    def grade(self) -> Grade:
        return Grade(self.before.grade, self.after.grade)

    @property
    def is_mostly_skipped(self) -> bool:
        return 2 * self.skipped > self.characters

    def __str__(self) -> str:
        if self.edits:
            line = f"{counted(self.edits, 'edit')}; reading grade {self.grade.before} -> {self.grade.after}"
        else:
            line = "No edits: nothing changed" + (f"; reading grade {self.grade.before}" if self.before.words else "")
        line += "; this level's edits cannot bring all of the text to the grade that you asked for" * self.missed_grade
        return line + "; most of the input is not English prose, and was left alone" * self.is_mostly_skipped
