"""CSV, TSV and JSON Lines, cut between rows.

The formats' own readers work out the encoding, dialect and columns once, from the whole file. The subclasses here
carry that to a range of its rows, and go on after a bad one.
"""

import csv
import io
from abc import abstractmethod
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import Any, BinaryIO

from plainer.errors import InputError
from plainer.files import MAX_INPUT_BYTES, Encoding, split_lines
from plainer.formats.columns import find_columns
from plainer.formats.delimited import DelimitedSource, Table
from plainer.formats.jsonlines import JsonLinesSource
from plainer.formats.source import InputFile, Options
from plainer.formats.streamed import Record, StreamedSource, TextFile
from plainer.scale.log import Log
from plainer.scale.pieces import Corpus, Piece, rewrite
from plainer.text.passage import Passage

_Row = tuple[Record, InputError | None]


class TextTable(Corpus):
    """A piece's range is in bytes. A row that fails is copied as it is, so every row keeps its number."""

    def __init__(self, path: Path, target: Path, options: Options) -> None:
        super().__init__(path, target, options)
        self._file = InputFile(self.name, partial(_open_any_size, self.path))
        self._text = TextFile(self._file)

    @abstractmethod
    def _row_texts(self) -> Iterator[str]:
        """The whole file, a row at a time."""

    @abstractmethod
    def _rows(self, text: TextFile, rows_before: int) -> Iterator[_Row]:
        """A piece's rows, each with the reason why it cannot be read, if there is one."""

    def pieces(self, size: int) -> Iterator[Piece]:
        codec = self._text.encoding.codec
        start = stop = len(self._text.encoding.mark)
        rows_before = 0
        for number, text in enumerate(self._row_texts(), 1):
            stop += len(text.encode(codec))
            if stop - start >= size:
                yield Piece(stop - start, start, stop, rows_before)
                start, rows_before = stop, number
        if start < stop:
            yield Piece(stop - start, start, stop, rows_before)

    def simplify(self, piece: Piece, log: Log) -> bytes:
        encoding = Encoding(self._text.encoding.codec)
        with self._file.open() as stream:
            stream.seek(piece.start)
            data = stream.read(piece.size)
        self.check_unchanged()
        text = _Excerpt(data.decode(encoding.codec), encoding)
        out = io.BytesIO()
        for number, (record, error) in enumerate(self._rows(text, piece.rows_before), piece.rows_before + 1):
            if error:
                log.outcome.fail(number, str(error))
            if not (record.cells and log.attempt(number, partial(rewrite, _OneRow(text, record), out))):
                out.write(encoding.encode(record.text))
        return out.getvalue()

    def join(self, parts: Iterable[bytes], out: BinaryIO) -> None:
        super().join(chain([self._text.encoding.mark], parts), out)


class Delimited(TextTable):
    def __init__(self, path: Path, target: Path, options: Options) -> None:
        super().__init__(path, target, options)
        self._table = table = Table(self._text, self.name, options.columns)
        self._columns = find_columns(table.header, options.columns, self.name) if table.header else {}

    def _row_texts(self) -> Iterator[str]:
        return (text for _, text, _ in self._table.rows())

    def _rows(self, text: TextFile, rows_before: int) -> Iterator[_Row]:
        table = _TableExcerpt(self._table, text, rows_before)
        while True:
            try:
                yield from ((record, None) for record in _DelimitedExcerpt(table, self._columns).records())
                return
            except InputError as error:
                yield Record(table.latest), error


class JsonLines(TextTable):
    def __init__(self, path: Path, target: Path, options: Options) -> None:
        super().__init__(path, target, options)
        self._keys = _JsonLinesExcerpt(self._file, self._text).keys(options)

    def _row_texts(self) -> Iterator[str]:
        return self._text.lines()

    def _rows(self, text: TextFile, rows_before: int) -> Iterator[_Row]:
        source = _JsonLinesExcerpt(self._file, text, self._keys, rows_before)
        return ((record, source.error) for record in source.records())


def _open_any_size(path: Path) -> BinaryIO:
    return path.open("rb")


class _Excerpt(TextFile):
    def __init__(self, text: str, encoding: Encoding) -> None:
        self._content, self.encoding = text, encoding

    def lines(self) -> Iterator[str]:
        return iter(split_lines(self._content))


class _OneRow(StreamedSource):
    def __init__(self, text: TextFile, record: Record) -> None:
        self.text, self._record = text, record

    def records(self) -> Iterator[Record]:
        yield self._record


class _TableExcerpt(Table):
    """Its rows have their numbers in the whole table, and each reading goes on from where the last one stopped."""

    def __init__(self, whole: Table, text: TextFile, rows_before: int) -> None:
        csv.field_size_limit(max(csv.field_size_limit(), MAX_INPUT_BYTES))
        vars(self).update(vars(whole))
        self._text, self._rows_before = text, rows_before
        self._unread = iter(list(super().rows()))
        self.latest = ""

    def rows(self, *, strict: bool = True) -> Iterator[tuple[int, str, list[str]]]:
        for number, self.latest, cells in self._unread:  # noqa: B020
            yield self._rows_before + number, self.latest, cells


class _DelimitedExcerpt(DelimitedSource):
    def __init__(self, table: Table, columns: dict[int, str]) -> None:
        self._table, self._columns = table, columns


class _JsonLinesExcerpt(JsonLinesSource):
    """A bad line has no members, and leaves its `error` until the next line is read."""

    _LINES_A_LOOK = 1000

    def __init__(self, file: InputFile, text: TextFile, keys: Iterable[str] = (), rows_before: int = 0) -> None:
        self.file, self.text, self._columns, self._rows_before = file, text, set(keys), rows_before
        self.error: InputError | None = None

    def keys(self, options: Options) -> set[str]:
        """The wanted keys as the file spells them. It is read only as far as it takes to find them."""
        seen: dict[str, None] = {}
        missing = None
        lines = enumerate(self.text.lines(), 1)
        while look := list(islice(lines, self._LINES_A_LOOK)):
            seen |= dict.fromkeys(key for line in look for key, *_ in self._members(*line))
            try:
                if seen:
                    return set(find_columns(list(seen), options.columns, self.file.name).values())
            except InputError as error:
                missing = error
                if not options.columns or len(seen) > self._LINES_A_LOOK:
                    break
        if missing:
            raise missing
        return set()

    def records(self) -> Iterator[Record]:
        for record in super().records():
            yield record._replace(
                cells=[cell._replace(passage=self._renumbered(cell.passage)) for cell in record.cells]
            )

    def _renumbered(self, passage: Passage) -> Passage:
        place = passage.place
        return replace(passage, place=place and replace(place, number=self._rows_before + place.number))

    def _members(self, number: int, line: str) -> list[tuple[str, Any, int, int]]:
        self.error = None
        try:
            return super()._members(self._rows_before + number, line)
        except InputError as error:
            self.error = error
            return []
