"""Sentence pairs, from each kind of file that holds them."""

import gzip
import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from plainer.corpora.labelled import read_labelled
from plainer.corpora.lines import corpus_lines
from plainer.corpora.m2 import parse_m2
from plainer.edits import apply_edits
from plainer.engines.tst.tagged_file import BEFORE_TAGS, parse_tagged
from plainer.errors import InputError
from plainer.files import StrPath, write_bytes
from plainer.formats.columns import HEADER_ROWS, column_key, width
from plainer.formats.sheets import read_sheet
from plainer.text.changes import without_overlaps
from plainer.text.realise import realise

MAX_CHARACTERS = 5000
"""Aligning two sentences takes time in proportion to the product of their lengths."""

_HEADERS = [
    ("source", "target"),
    ("complex", "simple"),
    ("input", "target"),
    ("original", "simple"),
    ("before", "after"),
]
_QUOTED = re.compile(r'"(?:[^"]|"")*+"')
_TARGET_SUFFIXES = {".src": ".dst", ".complex": ".simple"}


class Pair(NamedTuple):
    source: str
    target: str


def read_pairs(path: Path, target: Path | None = None, columns: Sequence[str] = ()) -> list[Pair]:
    """Pairs with an empty side are left out. The kinds of file are listed in docs/training.md."""
    pairs = [Pair(" ".join(old.split()), " ".join(new.split())) for old, new in _read(path, target, columns)]
    for number, pair in enumerate(pairs, 1):
        if max(map(len, pair)) > MAX_CHARACTERS:
            raise InputError(f"{path}: pair {number} has a side of more than {MAX_CHARACTERS:,} characters")
    if not (pairs := [pair for pair in pairs if all(pair)]):
        raise InputError(f"{path} has no sentence pairs")
    return pairs


def target_file(path: Path, target: Path | None = None) -> Path | None:
    """The second of two parallel files: the one given, or the partner of one named as WikiLarge's are."""
    return target or (path.with_suffix(_TARGET_SUFFIXES[path.suffix]) if path.suffix in _TARGET_SUFFIXES else None)


def write_pairs(path: StrPath, pairs: Iterable[Pair]) -> None:
    """As tab-separated text with no quoting, compressed if the name ends in .gz."""
    data = "".join("\t".join(" ".join(side.split()) for side in pair) + "\n" for pair in pairs).encode(errors="replace")
    write_bytes(path, gzip.compress(data, mtime=0) if Path(path).suffix.lower() == ".gz" else data)


def _read(path: Path, target: Path | None, columns: Sequence[str]) -> Iterable[tuple[str, str]]:
    suffix = Path(path.name.lower().removesuffix(".gz")).suffix
    if target := target_file(path, target):
        return _parallel(path, target)
    if columns or suffix in (".csv", ".xlsx"):
        names = columns or ("source", "target")
        if len(names) != 2:
            raise InputError(f"{path}: name two columns, the source's and the target's")
        return ((cells[names[0]], cells[names[1]]) for _, cells in read_sheet(path, names))
    if suffix == ".jsonl":
        return _labelled(path)
    lines = corpus_lines(path)
    if suffix == ".m2":
        return parse_m2(lines, path)
    if BEFORE_TAGS in next(filter(str.strip, lines), ""):
        return ((" ".join(tagged.tokens), " ".join(tagged.replay())) for tagged in parse_tagged(lines, path))
    return _tab_separated(lines, path)


def _parallel(source: Path, target: Path) -> Iterator[tuple[str, str]]:
    old, new = ([line.strip() for line in corpus_lines(path)] for path in (source, target))
    longer = max(old, new, key=len)
    if any(longer[min(len(old), len(new)) :]):
        raise InputError(f"{source} has {len(old):,} lines, but {target} has {len(new):,}")
    return zip(old, new, strict=False)


def _tab_separated(lines: Sequence[str], path: Path) -> Iterator[tuple[str, str]]:
    """Programs write these with no quoting, and a sentence may be a quotation. Spreadsheets do quote."""
    rows = [(number, line.rstrip("\r\n").split("\t")) for number, line in enumerate(lines, 1) if line.strip()]
    all_quoted = all(_QUOTED.fullmatch(cell) for _, cells in rows for cell in cells if cell)
    top, columns = _header([cells for _, cells in rows[:HEADER_ROWS]])
    for number, cells in rows[top:]:
        if len(cells) <= max(columns):
            raise InputError(f"{path}:{number}: expected two sentences with a tab between them")
        source, target = (
            cell[1:-1].replace('""', '"') if (all_quoted or '""' in cell) and _QUOTED.fullmatch(cell) else cell
            for cell in (cells[column] for column in columns)
        )
        yield source, target


def _header(rows: Sequence[list[str]]) -> tuple[int, list[int]]:
    """How many rows to skip, and the columns of the source and the target."""
    for count, cells in enumerate(rows, 1):
        names = [column_key(cell.strip(' "')) for cell in cells]
        for header in _HEADERS:
            if set(header) <= set(names):
                return count, [names.index(name) for name in header]
        if width(cells) > 1:  # a pair, so no title
            break
    return 0, [0, 1]


def _labelled(path: Path) -> Iterator[tuple[str, str]]:
    rows = read_labelled([path])
    if rows and not any(row.edits or row.judged for row in rows):
        raise InputError(f"{path} has no labelled edits: save plain pairs as a table of sources and targets")
    for row in rows:
        edits = without_overlaps(edit for edit in row.edits if not edit.adds_name)
        yield row.sentence.text, apply_edits(row.sentence.text, realise(row.sentence, edits))
