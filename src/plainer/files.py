"""Reading text files and writing any file atomically."""

import codecs
import os
import re
import secrets
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

from plainer.errors import InputError

StrPath = str | os.PathLike[str]

MAX_INPUT_BYTES = 100_000_000

# Text files hold tabs, line ends, form feeds, escapes and DOS end marks. A bad conversion may leave a few of these.
_BINARY = re.compile("[\x01-\x06\x0e-\x19]")
_MOST_CONTROLS = 0.02
_ANY_TEXT = 100.0  # how messy a text may look to the library and still count as decoded
_MARKED = {codecs.BOM_UTF8: "utf_8", codecs.BOM_UTF16_LE: "utf_16_le", codecs.BOM_UTF16_BE: "utf_16_be"}


@dataclass(frozen=True, slots=True)
class Encoding:
    """How a text was stored, so that it can be written back the same way."""

    codec: str = "utf_8"
    mark: bytes = b""

    def encode(self, text: str) -> bytes:
        try:
            return self.mark + text.encode(self.codec)
        except UnicodeEncodeError as error:
            character = text[error.start]
            raise InputError(f"{character!r} cannot be written in {self.codec}: save the input as UTF-8") from None


def decode(data: bytes, name: str) -> tuple[str, Encoding]:
    """Turn UTF-8, UTF-16 or Windows-1252 bytes into text, without any byte-order mark."""
    from charset_normalizer import from_bytes

    mark = next((mark for mark in _MARKED if data.startswith(mark)), b"")
    tried = [_MARKED[mark]] if mark else ["utf_8", "cp1252"]
    matches = from_bytes(data[len(mark) :], cp_isolation=tried, threshold=_ANY_TEXT, preemptive_behaviour=False)
    # Bytes that are valid UTF-8 are UTF-8. The library's own ranking reads "£5" as Windows-1252.
    match = min(matches, key=lambda match: match.encoding != "utf_8", default=None)
    if match is None:
        raise InputError(f"{name} is not text in UTF-8, UTF-16 or Windows-1252 (is it a binary file?)")
    text = str(match)
    if "\0" in text or len(_BINARY.findall(text)) > _MOST_CONTROLS * len(text):
        control = "\0" if "\0" in text else _BINARY.findall(text)[0]
        raise InputError(f"{name} holds the control character U+{ord(control):04X} (is it a binary file?)")
    return text, Encoding(_MARKED.get(mark, match.encoding), mark)


def check_size(size: int, name: str) -> None:
    if size > MAX_INPUT_BYTES:
        raise InputError(f"{name} is larger than the limit of {MAX_INPUT_BYTES // 1_000_000} MB")


def read_stream(stream: BinaryIO, name: str) -> bytes:
    """Read to the end, or stop just past the size limit and refuse."""
    data = stream.read(MAX_INPUT_BYTES + 1)
    check_size(len(data), name)
    return data


@contextmanager
def open_input(path: StrPath) -> Iterator[BinaryIO]:
    """Open a file for reading, refusing one over the size limit before any of it is read."""
    try:
        stream = Path(path).open("rb")  # noqa: SIM115 - closed below, outside the error handling
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None
    with stream:
        check_size(os.fstat(stream.fileno()).st_size, str(path))
        yield stream


def read_bytes(path: StrPath) -> bytes:
    with open_input(path) as stream:
        return read_stream(stream, str(path))


def read_text(path: StrPath) -> str:
    """A file's text, with its line ends as they are."""
    return decode(read_bytes(path), str(path))[0]


def split_lines(text: str) -> list[str]:
    """Lines with their ends. Unlike `str.splitlines`, only LF, CRLF and CR end a line."""
    return re.findall(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+", text)


def read_lines(path: StrPath) -> list[str]:
    """A file's lines, trimmed at both ends."""
    return [line.strip() for line in split_lines(read_text(path))]


@contextmanager
def atomic_output(path: StrPath) -> Iterator[BinaryIO]:
    """A stream whose bytes replace `path` only if the block finishes."""
    target = Path(path)
    draft = None
    try:
        if target.exists() and not target.is_file():  # a device or pipe must not be replaced by a file
            with target.open("wb") as stream:
                yield stream
            return
        target = target.resolve()
        target.parent.mkdir(parents=True, exist_ok=True)
        draft = target.with_name(f".plainer-{secrets.token_hex(6)}.tmp")
        with draft.open("xb") as stream:
            if target.exists():
                shutil.copymode(target, draft)
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        draft.replace(target)
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from None
    finally:
        if draft is not None:
            draft.unlink(missing_ok=True)


def write_bytes(path: StrPath, data: bytes) -> None:
    with atomic_output(path) as stream:
        stream.write(data)


def write_lines(path: StrPath, lines: Iterable[str]) -> None:
    write_bytes(path, "".join(f"{line}\n" for line in lines).encode())


def same_file(first: StrPath, second: StrPath) -> bool:
    return Path(first).exists() and Path(second).exists() and Path(first).samefile(second)
