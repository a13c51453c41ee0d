"""Reading an Excel workbook's rows without holding them in memory."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from copy import deepcopy
from itertools import islice

from lxml import etree

from plainer.errors import InputError
from plainer.formats.columns import HEADER_ROWS, header_rank
from plainer.formats.office import Element, Package, attribute, local_name, look_of, open_package
from plainer.formats.prose import Prose
from plainer.formats.source import InputFile

_MAX_COLUMNS = 16_384


class Workbook:
    """Shared strings wait in a temporary database, so that memory does not grow with the rows."""

    def __init__(self, package: Package, database: sqlite3.Connection, name: str) -> None:
        self.package = package
        self._name = name
        self._database = database
        main, root = package.main_part("workbook", "an Excel workbook")
        parts = package.related(main, "worksheet")
        listed = ((sheet.get("name", ""), attribute(sheet, "id")) for sheet in root.iter("{*}sheet"))
        self.sheets = {name: parts[link] for name, link in listed if link in parts}
        database.execute("create table strings (number integer primary key, xml blob)")
        for part in package.related(main, "sharedStrings").values():
            strings = (etree.tostring(item, with_tail=False) for item in _finished(package, part, "si"))
            database.executemany("insert into strings values (?, ?)", enumerate(strings))

    def rows(self, part: str) -> Iterator[tuple[int, Element]]:
        number = 0
        for row in _finished(self.package, part, "row"):
            yield (number := row_number(row, number)), row

    def string(self, cell: Element) -> Element | None:
        """The cell's own copy of its text with any formatting, unless it holds a number or a formula."""
        if cell.find("{*}f") is not None:
            return None
        if cell.get("t") != "s":
            return deepcopy(cell.find("{*}is"))
        number = cell.findtext("{*}v")
        found = self._database.execute("select xml from strings where number = ?", [number]).fetchone()
        if number and not found:
            raise InputError(f"{self._name} is corrupt: cell {cell.get('r')} refers to a missing string")
        return etree.fromstring(found[0], etree.XMLParser(huge_tree=True)) if found else None

    def values(self, row: Element) -> list[str]:
        values: list[str] = []
        for index, cell in columns_of(row):
            string = self.string(cell)
            values += [""] * (index - len(values))
            values.append(cell.findtext("{*}v") or "" if string is None else prose_of(string).text)
        return values

    def header(self, part: str, wanted: Sequence[str]) -> tuple[int, list[str]]:
        """The number and the cells of the row most like a header for the wanted columns."""
        top = [(number, self.values(row)) for number, row in islice(self.rows(part), HEADER_ROWS)]
        return max(top, key=lambda row: header_rank(row[1], wanted), default=(0, []))


@contextmanager
def open_workbook(file: InputFile) -> Iterator[Workbook]:
    with open_package(file) as package, closing(sqlite3.connect("", check_same_thread=False)) as database:
        yield Workbook(package, database, file.name)


def prose_of(string: Element) -> Prose[Element]:
    prose: Prose[Element] = Prose()
    for text in (*string.iterfind("{*}t"), *string.iterfind("{*}r/{*}t")):
        prose.add(text.text or "", text, look=look_of(text))
    return prose


def columns_of(row: Element) -> Iterator[tuple[int, Element]]:
    """A cell may leave out its address, and then follows the one before."""
    column = 0
    for cell in row.iterchildren("{*}c"):
        letters = cell.get("r", "").rstrip("0123456789").upper()[:3]
        address = sum((ord(letter) - ord("A") + 1) * 26**place for place, letter in enumerate(reversed(letters)))
        column = address if 0 < address <= _MAX_COLUMNS else column + 1
        yield column - 1, cell


def row_number(row: Element, previous: int) -> int:
    return int(stated) if (stated := row.get("r", "")[:9]).isdecimal() else previous + 1


def _finished(package: Package, part: str, name: str) -> Iterator[Element]:
    for event, element, depth in package.walk(part):
        if event == "end" and depth <= 3 and local_name(element) == name:
            yield element
            forget(element)


def forget(element: Element) -> None:
    element.clear()
    while (previous := element.getprevious()) is not None and (parent := element.getparent()) is not None:
        parent.remove(previous)
