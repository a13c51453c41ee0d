"""Sheets on which judges give edits a verdict. The method is in labels/README.md."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from string import ascii_lowercase
from typing import Any, NamedTuple

from plainer.errors import InputError
from plainer.files import read_text, write_bytes

_VERDICTS = {"+": "good", "=": "neutral", "-": "wrong"}


class Site(NamedTuple):
    """Characters of a sentence, and the replacements to judge. Only a move or an explanation has a kind."""

    start: int
    end: int
    news: Sequence[str]
    kind: str = ""


class Line(NamedTuple):
    id: str
    text: str
    sites: Sequence[Site]
    """Sorted and disjoint."""


def write_sheet(lines: Iterable[Line], path: Path) -> None:
    """The sheet, and beside it the key that `verdicts_on` reads. A line needs 1 to 26 replacements."""
    kept = [line for line in lines if 0 < sum(len(site.news) for site in line.sites) <= len(ascii_lowercase)]
    write_bytes(path, "".join(f"{number} {_marked(line)}\n" for number, line in enumerate(kept, 1)).encode())
    write_bytes(path.with_suffix(".key"), json.dumps(kept).encode())


def verdicts_on(sheet: Path, answers: Path) -> Iterator[dict[str, Any]]:
    """The records of a judgements file, from lines such as "17: a+ b= c-". Lines with no answer are left out."""
    given = {int(number): rest for number, rest in re.findall(r"(?m)^\s*(\d+):(.*)", read_text(answers))}
    for number, (name, _, sites) in enumerate(json.loads(read_text(sheet.with_suffix(".key"))), 1):
        if number not in given:
            continue
        edits = [
            {"start": start, "end": end, "new": new} | ({"kind": kind} if kind else {})
            for start, end, news, kind in sites
            for new in news
        ]
        marks = re.findall(r"([a-z])([-+=])", given[number].lower())
        if "".join(letter for letter, _ in marks) != ascii_lowercase[: len(edits)]:
            raise InputError(f"{answers}: line {number} of the sheet needs {len(edits)} verdicts, lettered from a")
        verdicts = (_VERDICTS[mark] for _, mark in marks)
        yield {"id": name, "judged": [edit | {"verdict": next(verdicts)} for edit in edits]}


def _marked(line: Line) -> str:
    letters = iter(ascii_lowercase)
    text, done = "", 0
    for start, end, (first, *rivals), _ in line.sites:
        text += f"{line.text[done:start]}[{next(letters)} {line.text[start:end]}>{first}"
        text += "".join(f" |{next(letters)} {rival}" for rival in rivals) + "]"
        done = end
    return " ".join((text + line.text[done:]).split())
