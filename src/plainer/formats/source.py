"""What every format provides."""

import io
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import BinaryIO

from plainer.edits import Edit
from plainer.errors import InputError
from plainer.files import StrPath, open_input, read_bytes, read_stream
from plainer.results import Result
from plainer.text.passage import Passage

MAX_DEPTH = 1000


@dataclass(frozen=True)
class InputFile:
    """Bytes that can be read more than once."""

    name: str
    open: Callable[[], AbstractContextManager[BinaryIO]]

    @classmethod
    def at(cls, path: StrPath) -> "InputFile":
        if Path(path).is_file():
            return cls(str(path), partial(open_input, path))
        return cls.of(read_bytes(path), str(path))  # a pipe can be read only once

    @classmethod
    def of(cls, data: bytes, name: str) -> "InputFile":
        return cls(name, partial(io.BytesIO, data))

    def read(self) -> bytes:
        with self.open() as stream:
            return read_stream(stream, self.name)


@dataclass(frozen=True)
class Options:
    format: str | None = None
    """By default, the file name's ending decides."""
    lines: bool = False
    """Whether each line of plain text is a document of its own."""
    columns: Sequence[str] = ()
    """A table's columns to simplify."""
    track_changes: bool = False
    """Whether edits to a Word file are written as revisions."""
    comments: bool = False
    """Whether each edit to a Word file gets its reason as a comment."""


class Source(ABC):
    """A file that has been opened. Results are always passed back in the order of the passages."""

    binary_suffix: str | None = None
    """The file name ending of what `write` writes, unless that is text."""
    is_one_document = True

    def __init__(self, file: InputFile, options: Options) -> None:
        self.file = file
        self.options = options

    @abstractmethod
    def documents(self) -> Iterator[Sequence[Passage]]:
        """The passages, grouped into documents. Terms and names are shared within a document."""

    @abstractmethod
    def write(self, results: Iterable[Result], out: BinaryIO) -> None:
        """The file with the results' edits made."""

    def size(self) -> int:
        """The number of characters in all passages."""
        return sum(len(passage.text) for passages in self.documents() for passage in passages)

    def whole(self, results: Iterable[Result]) -> tuple[str, list[Edit]]:
        """The file as one text, and the edits in its offsets. By default, passages with blank lines between."""
        texts: list[str] = []
        edits = []
        offset = 0
        for result in results:
            texts.append(result.source)
            edits += [edit.shifted(offset) for edit in result.edits]
            offset += len(result.source) + 2
        return "\n\n".join(texts) + "\n" * bool(texts), edits


def check_depth(depth: int, name: str) -> None:
    if depth > MAX_DEPTH:
        raise too_deep(name)


def too_deep(name: str) -> InputError:
    return InputError(f"{name} is nested more than {MAX_DEPTH:,} levels deep")
