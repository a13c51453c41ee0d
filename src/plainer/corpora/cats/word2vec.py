"""Word vectors in word2vec's text and binary formats. Such files run to gigabytes, so they are streamed."""

from collections.abc import Collection, Iterator
from io import BufferedIOBase
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from plainer.corpora.lines import open_corpus
from plainer.errors import InputError

_LONGEST_LINE = 1_000_000


def read_vectors(path: Path, wanted: Collection[str]) -> dict[str, NDArray[np.float32]]:
    """The vectors of the wanted words, which are in lower case. A word's own entry beats a capitalised one."""
    is_binary = path.name.lower().removesuffix(".gz").endswith(".bin")
    vectors: dict[str, NDArray[np.float32]] = {}
    try:
        with open_corpus(path) as stream:
            for written, values in (_binary if is_binary else _text)(stream):
                word = written.decode(errors="replace")
                if (key := word.lower()) in wanted and (word == key or key not in vectors):
                    vectors[key] = np.frombuffer(values, "<f4") if is_binary else np.array(values.split(), np.float32)
    except ValueError as error:
        raise InputError(f"{path} is not a word2vec file, as text or (named .bin) as binary: {error}") from None
    if not vectors:
        raise InputError(f"{path} has no vector for any word of the documents: is it a word2vec file in UTF-8?")
    if len({len(vector) for vector in vectors.values()}) > 1 or not np.isfinite(list(vectors.values())).all():
        raise InputError(f"{path} has vectors of different lengths, or values that are not finite")
    return vectors


def _text(stream: BufferedIOBase) -> Iterator[tuple[bytes, bytes]]:
    """The opening line of counts is optional: it reads as the entry of a word that no one wants."""
    while line := stream.readline(_LONGEST_LINE):
        if len(entry := line.removeprefix(b"\xef\xbb\xbf").split(maxsplit=1)) == 2:
            yield entry[0], entry[1]


def _binary(stream: BufferedIOBase) -> Iterator[tuple[bytes, bytes]]:
    count, width = map(int, stream.readline(100).split())
    if not 0 < width < _LONGEST_LINE:
        raise ValueError(f"its vectors have {width} values")
    for _ in range(count):
        word = b"".join(iter(lambda: stream.read(1).strip(b" "), b""))
        if len(values := stream.read(4 * width)) < 4 * width:
            raise ValueError("it ends early")
        yield word.strip(), values
