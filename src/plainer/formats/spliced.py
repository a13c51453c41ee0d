"""Formats that are text: edits are spliced into the source, and every other byte stays."""

import re
from abc import abstractmethod
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import BinaryIO

from plainer.edits import Edit, apply_edits
from plainer.files import Encoding, decode
from plainer.formats.source import InputFile, Options, Source
from plainer.results import Result
from plainer.text.passage import Passage, Place
from plainer.text.spans import Spans
from plainer.text.words import Span

_LINE_END = re.compile(r"\r\n?|\n")
_DIRECTIVE = re.compile(r"<!--\s*plainer[-:\s]\s*(ignore|off|on)\s*-->", re.IGNORECASE)
_REST_OF_LINE = re.compile(r"[^\r\n]*")
_NEXT_LINE = re.compile(r"\s*[^\r\n]*")


class SplicedSource(Source):
    def __init__(self, file: InputFile, options: Options) -> None:
        super().__init__(file, options)
        self.text, self.encoding = self.read_text()
        self.ignored = Spans(self._ignored_spans())
        self.passages = list(self.read_passages())

    def read_text(self) -> tuple[str, Encoding]:
        return decode(self.file.read(), self.file.name)

    @abstractmethod
    def read_passages(self) -> Iterator[Passage]: ...

    @abstractmethod
    def source_edit(self, index: int, edit: Edit) -> Edit:
        """An edit of passage `index` as an edit of the file's text."""

    def documents(self) -> Iterator[Sequence[Passage]]:
        yield self.passages

    def whole(self, results: Iterable[Result]) -> tuple[str, list[Edit]]:
        return self.text, [self.source_edit(i, edit) for i, result in enumerate(results) for edit in result.edits]

    def write(self, results: Iterable[Result], out: BinaryIO) -> None:
        out.write(self.encoding.encode(apply_edits(*self.whole(results))))

    def position(self, offset: int) -> tuple[int, int]:
        """Line and column, from 1."""
        line = bisect_right(self._line_starts, offset)
        return line, offset - self._line_starts[line - 1] + 1

    def place_of(self, offset: int) -> Place:
        return Place("line", self.position(offset)[0])

    @cached_property
    def line_end(self) -> str:
        """The one that the file uses."""
        return match[0] if (match := _LINE_END.search(self.text)) else "\n"

    @cached_property
    def _line_starts(self) -> list[int]:
        return [0, *(match.end() for match in _LINE_END.finditer(self.text))]

    def _ignored_spans(self) -> Iterator[Span]:
        """From `off` to `on`. `ignore` covers its own line or, if nothing precedes it there, the next text."""
        off = None
        covered = 0
        for match in _DIRECTIVE.finditer(self.text):
            directive = match[1].lower()
            if directive == "ignore" and match.start() >= covered:
                line_start = match.start() - self.position(match.start())[1] + 1
                opens_line = not self.text[line_start : match.start()].strip()
                rest = next((_NEXT_LINE if opens_line else _REST_OF_LINE).finditer(self.text, match.end()))
                yield line_start, (covered := rest.end())
            elif directive == "off" and off is None:
                off = match.start()
            elif directive == "on" and off is not None:
                yield off, match.end()
                off = None
        if off is not None:
            yield off, len(self.text)
