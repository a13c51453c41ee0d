"""What became of the records in one piece of work."""

from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, field
from typing import Any

from plainer.errors import PlainerError
from plainer.results import Result
from plainer.simplifier import Simplifier


@dataclass
class Outcome:
    """A record is a table's row, or a whole document."""

    records: int = 0
    edits: int = 0
    failures: list[dict[str, Any]] = field(default_factory=list)
    changes: list[dict[str, Any]] = field(default_factory=list)
    """Each edited passage's place and edits, if they were asked for."""

    def fail(self, row: int | None, cause: str) -> None:
        self.records += 1
        self.failures.append({"row": row, "cause": cause})


@dataclass
class Log:
    simplifier: Simplifier
    lists_edits: bool
    refusal: str | None = None
    """If there is one, every record fails with this cause, without being tried."""
    outcome: Outcome = field(default_factory=Outcome)

    def attempt(self, row: int | None, work: Callable[[Simplifier], Sequence[Result]]) -> bool:
        """Do one record's work, and say whether it succeeded."""
        if self.refusal:
            self.outcome.fail(row, self.refusal)
            return False
        try:
            edited = [result for result in work(self.simplifier) if result.edits]
        except Exception as error:  # one record must not end a run of days, whatever is wrong with it
            self.outcome.fail(
                row, str(error) if isinstance(error, PlainerError) else f"{type(error).__name__}: {error}"
            )
            return False
        self.outcome.records += 1
        self.outcome.edits += sum(len(result.edits) for result in edited)
        if self.lists_edits:
            self.outcome.changes += [
                {"place": result.place and asdict(result.place), "edits": [asdict(edit) for edit in result.edits]}
                for result in edited
            ]
        return True
