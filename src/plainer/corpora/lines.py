"""The lines of a corpus file, which may be compressed and far larger than a document."""

import gzip
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from io import BufferedIOBase
from pathlib import Path

from plainer.errors import InputError
from plainer.files import StrPath, decode, split_lines

MAX_CORPUS_BYTES = 1_000_000_000


@contextmanager
def open_corpus(path: StrPath) -> Iterator[BufferedIOBase]:
    """Unpacked, if its name ends in .gz."""
    try:
        with gzip.open(path) if Path(path).suffix.lower() == ".gz" else Path(path).open("rb") as stream:
            yield stream
    except (OSError, EOFError, zlib.error) as error:
        raise InputError(f"cannot read {path}: {getattr(error, 'strerror', None) or error}") from None


def corpus_lines(path: StrPath) -> list[str]:
    with open_corpus(path) as stream:
        if (
            Path(path).stat().st_size > MAX_CORPUS_BYTES
            or len(data := stream.read(MAX_CORPUS_BYTES + 1)) > MAX_CORPUS_BYTES
        ):
            raise InputError(f"{path} holds more than the limit of {MAX_CORPUS_BYTES // 1_000_000:,} MB")
    return split_lines(decode(data, str(path))[0])
