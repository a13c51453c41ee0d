"""The lines of a corpus file, which may be compressed and far larger than a document."""

import gzip
import zlib
from pathlib import Path

from plainer.errors import InputError
from plainer.files import StrPath, decode, split_lines

MAX_CORPUS_BYTES = 1_000_000_000


def corpus_lines(path: StrPath) -> list[str]:
    too_large = InputError(f"{path} holds more than the limit of {MAX_CORPUS_BYTES // 1_000_000:,} MB")
    try:
        if Path(path).stat().st_size > MAX_CORPUS_BYTES:
            raise too_large
        with gzip.open(path) if Path(path).suffix.lower() == ".gz" else Path(path).open("rb") as stream:
            data = stream.read(MAX_CORPUS_BYTES + 1)
    except (OSError, EOFError, zlib.error) as error:
        raise InputError(f"cannot read {path}: {getattr(error, 'strerror', None) or error}") from None
    if len(data) > MAX_CORPUS_BYTES:
        raise too_large
    return split_lines(decode(data, str(path))[0])
