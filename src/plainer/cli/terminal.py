"""Messages and progress, on standard error."""

import re
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import TYPE_CHECKING

from plainer.errors import MissingExtraError
from plainer.progress import Progress, Report

if TYPE_CHECKING:
    import rich.progress

QUIET_SECONDS = 2.0
LOG_SECONDS = 10.0

_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def printable(text: str) -> str:
    """Users' text must not act as a command to their terminal."""
    return _CONTROLS.sub("\ufffd", text.replace("\r\n", "\n"))


def one_line(text: str) -> str:
    return printable(re.sub(r"\s+", " ", text))


def say(message: str) -> None:
    print(one_line(message), file=sys.stderr)


def complain(message: str) -> None:
    say(f"plainer: error: {message}")


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


@contextmanager
def needing_extra(extra: str) -> Iterator[None]:
    try:
        yield
    except ModuleNotFoundError as error:
        raise MissingExtraError(extra, error.name) from None


@contextmanager
def progress_display(*, bars: bool = True) -> Iterator[Report]:
    """Nothing for short work; then bars on a terminal, or a line now and then in a log."""
    display = _Display(bars and sys.stderr.isatty())
    try:
        yield display.show
    finally:
        display.close()


class _Display:
    def __init__(self, use_bars: bool) -> None:
        self._use_bars = use_bars
        self._quiet_until = time.monotonic() + QUIET_SECONDS
        self._began: dict[str, tuple[float, int]] = {}
        self._logged: dict[str, float] = {}
        self._bars: rich.progress.Progress | None = None
        self._tasks: dict[str, rich.progress.TaskID] = {}

    def show(self, progress: Progress) -> None:
        now = time.monotonic()
        task, done, total, note = progress
        began, first = self._began.setdefault(task, (now, done))
        if now < self._quiet_until:
            return
        status = [f"{done / total:.0%}" if total else f"{done:,} characters", note]
        if first < done < total:
            status.append(f"{timedelta(seconds=round((now - began) * (total - done) / (done - first)))} left")
        text = ", ".join(filter(None, status))
        if self._use_bars:
            self._draw(progress, text)
        elif done == total or now - self._logged.get(task, -LOG_SECONDS) >= LOG_SECONDS:
            self._logged[task] = now
            say(f"{task}: {text}")

    def close(self) -> None:
        if self._bars:
            self._bars.stop()

    def _draw(self, progress: Progress, status: str) -> None:
        if self._bars is None:
            from rich.console import Console
            from rich.progress import BarColumn, TextColumn
            from rich.progress import Progress as Bars

            columns = (
                TextColumn("{task.description}", markup=False),
                BarColumn(),
                TextColumn("{task.fields[status]}"),
            )
            self._bars = Bars(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False)
            self._bars.start()
        if progress.task not in self._tasks:
            self._tasks[progress.task] = self._bars.add_task(one_line(progress.task), total=None, status="")
        self._bars.update(
            self._tasks[progress.task], completed=progress.done, total=progress.total or None, status=status
        )
