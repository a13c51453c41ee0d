"""Parquet files. Workers read only the chosen columns, and a part lists the cells that changed."""

import json
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import lru_cache, partial
from itertools import accumulate, islice
from pathlib import Path
from typing import BinaryIO

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from plainer.errors import InputError, UsageError
from plainer.formats.columns import find_columns
from plainer.formats.source import Options
from plainer.results import Result
from plainer.scale.log import Log
from plainer.scale.pieces import Corpus, Piece
from plainer.simplifier import Simplifier
from plainer.text.passage import Passage, Place

_TEXT_TYPES = (pa.string(), pa.large_string(), pa.string_view(), pa.null())
_LEAST_ROW_BYTES = 100  # repeated texts take almost no room in the file
_CODECS = ("SNAPPY", "GZIP", "BROTLI", "LZ4", "ZSTD")

_Cells = dict[str, dict[int, str]]
"""New texts, by column and then by index in the row group."""


class Parquet(Corpus):
    """A piece's range is of the rows in one row group, whose number is found from `rows_before`."""

    def __init__(self, path: Path, target: Path, options: Options) -> None:
        super().__init__(path, target, options)
        if target.suffix.lower() not in (".parquet", path.suffix.lower()):
            raise UsageError(f"the result is a .parquet file, so it cannot be saved as {target.name}")
        with self._opened() as file:
            schema = file.schema_arrow
            self._group_rows = [file.metadata.row_group(group).num_rows for group in range(file.num_row_groups)]
        self._columns = [schema.names[i] for i in sorted(find_columns(schema.names, options.columns, self.name))]
        for column in self._columns:
            kind = schema.field(column).type
            if (kind.value_type if pa.types.is_dictionary(kind) else kind) not in _TEXT_TYPES:
                raise InputError(f"{self.name}: the column {column!r} holds {kind}, not text")
        self._step = 1

    def pieces(self, size: int) -> Iterator[Piece]:
        total = sum(self._group_rows)
        with self._opened() as file:
            unpacked = sum(file.metadata.row_group(group).total_byte_size for group in range(file.num_row_groups))
        self._step = max(1, size // max(unpacked // max(total, 1), _LEAST_ROW_BYTES))
        rows_before = 0
        for rows in self._group_rows:
            for start in range(0, rows, self._step):
                stop = min(start + self._step, rows)
                yield Piece(size * (stop - start) // self._step, start, stop, rows_before + start)
            rows_before += rows

    def simplify(self, piece: Piece, log: Log) -> bytes:
        group = bisect_right(list(accumulate(self._group_rows)), piece.rows_before)
        with self._reading():
            table = _row_group(self.path, self._modified, group, tuple(self._columns))
        changed: _Cells = {column: {} for column in self._columns}
        for number, index in enumerate(range(piece.start, piece.stop), piece.rows_before + 1):
            log.attempt(number, partial(self._rewrite, table, index, number, changed))
        return json.dumps(changed).encode()

    def _rewrite(self, table: pa.Table, index: int, number: int, changed: _Cells, using: Simplifier) -> list[Result]:
        cells = {column: text for column in self._columns if (text := table[column][index].as_py())}
        passages = [Passage(text, Place("cell", number, column)) for column, text in cells.items()]
        results = list(using.simplify_documents([passages]))
        for column, result in zip(cells, results, strict=True):
            if result.edits:
                changed[column][index] = result.text
        return results

    def join(self, parts: Iterable[bytes], out: BinaryIO) -> None:
        parts = iter(parts)
        with self._opened() as file:
            codec = file.metadata.row_group(0).column(0).compression if self._group_rows else None
            with pq.ParquetWriter(out, file.schema_arrow, compression=codec if codec in _CODECS else "NONE") as writer:
                for group, rows in enumerate(self._group_rows):
                    with self._reading():
                        table = file.read_row_group(group)
                    changes = [json.loads(part) for part in islice(parts, len(range(0, rows, self._step)))]
                    for column in self._columns:
                        texts = {int(index): text for cells in changes for index, text in cells[column].items()}
                        table = _with_texts(table, column, texts) if texts else table
                    writer.write_table(table, row_group_size=max(rows, 1))

    @contextmanager
    def _opened(self) -> Iterator[pq.ParquetFile]:
        with self._reading():
            file = pq.ParquetFile(self.path)
        with file:
            yield file

    @contextmanager
    def _reading(self) -> Iterator[None]:
        try:
            yield
        except (pa.ArrowException, OSError) as error:
            raise InputError(f"{self.name} cannot be read as Parquet: {error}") from None


@lru_cache(maxsize=1)
def _row_group(path: Path, modified: int, group: int, columns: tuple[str, ...]) -> pa.Table:
    """Kept, because a worker's next piece is most often in the same group."""
    with pq.ParquetFile(path) as file:
        return file.read_row_group(group, list(columns), use_threads=False)


def _with_texts(table: pa.Table, column: str, texts: dict[int, str]) -> pa.Table:
    field = table.field(column)
    old = table[column].cast(pa.large_string()).combine_chunks()
    mask = pa.array([index in texts for index in range(len(old))])
    new = pc.replace_with_mask(old, mask, pa.array(texts.values(), old.type))
    return table.set_column(table.schema.get_field_index(column), field, new.cast(field.type))
