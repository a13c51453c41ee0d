"""A Word file as a source."""

from collections.abc import Iterable, Iterator, Sequence
from typing import BinaryIO, NamedTuple

from plainer.edits import Edit
from plainer.formats.lists import layout_of
from plainer.formats.office import Element, open_package
from plainer.formats.source import InputFile, Options, Source
from plainer.formats.word.lists import holds_lists
from plainer.formats.word.paragraphs import Paragraph, read_paragraphs, style_names
from plainer.formats.word.parts import Parts
from plainer.formats.word.writer import Writer
from plainer.results import Result
from plainer.text.list_edits import is_list_edit
from plainer.text.passage import Passage, Place

_OTHER_PARTS = ("header", "footer", "footnotes", "endnotes")


class _Found(NamedTuple):
    part: str
    place: Place
    paragraph: Paragraph


class WordSource(Source):
    binary_suffix = ".docx"

    def __init__(self, file: InputFile, options: Options) -> None:
        super().__init__(file, options)
        with open_package(file) as package:
            self._passages = [_passage(found) for found in _read(Parts(package))[1]]

    def documents(self) -> Iterator[Sequence[Passage]]:
        yield self._passages

    def write(self, results: Iterable[Result], out: BinaryIO) -> None:
        with open_package(self.file) as package:
            parts = Parts(package)  # a fresh tree, so that another choice of edits can be written too
            roots, paragraphs = _read(parts)
            writer = Writer(parts, roots.values(), self.options)
            for (part, _, paragraph), result in zip(paragraphs, results, strict=True):
                if result.edits:
                    parts.change(part)
                    for copy in (paragraph, *paragraph.copies):
                        writer.write(copy, result.edits)
            parts.save(out)


def _read(parts: Parts) -> tuple[dict[str, Element], list[_Found]]:
    styles: dict[str, str] = {}
    for part in parts.names("styles"):
        styles |= style_names(parts.root(part))
    roots = {part: parts.root(part) for part in (parts.main, *(p for kind in _OTHER_PARTS for p in parts.names(kind)))}
    return roots, [
        _Found(
            part,
            Place("paragraph", number, "" if part == parts.main else part.rpartition("/")[2].removesuffix(".xml")),
            p,
        )
        for part, root in roots.items()
        for number, p in enumerate(read_paragraphs(root, styles), 1)
        if p.prose.has_words()
    ]


def _passage(found: _Found) -> Passage:
    prose = found.paragraph.prose
    barriers = {start for start, end in prose.locked if start == end}
    has_room = holds_lists(found.paragraph)

    def can_write(edit: Edit) -> bool:
        """A link or content control must keep some text."""
        if is_list_edit(edit):
            layout = layout_of(prose, edit) if has_room else None
            return layout is not None and all(map(can_write, layout.edits))
        if prose.is_locked(edit.start, edit.end) or prose.splices(edit) is None:
            return False
        return bool(edit.new.strip()) or not {edit.start, edit.end} <= barriers

    return Passage(
        prose.text,
        found.place,
        tuple(prose.locked),
        found.paragraph.heading,
        one_paragraph=True,
        can_write=can_write,
        seams=tuple(prose.seams),
        holds_lists=has_room,
    )
