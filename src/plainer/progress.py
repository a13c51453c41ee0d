"""How long-running work tells its caller where it is."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple, TypeVar

Item = TypeVar("Item")


class Progress(NamedTuple):
    task: str
    done: int
    total: int
    note: str = ""


Report = Callable[[Progress], None]


def counting(items: Sequence[Item], task: str, report: Report) -> Iterator[Item]:
    """The items, with a report as each one is finished with."""
    for done, item in enumerate(items, 1):
        yield item
        report(Progress(task, done, len(items)))


def ignore(progress: Progress) -> None:
    """The report of a caller who does not want one."""
