"""The three ways to show a result: its text, a word-level diff, or JSON."""

import json
import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict
from enum import StrEnum
from typing import BinaryIO

from plainer.cli.summary import Tally
from plainer.cli.terminal import printable
from plainer.edits import Edit, apply_edits
from plainer.formats.source import Source
from plainer.results import Result, as_dict


class Show(StrEnum):
    TEXT = "text"
    DIFF = "diff"
    JSON = "json"


def wants_colour(is_terminal: bool) -> bool:
    return is_terminal and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"


def marked(source: str, edits: Sequence[Edit], *, colour: bool) -> str:
    """Old words in red and struck out and new ones in green, or as git's [-old-]{+new+}."""
    old_marks, new_marks = (
        (("\x1b[9;31m", "\x1b[0m"), ("\x1b[4;32m", "\x1b[0m")) if colour else (("[-", "-]"), ("{+", "+}"))
    )
    parts = []
    done = 0
    for edit in edits:
        parts.append(printable(source[done : edit.start]))
        parts += [printable(text).join(marks) for text, marks in ((edit.old, old_marks), (edit.new, new_marks)) if text]
        done = edit.end
    return "".join([*parts, printable(source[done:])])


def write_view(
    source: Source,
    results: Iterable[Result],
    tally: Tally,
    show: Show,
    out: BinaryIO,
    file: str | None = None,
) -> None:
    """For reading, not for saving as the document. `file` labels the view when there are several."""
    is_terminal = out.isatty()
    label = {"file": file} if file else {}
    if file and show is not Show.JSON:
        out.write(_encoded(f"==> {printable(file)} <==\n"))
    for text, edits, result in _pieces(source, results):
        place = result.place if result and result.place and result.place.unit == "cell" else None
        if show is Show.JSON:
            record = as_dict(text, edits, result.grade if result else tally.grade) | label
            view = json.dumps(record | ({"place": asdict(place)} if place else {}), ensure_ascii=False)
            view = view.translate(_LINE_SEPARATORS) + "\n"
        else:
            view = (
                marked(text, edits, colour=wants_colour(is_terminal)) if show is Show.DIFF else apply_edits(text, edits)
            )
            view = printable(view) if is_terminal and show is Show.TEXT else view
            view = (f"{printable(str(place))}: " if place else "") + view
            view += "\n" * bool(result or (view and not view.endswith("\n")))
        out.write(_encoded(view))


# JSON allows these in a string, but many programs that read it line by line would break the line there.
_LINE_SEPARATORS = {code: f"\\u{code:04x}" for code in (*range(0x7F, 0xA0), 0x2028, 0x2029)}


def _pieces(source: Source, results: Iterable[Result]) -> Iterator[tuple[str, Sequence[Edit], Result | None]]:
    """A document is shown whole; lines and cells are shown one by one."""
    if source.is_one_document:
        yield *source.whole(results), None
    else:
        yield from ((result.source, result.edits, result) for result in results)


def _encoded(text: str) -> bytes:
    return text.encode(errors="backslashreplace")
