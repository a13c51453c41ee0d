"""What the tagger reads: a sentence's pieces, and every edit on offer with its features."""

from collections import Counter
from collections.abc import Mapping
from functools import lru_cache
from itertools import accumulate, chain
from math import log, log1p
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from plainer.engines.phrase.table import Entry, PhraseTable
from plainer.model.pieces import Pieces
from plainer.text.asides import SHAPES, Shape, find_asides
from plainer.text.changes import Kind, Phrase
from plainer.text.words import Sentence

KINDS: tuple[Kind, ...] = ("swap", "trim", "split", "drop")
NEW_PIECES = 6
_TABLE_FEATURES = 12 + len(KINDS) + len(SHAPES)
FEATURES = _TABLE_FEATURES + 5

_MAX_LEARNED = 16
_MIN_RATE = 0.001
_ASIDE = Entry((), "drop", 0, 0, False, 0.0)


class Offer(NamedTuple):
    """The entries on offer for one run of words."""

    entries: tuple[Entry, ...]
    features: NDArray[np.float32]  # [entries, table features]
    new_pieces: NDArray[np.int64]  # [entries, NEW_PIECES + 1]


class TaggerInput(NamedTuple):
    sites: list[tuple[int, int, Entry]]
    """Each candidate's first word, stop word and entry, in the order of the arrays' rows."""
    arrays: dict[str, NDArray[np.generic]]
    """The network's inputs, by name."""


def _support(entry: Entry) -> float:
    return entry.uses + entry.related / 4


class TaggerEncoder:
    """With `training`, the sentence at hand is taken to be one that the table has counted."""

    def __init__(self, table: PhraseTable, pieces: Pieces, *, training: bool = False) -> None:
        self._table = table
        self._pieces = pieces
        self._training = training
        self._cached_offer = lru_cache(maxsize=None if training else 20_000)(self._offer)
        self._asides = {shape: self._aside_offer(shape) for shape in SHAPES}

    def encode(self, sentence: Sentence, own_edits: Mapping[str, Counter[Phrase]] | None = None) -> TaggerInput | None:
        """None if nothing is on offer. `own_edits` are left out of the table and its counts."""
        asides = {(first, stop): self._asides[shape] for first, stop, shape in find_asides(sentence.keys)}
        offers = [(first, stop, offer) for (first, stop), offer in asides.items()]
        for first, stop, old in self._table.matches(sentence.keys):
            own = own_edits.get(old) if own_edits else None
            offer = self._offer(old, own) if own else self._cached_offer(old)
            if offer.entries:
                offers.append((first, stop, offer))
        if not offers:
            return None
        pieces = [self._pieces.of(word) for word in sentence.words]
        # Word i starts at starts[i + 1]; the two ends are the start and end tokens.
        starts = np.array([0, *accumulate(map(len, pieces), initial=1)])
        sizes = [len(offer.entries) for _, _, offer in offers]
        first, stop = np.repeat([offer[:2] for offer in offers], sizes, axis=0).T
        capital = np.array([word[0].isupper() for word in sentence.words])
        place = np.stack(
            [
                np.log1p(stop - first),
                np.log1p(first) / 2,
                np.log1p(len(sentence) - stop) / 2,
                first == 0,
                capital[first] & (first > 0),
            ],
            axis=1,
        )
        features = np.concatenate([offer.features for _, _, offer in offers])
        return TaggerInput(
            [(first, stop, entry) for first, stop, offer in offers for entry in offer.entries],
            {
                "pieces": np.array([[self._pieces.start, *chain(*pieces), self._pieces.end]], np.int64),
                "words": starts[1:-1].astype(np.int64),
                "anchors": starts[np.stack([first + 1, stop, first, stop + 1], axis=1)].astype(np.int64),
                "new_pieces": np.concatenate([offer.new_pieces for _, _, offer in offers]),
                "features": np.concatenate([features, place], axis=1, dtype=np.float32),
            },
        )

    def _offer(self, old: str, own: Counter[Phrase] | None = None) -> Offer:
        row = self._table[old]
        occurrences = max(row.occurrences - self._training, 0)
        entries = [e._replace(uses=e.uses - own[e.new]) for e in row.entries] if own else list(row.entries)
        entries.sort(key=lambda entry: (-_support(entry), entry.new))
        edited = sum(entry.uses for entry in entries)
        edit_rate = (edited + 0.5) / (occurrences + 1)
        offered = tuple(
            entry
            for rank, entry in enumerate(entries)
            if entry.in_lexicon or (rank < _MAX_LEARNED and _support(entry) > _MIN_RATE * occurrences)
        )
        features = [
            [
                log1p(entry.uses) / 2,
                log((entry.uses + 0.25) / (occurrences + 1)) / 3,
                (entry.uses + 0.25) / (edited + 1),
                log1p(occurrences) / 4,
                log(edit_rate) / 2,
                entry.uses == 0,
                log1p(entry.related) / 2,
                entry.in_lexicon,
                len(entry.new) / 2,
                (row.zipf - 4) / 1.5,
                (entry.zipf - 5) / 1.5,
                (entry.zipf - row.zipf) / 1.5,
                *(entry.kind == kind for kind in KINDS),
                *(0 for _ in SHAPES),
            ]
            for entry in offered
        ]
        new_pieces = np.array([self._new_pieces(entry.new) for entry in offered], np.int64)
        return Offer(offered, np.array(features, np.float32), new_pieces)

    def _aside_offer(self, shape: Shape) -> Offer:
        features = np.zeros((1, _TABLE_FEATURES), np.float32)
        features[0, SHAPES.index(shape) - len(SHAPES)] = 1
        return Offer((_ASIDE,), features, np.array([self._new_pieces(())], np.int64))

    def _new_pieces(self, new: Phrase) -> list[int]:
        """The pieces, padded by repeating the last, and then their number. The end token means "nothing"."""
        ids = [piece for word in new for piece in self._pieces.of(word)][:NEW_PIECES] or [self._pieces.end]
        return [*ids, *ids[-1:] * (NEW_PIECES - len(ids)), len(ids)]
