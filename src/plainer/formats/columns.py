"""What the table formats share: finding the header, and the rules for a cell."""

from collections.abc import Iterable, Sequence
from functools import partial

from plainer.edits import Edit
from plainer.errors import InputError
from plainer.text.passage import Passage, Place

HEADER_ROWS = 50
"""How far down a header is looked for, under titles and notes."""

_FORMULA_STARTS = frozenset("=+-@")
_MAX_LISTED = 40


def column_key(name: str) -> str:
    return " ".join(name.replace("_", " ").split()).casefold()


def width(row: Sequence[str]) -> int:
    return sum(bool(cell.strip()) for cell in row)


def header_rank(row: Sequence[str], wanted: Sequence[str]) -> tuple[int, int]:
    """The header is the first row that names the most wanted columns or, if none does, the first of the widest.

    A title that happens to be a column's name is one cell, so it ranks below a row of several.
    """
    names = set(map(column_key, row))
    named = sum(column_key(name) in names for name in wanted)
    return named, min(width(row), 2) if named else width(row)


def find_columns(header: Sequence[str], wanted: Sequence[str], name: str) -> dict[int, str]:
    """The names of the wanted columns, by index. A table with one column needs none to be named."""
    present = {index: cell.strip() for index, cell in enumerate(header) if cell.strip()}
    if not wanted:
        if len(present) > 1:
            raise InputError(f"{name} is a table: choose with --column from {listed(present.values())}")
        return present
    found = {}
    for column in wanted:
        matches = [index for index, cell in present.items() if cell == column]
        matches = matches or [index for index, cell in present.items() if column_key(cell) == column_key(column)]
        if not matches:
            raise InputError(f"{name} has no column {column!r}: it has {listed(present.values()) or 'none'}")
        if len(matches) > 1:
            raise InputError(f"{name} has {len(matches)} columns called {column!r}: rename all but one")
        found[matches[0]] = present[matches[0]]
    return found


def listed(names: Iterable[str]) -> str:
    shown = [repr(name[:60]) for name in names]
    return ", ".join(shown[:_MAX_LISTED]) + (
        f" and {len(shown) - _MAX_LISTED} more" if len(shown) > _MAX_LISTED else ""
    )


def cell_passage(text: str, row: int, column: str) -> Passage | None:
    """None for a cell with no words, or with a formula."""
    if text.lstrip().startswith("=") or not any(map(str.isalpha, text)):
        return None
    return Passage(text, Place("cell", row, column), can_write=partial(_stays_text, text))


def _stays_text(text: str, edit: Edit) -> bool:
    """An edit must not give a cell a first character that a spreadsheet reads as a formula."""
    if text[: edit.start].strip():
        return True
    return (edit.new + text[edit.end :]).lstrip()[:1] not in _FORMULA_STARTS
