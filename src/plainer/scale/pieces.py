"""How a file is cut into pieces that workers simplify apart, and how their parts are joined."""

import io
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import BinaryIO, NamedTuple

from plainer.errors import InputError
from plainer.formats.registry import check_output_name, open_source
from plainer.formats.source import InputFile, Options, Source
from plainer.results import Result
from plainer.scale.log import Log
from plainer.simplifier import Simplifier


class Piece(NamedTuple):
    size: int
    """In bytes, as a measure of work."""
    start: int = 0
    stop: int = 0
    """Its range, in the format's own unit."""
    rows_before: int = 0


class Corpus(ABC):
    """One input file. It is opened on the driver, and then sent to workers with each of its pieces."""

    def __init__(self, path: Path, target: Path, options: Options) -> None:
        self.name = str(path)
        self.path = path.absolute()
        self.target = target
        self.options = options
        self.size, self._modified = self._status()

    @abstractmethod
    def pieces(self, size: int) -> Iterator[Piece]:
        """Of about `size` bytes, in order, and the same every time."""

    @abstractmethod
    def simplify(self, piece: Piece, log: Log) -> bytes | None:
        """The piece's part of the output. None means that the file has no output."""

    def join(self, parts: Iterable[bytes], out: BinaryIO) -> None:
        out.writelines(parts)

    def check_unchanged(self) -> None:
        if self._status() != (self.size, self._modified):
            raise InputError(f"{self.name} changed during the run")

    def _status(self) -> tuple[int, int]:
        try:
            status = self.path.stat()
        except OSError as error:
            raise InputError(f"cannot read {self.path}: {error.strerror}") from None
        return status.st_size, status.st_mtime_ns


class Document(Corpus):
    """Never cut, because its passages share their names and defined terms."""

    def pieces(self, size: int) -> Iterator[Piece]:
        yield Piece(self.size)

    def simplify(self, piece: Piece, log: Log) -> bytes | None:
        out = io.BytesIO()
        return out.getvalue() if log.attempt(None, partial(self._rewrite, out)) else None

    def _rewrite(self, out: BinaryIO, simplifier: Simplifier) -> list[Result]:
        source = open_source(InputFile(self.name, InputFile.at(self.path).open), self.options)
        check_output_name(self.target, source.binary_suffix)
        return rewrite(source, out, simplifier)


def rewrite(source: Source, out: BinaryIO, simplifier: Simplifier) -> list[Result]:
    results = list(simplifier.simplify_documents(source.documents()))
    source.write(results, out)
    return results
