"""Rating sheets: writing them blind and shuffled, and reading them back."""

import csv
import io
import random
import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from plainer.errors import InputError, UsageError
from plainer.evaluation.study.design import SCALES, Item, Study
from plainer.files import write_bytes
from plainer.formats.sheets import read_sheet

SHEETS = "sheets"
SUFFIXES = (".xlsx", ".csv", ".tsv")
GUIDE = """\
How to rate
Each row has an original sentence and a rewritten one. Fill in every empty cell with a whole number.
Your sheet may have only some of these columns. Ignore capital letters and the spacing of punctuation.
changes: how many changes were made. A replaced phrase, a deleted run of words, or a split is one change.
correct: how many of those changes keep the grammar and the main information, and make the sentence easier.
grammar: how grammatical the rewritten sentence is, from 1 (very bad) to 5 (very good).
meaning: how well it keeps the original's meaning, from 1 (very bad) to 5 (very good).
simplicity: 2 much simpler, 1 somewhat simpler, 0 equally hard, -1 somewhat harder, -2 much harder.
You may sort the rows, but keep each row whole and leave the item column as it is.
"""

_CONTROLS = re.compile("[\x00-\x1f\ufffe\uffff]")
_AS_TYPED = str.maketrans("−–,", "--.", "' ")


class Rated(NamedTuple):
    where: str
    """The sheet and row, for messages."""
    values: dict[str, int]
    """By column; those left empty are absent."""


def write_study(study: Study, folder: Path) -> None:
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise UsageError(f"{folder} is not empty: a new study could overwrite ratings")
    for rater, columns in study.raters.items():
        write_sheet(study, folder, rater, study.items, columns)
    write_bytes(folder / SHEETS / "how-to-rate.txt", GUIDE.encode())
    study.save(folder)


def write_sheet(study: Study, folder: Path, name: str, items: Sequence[Item], columns: Sequence[str]) -> Path:
    """Each sheet has its own order."""
    shuffled = random.Random(f"{study.seed}/{name}").sample(items, len(items))
    rows = [[_CONTROLS.sub(" ", text) for text in (item.id, item.original, item.rewritten)] for item in shuffled]
    path = folder / SHEETS / f"{name}.{study.sheet_format}"
    write_bytes(path, (_xlsx if study.sheet_format == "xlsx" else _csv)(rows, columns))
    return path


def read_ratings(study: Study, folder: Path, name: str, columns: Sequence[str]) -> dict[str, Rated]:
    """By item. A rater may have saved the sheet in another format, beside the empty one."""
    paths = [path for path in sheet_files(folder) if path.stem.casefold() == name.casefold()]
    if not paths:
        raise InputError(f"there is no sheet for {name} in {folder / SHEETS}")
    versions = [_read_one(study, path, columns) for path in paths]
    values = [{item: rated.values for item, rated in version.items() if rated.values} for version in versions]
    fullest = max(values, key=lambda version: sum(map(len, version.values())))
    if any(not row.items() <= fullest.get(item, {}).items() for version in values for item, row in version.items()):
        raise InputError(f"{' and '.join(map(str, paths))} hold different ratings: remove the one that is out of date")
    return versions[values.index(fullest)]


def sheet_files(folder: Path) -> list[Path]:
    return sorted(path for path in (folder / SHEETS).glob("*") if path.suffix.lower() in SUFFIXES)


def _read_one(study: Study, path: Path, columns: Sequence[str]) -> dict[str, Rated]:
    known = {item.id for item in study.items}
    ratings: dict[str, Rated] = {}
    for number, row in read_sheet(path, ["item", *columns]):
        where, item = f"{path}, row {number}", row["item"].lower()
        if item not in known:
            if any(row[column] for column in columns):
                raise InputError(f"{where}: {row['item']!r} is not an item of this study")
            continue  # a note under the table
        values = {column: _value(row[column], column, where) for column in columns if row[column]}
        if values.get("correct", 0) > values.get("changes", 99):
            raise InputError(f"{where}: more changes are correct ({values['correct']}) than were counted")
        if ratings.setdefault(item, Rated(where, values)).values != values:
            raise InputError(f"{where}: the item {item} is rated differently in {ratings[item].where}")
    return ratings


def _value(text: str, column: str, where: str) -> int:
    low, high = SCALES[column]
    with suppress(ValueError):
        if (value := float(text.translate(_AS_TYPED))) in range(low, high + 1):
            return int(value)
    raise InputError(f"{where}: {column} is {text!r}, but must be a whole number from {low} to {high}")


def _csv(rows: list[list[str]], columns: Sequence[str]) -> bytes:
    """An apostrophe stops a spreadsheet from reading a sentence as a formula; the mark, from misreading UTF-8."""
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_ALL)
    writer.writerow(["item", "original", "rewritten", *columns])
    for row in rows:
        writer.writerow([*("'" * cell.lstrip().startswith(tuple("=+-@")) + cell for cell in row), *[""] * len(columns)])
    return text.getvalue().encode("utf-8-sig")


def _xlsx(rows: list[list[str]], columns: Sequence[str]) -> bytes:
    from openpyxl import Workbook
    from openpyxl.styles import Alignment, Font
    from openpyxl.worksheet.datavalidation import DataValidation

    book = Workbook()
    sheet = book.worksheets[0]
    sheet.title = "Ratings"
    sheet.freeze_panes = "A2"
    for number, row in enumerate([["item", "original", "rewritten", *columns], *rows], 1):
        for index, text in enumerate(row, 1):
            cell = sheet.cell(number, index, text)
            cell.data_type = "s"  # openpyxl takes text that starts with "=" for a formula
            cell.quotePrefix = text.startswith(tuple("=+-@"))
            cell.alignment = Alignment(wrap_text=True, vertical="top")
            cell.font = Font(bold=number == 1)
    sheet.column_dimensions["B"].width = sheet.column_dimensions["C"].width = 60
    for letter, column in zip("DEFGH", columns, strict=False):
        low, high = SCALES[column]
        message = f"Give a whole number from {low} to {high}."
        rule = DataValidation("whole", formula1=str(low), formula2=str(high), showErrorMessage=True, error=message)
        rule.add(f"{letter}2:{letter}{len(rows) + 1}")
        sheet.add_data_validation(rule)
        sheet.column_dimensions[letter].width = 11
    guide = book.create_sheet("How to rate")
    for line in GUIDE.splitlines():
        guide.append([line])
    book.save(data := io.BytesIO())
    return data.getvalue()
