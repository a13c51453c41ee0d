"""JSON Lines: one object a line. Only the edited characters of the chosen strings change."""

import json
import re
from collections.abc import Iterator
from functools import partial
from typing import Any

from plainer.errors import InputError
from plainer.formats.columns import find_columns
from plainer.formats.source import InputFile, Options, too_deep
from plainer.formats.streamed import Cell, Record, StreamedSource
from plainer.results import Result
from plainer.text.passage import Passage, Place

_DECODER = json.JSONDecoder(parse_int=str, parse_float=str)
_BETWEEN = re.compile(r"\s*[{:,]?\s*")
_CHARACTER = re.compile(r"\\ud[89ab]..\\ud[c-f]..|\\u....|\\.|.", re.IGNORECASE | re.DOTALL)
_MAX_KEYS = 10_000


class JsonLinesSource(StreamedSource):
    def __init__(self, file: InputFile, options: Options) -> None:
        super().__init__(file, options)
        keys: dict[str, None] = {}
        for number, line in enumerate(self.text.lines(), 1):
            if len(keys) < _MAX_KEYS:
                keys |= dict.fromkeys(key for key, *_ in self._members(number, line))
        self._columns = set(find_columns(list(keys), options.columns, file.name).values()) if keys else set()

    def records(self) -> Iterator[Record]:
        for number, line in enumerate(self.text.lines(), 1):
            cells = []
            for key, value, start, end in self._members(number, line):
                if key.strip() in self._columns and line[start] == '"':
                    passage, raw = Passage(value, Place("cell", number, key)), line[start:end]
                    cells.append(Cell(passage, start, end, partial(_rewrite, raw), partial(_raw_offset, raw)))
            yield Record(line, cells)

    def _members(self, number: int, line: str) -> list[tuple[str, Any, int, int]]:
        """The object's keys and values, with each value's range in the line."""
        if not line.strip():
            return []
        try:
            if not isinstance(_DECODER.decode(line), dict):
                raise InputError(f"{self.file.name}:{number}: expected a JSON object")
            members = []
            position = _skip(line, 0)
            while line[position] != "}":
                key, position = _DECODER.raw_decode(line, position)
                value, end = _DECODER.raw_decode(line, start := _skip(line, position))
                members.append((key, value, start, end))
                position = _skip(line, end)
        except json.JSONDecodeError as error:
            raise InputError(f"{self.file.name}:{number}:{error.colno}: not JSON ({error.msg})") from None
        except RecursionError:
            raise too_deep(f"{self.file.name}:{number}") from None
        return members


def _skip(line: str, position: int) -> int:
    return next(_BETWEEN.finditer(line, position)).end()


def _starts(raw: str) -> list[int]:
    """Where each character of a JSON string is written, and then its closing quotation mark."""
    return [match.start() for match in _CHARACTER.finditer(raw, 1)]


def _raw_offset(raw: str, offset: int) -> int:
    return _starts(raw)[offset]


def _rewrite(raw: str, result: Result) -> str:
    starts = _starts(raw)
    parts = []
    done = 0
    for edit in sorted(result.edits, key=lambda edit: edit.start):
        parts += [raw[done : starts[edit.start]], json.dumps(edit.new, ensure_ascii=raw.isascii())[1:-1]]
        done = starts[edit.end]
    return "".join([*parts, raw[done:]])
