"""Plain text: by paragraph, or with each line on its own."""

from collections.abc import Iterator, Sequence
from functools import partial

from plainer.edits import Edit
from plainer.files import split_lines
from plainer.formats.spliced import SplicedSource
from plainer.text.locks import fenced_spans
from plainer.text.passage import Passage
from plainer.text.sentences import paragraph_spans
from plainer.text.spans import Spans
from plainer.text.words import Span


class TextSource(SplicedSource):
    def read_passages(self) -> Iterator[Passage]:
        self.is_one_document = not self.options.lines
        self._starts: list[int] = []
        for start, end in self._lines() if self.options.lines else self._paragraphs():
            self._starts.append(start)
            yield Passage(
                self.text[start:end],
                self.place_of(start),
                heading=self.text.startswith("#", start),
                one_paragraph=True,
                locate=partial(self._locate, start),
                ignored=tuple(self.ignored.within(start, end)),
            )

    def documents(self) -> Iterator[Sequence[Passage]]:
        return super().documents() if self.is_one_document else ([passage] for passage in self.passages)

    def source_edit(self, index: int, edit: Edit) -> Edit:
        return edit.shifted(self._starts[index])

    def _locate(self, start: int, offset: int) -> tuple[int, int]:
        return self.position(start + offset)

    def _lines(self) -> Iterator[Span]:
        start = 0
        for line in split_lines(self.text):
            yield start, start + len(line.rstrip("\r\n"))
            start += len(line)

    def _paragraphs(self) -> Iterator[Span]:
        fenced = Spans(fenced_spans(self.text))
        return (span for span in paragraph_spans(self.text) if not fenced.within(*span))
