"""CSV and TSV, as spreadsheets and programs save them."""

import csv
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import islice
from typing import Literal, NamedTuple

from plainer.errors import InputError
from plainer.files import MAX_INPUT_BYTES
from plainer.formats.columns import HEADER_ROWS, cell_passage, find_columns, header_rank, width
from plainer.formats.source import InputFile, Options
from plainer.formats.streamed import Cell, Record, StreamedSource, TextFile
from plainer.results import Result

_SEPARATORS = ",;\t|"
_NO_SEPARATOR = "\x1f"


class Dialect(NamedTuple):
    separator: str
    quoted: bool = True


class Table:
    """A file's rows. Its separator and its header are those that best show the wanted columns."""

    def __init__(self, text: TextFile, name: str, wanted: Sequence[str]) -> None:
        csv.field_size_limit(max(csv.field_size_limit(), MAX_INPUT_BYTES))
        self._text = text
        self._name = name
        headers = []
        for separator in _SEPARATORS:
            self.dialect = Dialect(separator)
            with suppress(InputError):
                for number, _, row in islice(self.rows(strict=False), HEADER_ROWS):
                    headers.append((number, separator, row))
        first = min((number for number, _, row in headers if width(row)), default=0)
        named = [header for header in headers if header_rank(header[2], wanted)[0]]
        self.header_row, separator, self.header = max(
            named or _likely_headers(headers, first),
            key=lambda h: (header_rank(h[2], wanted), -h[0], len(h[2])),
            default=(0, ",", []),
        )
        self.dialect = Dialect(separator if len(self.header) > 1 else _NO_SEPARATOR)
        if self.dialect.separator in ("\t", _NO_SEPARATOR):
            try:
                deque(self.rows(), maxlen=0)
            except InputError:  # programs write such files with no quoting at all
                self.dialect = self.dialect._replace(quoted=False)

    def rows(self, *, strict: bool = True) -> Iterator[tuple[int, str, list[str]]]:
        """Each row's number, its text in the file, and its cells."""
        consumed: list[str] = []

        def lines() -> Iterator[str]:
            for line in self._text.lines():
                consumed.append(line)
                yield line

        quoting: Literal[0, 3] = csv.QUOTE_MINIMAL if self.dialect.quoted else csv.QUOTE_NONE
        reader = csv.reader(
            lines(), delimiter=self.dialect.separator, quoting=quoting, skipinitialspace=True, strict=strict
        )
        try:
            for number, row in enumerate(reader, 1):
                yield number, "".join(consumed), row
                consumed.clear()
        except csv.Error as error:
            line = reader.line_num - len(consumed) + 1
            raise InputError(f"{self._name}:{line}: the quotation marks in this row do not pair up ({error})") from None

    def body(self) -> Iterator[tuple[int, str, list[str]]]:
        """Every row, but with cells only for those under the header that do not repeat it."""
        for number, text, row in self.rows():
            if number <= self.header_row or row == self.header:
                row = []
            elif width(row[len(self.header) :]):
                raise InputError(
                    f"{self._name}: row {number} has {len(row)} cells but the header has {len(self.header)}: "
                    f"put quotation marks round any cell that holds {self.dialect.separator!r}"
                )
            yield number, text, row


def _likely_headers(rows: list[tuple[int, str, list[str]]], first: int) -> list[tuple[int, str, list[str]]]:
    """With no name to go by: rows of several short cells, such as no sentence makes, or else the first row."""
    labels = [row for row in rows if width(row[2]) > 1 and all(len(cell.split()) <= 4 for cell in row[2])]
    labels = [row for row in labels if not row[2][-1].rstrip().endswith((".", "?", "!"))]
    earliest = min((row[0] for row in labels), default=first)
    return [row for row in labels or rows if row[0] == earliest]


class DelimitedSource(StreamedSource):
    def __init__(self, file: InputFile, options: Options) -> None:
        super().__init__(file, options)
        self._table = Table(self.text, file.name, options.columns)
        self._columns = find_columns(self._table.header, options.columns, file.name) if self._table.header else {}

    def records(self) -> Iterator[Record]:
        dialect = self._table.dialect
        for number, text, row in self._table.body():
            cells = []
            start = 0
            for index, value in enumerate(row[: max(self._columns, default=-1) + 1]):
                while text.startswith(" ", start):
                    start += 1
                quoted = dialect.quoted and text.startswith('"', start)
                end = start + len(value) + quoted * (2 + value.count('"'))
                if index in self._columns and (passage := cell_passage(value, number, self._columns[index])):
                    offset = partial(_raw_offset, value, quoted)
                    cells.append(Cell(passage, start, end, partial(self._rewrite, quoted), offset))
                start = end + 1
            yield Record(text, cells)

    def _rewrite(self, quoted: bool, result: Result) -> str:
        text = result.text
        dialect = self._table.dialect
        needs_quotes = dialect.separator in text or text.startswith('"')
        # Another program would read a one-column file as comma-separated.
        needs_quotes |= dialect.separator == _NO_SEPARATOR and "," in text and "," not in result.source
        return '"' + text.replace('"', '""') + '"' if quoted or (dialect.quoted and needs_quotes) else text


def _raw_offset(value: str, quoted: bool, offset: int) -> int:
    return offset + quoted * (1 + value.count('"', 0, offset))
