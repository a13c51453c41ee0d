"""The phrase table: every edit that the engine can write, apart from dropping an aside."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from plainer.text.changes import Kind, Phrase

MAX_OLD_WORDS = 7


class Entry(NamedTuple):
    """One replacement for some old words."""

    new: Phrase
    kind: Kind
    uses: int
    """How often an editor made this edit."""
    related: int
    """How often an editor made it in another inflection."""
    in_lexicon: bool
    zipf: float
    """The Zipf frequency of the rarest new word."""
    accepted: int = 0
    refused: int = 0
    """How often this edit was judged wrong when a model proposed it; `accepted` counts the rest."""


class Row(NamedTuple):
    """What is known about some old words."""

    occurrences: int
    zipf: float
    entries: tuple[Entry, ...]


class PhraseTable:
    """Rows by their old words. Stored as one line a row, which is parsed only when it is needed."""

    def __init__(self, text: str) -> None:
        self.text = text
        self._lines = dict(line.split("\t", 1) for line in text.split("\n") if line)

    @classmethod
    def of(cls, rows: Iterable[tuple[str, Row]]) -> "PhraseTable":
        return cls("".join(_write_row(old, row) for old, row in sorted(rows)))

    def __len__(self) -> int:
        return len(self._lines)

    def __iter__(self) -> Iterator[str]:
        return iter(self._lines)

    def __getitem__(self, old: str) -> Row:
        occurrences, zipf, *cells = self._lines[old].split("\t")
        return Row(int(occurrences), float(zipf), tuple(map(_read_entry, cells)))

    def matches(self, keys: Phrase) -> Iterator[tuple[int, int, str]]:
        """Every run of words that has a row, as (first, stop, old words)."""
        for first in range(len(keys)):
            for stop in range(first + 1, min(first + MAX_OLD_WORDS, len(keys)) + 1):
                if (old := " ".join(keys[first:stop])) in self._lines:
                    yield first, stop, old


_KINDS: dict[str, Kind] = {"swap": "swap", "trim": "trim", "split": "split", "drop": "drop"}


def _write_row(old: str, row: Row) -> str:
    cells = (
        " ".join([f"{e.kind} {e.uses} {e.related} {e.in_lexicon:d} {e.zipf:.1f} {e.accepted} {e.refused}", *e.new])
        for e in row.entries
    )
    return "\t".join([old, str(row.occurrences), f"{row.zipf:.1f}", *cells]) + "\n"


def _read_entry(cell: str) -> Entry:
    kind, uses, related, in_lexicon, zipf, accepted, refused, *new = cell.split(" ")
    judged = int(accepted), int(refused)
    return Entry(tuple(new), _KINDS[kind], int(uses), int(related), in_lexicon == "1", float(zipf), *judged)
