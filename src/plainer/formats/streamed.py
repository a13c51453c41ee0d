"""Tables in text files, read and written one record at a time."""

import io
from abc import abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import BinaryIO, NamedTuple

from plainer.errors import InputError
from plainer.files import Encoding, decode, split_lines
from plainer.formats.source import InputFile, Options, Source
from plainer.results import Result
from plainer.text.passage import Passage

_SAMPLE_BYTES = 1 << 16


class Cell(NamedTuple):
    passage: Passage
    start: int
    end: int
    """The range of its record that holds the cell, quotes included."""
    rewrite: Callable[[Result], str]
    """What replaces that range."""
    raw_offset: Callable[[int], int]
    """From an offset in the passage to one in that range."""


class Record(NamedTuple):
    text: str
    """As in the file, with its line end."""
    cells: Sequence[Cell] = ()
    """Those to simplify, from left to right."""


class TextFile:
    """The lines of a file that may not fit in memory."""

    def __init__(self, file: InputFile) -> None:
        self._file = file
        self.encoding = decode(self._sample(), file.name)[1]

    def lines(self) -> Iterator[str]:
        """With their ends."""
        with self._file.open() as stream:
            stream.seek(len(self.encoding.mark))
            try:
                yield from io.TextIOWrapper(stream, self.encoding.codec, newline="")
            except UnicodeError:
                raise InputError(f"{self._file.name} mixes text encodings: save it as UTF-8") from None

    def _sample(self) -> bytes:
        """The lines that say something about the encoding: the first, and those that are not ASCII."""
        with self._file.open() as stream:
            sample = stream.readline()
            if sample.startswith((b"\xff\xfe", b"\xfe\xff")):
                return sample[:2]
            for line in stream:
                if len(sample) > _SAMPLE_BYTES:
                    break
                if not line.isascii() or b"\0" in line:
                    sample += line
        return sample


class StreamedSource(Source):
    """Each row is a document. The file is read once for passages and again, in step, for writing."""

    is_one_document = False

    def __init__(self, file: InputFile, options: Options) -> None:
        super().__init__(file, options)
        self.text = TextFile(file)

    @abstractmethod
    def records(self) -> Iterator[Record]:
        """All of the file, the header and blank lines too."""

    def documents(self) -> Iterator[Sequence[Passage]]:
        line = 1
        for record in self.records():
            yield [replace(cell.passage, locate=partial(_locate, record.text, line, cell)) for cell in record.cells]
            line += len(split_lines(record.text))

    def write(self, results: Iterable[Result], out: BinaryIO) -> None:
        results = iter(results)
        out.write(self.text.encoding.mark)
        unmarked = Encoding(self.text.encoding.codec)
        for record in self.records():
            text = record.text
            for cell, result in reversed([(cell, next(results)) for cell in record.cells]):
                if result.edits:
                    text = text[: cell.start] + cell.rewrite(result) + text[cell.end :]
            out.write(unmarked.encode(text))


def _locate(record: str, line: int, cell: Cell, offset: int) -> tuple[int, int]:
    lines = split_lines(record[: cell.start + cell.raw_offset(offset)] + " ")
    return line + len(lines) - 1, len(lines[-1])
