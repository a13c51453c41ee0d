"""How long-running work tells its caller where it is."""

from collections.abc import Callable
from typing import NamedTuple


class Progress(NamedTuple):
    task: str
    done: int
    total: int
    note: str = ""


Report = Callable[[Progress], None]


def ignore(progress: Progress) -> None:
    """The report of a caller who does not want one."""
