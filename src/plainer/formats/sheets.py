"""Reading named columns from a sheet that a person filled in and saved: CSV, TSV or Excel."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from plainer.files import StrPath
from plainer.formats.columns import find_columns, header_rank
from plainer.formats.delimited import Table
from plainer.formats.source import InputFile
from plainer.formats.streamed import TextFile

Rows = Iterator[tuple[int, list[str]]]


def read_sheet(
    path: StrPath, columns: Sequence[str], optional: Sequence[str] = ()
) -> Iterator[tuple[int, dict[str, str]]]:
    """Each row that is not empty, with its number, as trimmed text by column."""
    file = InputFile.at(path)
    header, rows = (_excel_rows if Path(path).suffix.lower() == ".xlsx" else _text_rows)(file, columns)
    present = [name for name in optional if name in (cell.strip().casefold() for cell in header)]
    places = {name: next(iter(find_columns(header, [name], file.name))) for name in [*columns, *present]}
    for number, row in rows:
        cells = {name: row[index].strip() if index < len(row) else "" for name, index in places.items()}
        if any(cells.values()):
            yield number, cells


def _text_rows(file: InputFile, columns: Sequence[str]) -> tuple[list[str], Rows]:
    table = Table(TextFile(file), file.name, columns)
    return table.header, ((number, row) for number, _, row in table.body())


def _excel_rows(file: InputFile, columns: Sequence[str]) -> tuple[list[str], Rows]:
    from plainer.formats.workbook import open_workbook

    with open_workbook(file) as book:
        headers = ((part, *book.header(part, columns)) for part in book.sheets.values())
        part, top, header = max(headers, key=lambda found: header_rank(found[2], columns), default=("", 0, []))
        return header, iter([(n, book.values(row)) for n, row in (book.rows(part) if part else ()) if n > top])
