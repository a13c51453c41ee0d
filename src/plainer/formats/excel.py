"""Excel workbooks, streamed row by row. Edited cells get strings of their own, and nothing else changes."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack
from copy import deepcopy
from dataclasses import replace
from functools import partial
from itertools import groupby
from typing import IO, BinaryIO, NamedTuple

from lxml import etree

from plainer.errors import InputError
from plainer.formats.columns import cell_passage, find_columns, header_rank
from plainer.formats.office import Element, local_name, set_text
from plainer.formats.prose import Prose, splice_text
from plainer.formats.source import InputFile, Options, Source
from plainer.formats.workbook import Workbook, columns_of, forget, open_workbook, prose_of, row_number
from plainer.results import Result
from plainer.text.passage import Passage

_ESCAPE = re.compile(r"_x[0-9A-Fa-f]{4}_")  # how Excel writes a control character


class _Sheet(NamedTuple):
    name: str
    part: str
    header_row: int
    columns: dict[int, str]


class _Cell(NamedTuple):
    element: Element
    string: Element
    prose: Prose[Element]
    passage: Passage


class ExcelSource(Source):
    binary_suffix = ".xlsx"
    is_one_document = False

    def __init__(self, file: InputFile, options: Options) -> None:
        """Every sheet that has the columns is simplified."""
        super().__init__(file, options)
        self._sheets: list[_Sheet] = []
        wanted = options.columns
        missing = []
        with open_workbook(self.file) as book:
            for name, part in book.sheets.items():
                number, header = book.header(part, wanted)
                try:
                    columns = find_columns(header, wanted, f"{file.name}, sheet {name!r},")
                    self._sheets.append(_Sheet(name, part, number, columns))
                except InputError as error:
                    if not wanted or header_rank(header, wanted)[0]:
                        raise
                    missing.append(str(error))
        if missing and not self._sheets:
            raise InputError("; ".join(missing[:5]))

    def documents(self) -> Iterator[Sequence[Passage]]:
        with open_workbook(self.file) as book:
            for sheet in self._sheets:
                for number, row in book.rows(sheet.part):
                    yield [cell.passage for cell in _cells(book, sheet, number, row)]

    def write(self, results: Iterable[Result], out: BinaryIO) -> None:
        results = iter(results)
        with open_workbook(self.file) as book:
            book.package.copy(out, {sheet.part: partial(_write_sheet, book, sheet, results) for sheet in self._sheets})


def _write_sheet(book: Workbook, sheet: _Sheet, results: Iterator[Result], stream: IO[bytes]) -> None:
    """The root and `sheetData` stay open while their children are written one by one."""
    number = 0
    with etree.xmlfile(stream, encoding="UTF-8") as xml, ExitStack() as root, ExitStack() as data:
        xml.write_declaration(standalone=True)
        for event, element, depth in book.package.walk(sheet.part):
            name = local_name(element) if depth <= 3 else ""
            if depth == 1 or (depth == 2 and name == "sheetData"):
                stack = root if depth == 1 else data
                if event == "start":
                    stack.enter_context(xml.element(element.tag, element.attrib, element.nsmap if depth == 1 else None))
                else:
                    stack.close()
            elif event == "end" and (depth == 2 or name == "row"):
                if name == "row":
                    for cell in _cells(book, sheet, number := row_number(element, number), element):
                        _edit_cell(cell, next(results))
                xml.write(deepcopy(element), with_tail=False)  # a copy declares only the namespaces that it uses
                forget(element)


def _edit_cell(cell: _Cell, result: Result) -> None:
    if not result.edits:
        return
    edits = sorted(result.edits, key=lambda edit: (edit.start, edit.end))
    for run, splices in groupby((s for edit in edits for s in cell.prose.splices(edit) or ()), lambda s: s.run):
        set_text(cell.prose.runs[run].home, splice_text(cell.prose.runs[run].text, list(splices)))
    cell.string.tag = etree.QName(etree.QName(cell.string).namespace, "is").text
    cell.element.set("t", "inlineStr")
    cell.element[:] = [cell.string, *cell.element.iterchildren("{*}extLst")]


def _cells(book: Workbook, sheet: _Sheet, number: int, row: Element) -> list[_Cell]:
    cells = []
    for index, cell in columns_of(row) if number > sheet.header_row else ():
        if index in sheet.columns and (string := book.string(cell)) is not None:
            prose = prose_of(string)
            if passage := cell_passage(prose.text, number, f"{sheet.name}!{sheet.columns[index]}"):
                escapes = tuple(match.span() for match in _ESCAPE.finditer(passage.text))
                cells.append(_Cell(cell, string, prose, replace(passage, locked=escapes, seams=tuple(prose.seams))))
    return cells
