"""A Word file as a source."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import IO, BinaryIO, NamedTuple

from lxml import etree

from plainer.edits import Edit
from plainer.formats.office import Element, Package, open_package, set_text
from plainer.formats.prose import Prose, Splice, splice_text
from plainer.formats.source import InputFile, Options, Source
from plainer.formats.word.paragraphs import Paragraph, read_paragraphs, style_names
from plainer.formats.word.revisions import Reviser
from plainer.results import Result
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
            self._passages = [_passage(found) for found in _read(package)[1]]

    def documents(self) -> Iterator[Sequence[Passage]]:
        yield self._passages

    def write(self, results: Iterable[Result], out: BinaryIO) -> None:
        with open_package(self.file) as package:
            roots, paragraphs = _read(package)  # a fresh tree, so that another choice of edits can be written too
            reviser = Reviser(roots.values()) if self.options.track_changes else None
            changed = {}
            for (part, _, paragraph), result in zip(paragraphs, results, strict=True):
                for copy in (paragraph, *paragraph.copies):
                    for text, splices in _splices_by_element(copy.prose, result.edits):
                        changed[part] = partial(_write_part, roots[part])
                        if reviser:
                            reviser.revise(text, splices)
                        else:
                            set_text(text, splice_text(text.text or "", splices))
            package.copy(out, changed)


def _read(package: Package) -> tuple[dict[str, Element], list[_Found]]:
    main, body = package.main_part("document", "a Word document")
    styles: dict[str, str] = {}
    for part in package.related(main, "styles").values():
        styles |= style_names(package.parse(part))
    others = (part for kind in _OTHER_PARTS for part in sorted(package.related(main, kind).values()))
    roots = {main: body} | {part: package.parse(part) for part in others}
    return roots, [
        _Found(
            part,
            Place("paragraph", number, "" if part == main else part.rpartition("/")[2].removesuffix(".xml")),
            p,
        )
        for part, root in roots.items()
        for number, p in enumerate(read_paragraphs(root, styles), 1)
        if p.prose.has_words()
    ]


def _passage(found: _Found) -> Passage:
    prose = found.paragraph.prose
    barriers = {start for start, end in prose.locked if start == end}

    def can_write(edit: Edit) -> bool:
        """A link or content control must keep some text."""
        return bool(edit.new.strip()) or not {edit.start, edit.end} <= barriers

    return Passage(prose.text, found.place, tuple(prose.locked), found.paragraph.heading, True, can_write)


def _splices_by_element(prose: Prose[Element], edits: Iterable[Edit]) -> list[tuple[Element, list[Splice]]]:
    by_run = defaultdict(list)
    for edit in sorted(edits, key=lambda edit: edit.start):
        for splice in prose.splices(edit) or ():
            by_run[splice.run].append(splice)
    return [(prose.runs[run].home, splices) for run, splices in by_run.items()]


def _write_part(root: Element, stream: IO[bytes]) -> None:
    stream.write(etree.tostring(root, xml_declaration=True, encoding="UTF-8", standalone=True))
