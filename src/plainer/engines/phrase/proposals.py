"""Pass 1: from the tagger's outputs to the edits that are worth verifying."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from math import log
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from plainer.engines.phrase.passives import Verb, read_verbs
from plainer.engines.phrase.structures import best_rewrite, find_sites
from plainer.engines.phrase.subjects import SLOT, fill_slot
from plainer.engines.phrase.table import Entry, PhraseTable
from plainer.engines.phrase.tagger_input import KINDS, TaggerEncoder
from plainer.model.folder import ModelFolder
from plainer.model.pieces import Pieces
from plainer.model.runtime import Network
from plainer.text.changes import Change, without_overlaps
from plainer.text.facts import opening_word
from plainer.text.reasons import structural_reason
from plainer.text.words import Sentence

FIRST_EVIDENCE = ("tagger", "share", "record", *KINDS, "verifier", "easier")
EVIDENCE = (*FIRST_EVIDENCE, "rival", "move", "explain", "tagger_of_move")
"""What the confidence is a logistic function of. Format version 1 has the first of these only."""

_VERIFIER = EVIDENCE.index("verifier")
_LEAST_PROBABILITY = 0.005
_MAX_RIVALS = 3
_RIVAL_FLOOR, _UNVERIFIED_RIVAL_FLOOR = 0.03, 0.1


@dataclass(frozen=True, slots=True)
class Proposal(Change):
    probability: float = 0.0
    """The tagger's."""
    evidence: tuple[float, ...] = ()

    @classmethod
    def of(cls, change: Change, probability: float = 0.5) -> "Proposal":
        """For a move or an explanation, which the table does not hold."""
        known = {"tagger": _logit(probability), "move" if change.parts else "explain": 1.0}
        known["tagger_of_move"] = known["tagger"]  # it says more here than among rival words; 0 for an explanation
        evidence = tuple(known.get(name, 0.0) for name in EVIDENCE)
        shape = change.first, change.stop, change.new, change.kind
        return cls(*shape, probability=probability, evidence=evidence, parts=change.parts, reason=change.reason)

    def moved(self, by: int) -> "Proposal":
        return replace(self, first=self.first + by, stop=self.stop + by) if by else self

    def with_verdict(self, fits: float, easier: float) -> tuple[float, ...]:
        return (*self.evidence[:_VERIFIER], fits, easier, float(self.is_rival), *self.evidence[_VERIFIER + 3 :])


Likely = tuple[float, float, int, int, Entry]
"""An entry's probability, the chance that an editor would change anything there, and its site."""


class Reading(NamedTuple):
    """What the tagger makes of a sentence."""

    likely: list[Likely]
    """Likeliest first."""
    pointing: list[NDArray[np.float32]]
    """The pointers and the tags for moves, if the tagger has them."""


class Proposer:
    MAX_CHANGES = 16
    """With so many, a window, its new words and its old words always fit the verifier's 512 places."""

    def __init__(self, folder: ModelFolder, device: str = "cpu") -> None:
        self._folder = folder
        self._tagger = Network(folder.read("tagger.onnx"), device)
        self.pieces = Pieces.parse(folder.read("tagger-tokenizer.json"))
        self._encoder = TaggerEncoder(PhraseTable(folder.read("phrases.tsv").decode()), self.pieces)
        self._rewrites = "verbs.txt" in folder.checksums
        self._lists = [folder.read(name).decode() for name in ("verbs.txt", "common.txt") if self._rewrites]

    def read(self, sentence: Sentence) -> Reading | None:
        if (encoded := self._encoder.encode(sentence)) is None:
            return None
        outputs = self._tagger(encoded.arrays)
        word_odds, odds = (np.exp(np.clip(logits.astype(float), -30, 30)) for logits in outputs[:2])
        firsts = np.array([site[0] for site in encoded.sites])
        totals = word_odds.sum(1) + np.bincount(firsts, odds, len(sentence))
        needs = (1 - word_odds[:, 0] / totals)[firsts]
        probabilities = np.minimum(odds / totals[firsts], 0.999)
        order = np.argsort(-probabilities, kind="stable")[: np.count_nonzero(probabilities >= _LEAST_PROBABILITY)]
        likely = [(float(probabilities[i]), float(needs[i]), *encoded.sites[int(i)]) for i in order]
        return Reading(_whole_hidden_verbs(sentence, likely) if self._rewrites else likely, outputs[2:])

    def groups(
        self, sentence: Sentence, reading: Reading, floor: float, admit: Callable[[Proposal], bool]
    ) -> list[list[Proposal]]:
        """The likeliest disjoint edits down to the floor, in order, each followed by its rivals for the same words."""
        rival_floor = _RIVAL_FLOOR if reading.pointing else max(floor, _UNVERIFIED_RIVAL_FLOOR)
        found = sorted(self._candidates(sentence, reading, min(floor, rival_floor)), key=lambda p: -p.probability)
        groups = []
        for first in without_overlaps((p for p in found if p.probability >= floor and admit(p)), self.MAX_CHANGES):
            rivals = {
                other.new: replace(other, is_rival=True)
                for other in found
                if (other.first, other.stop) == (first.first, first.stop)
                and other.new != first.new
                and other.probability >= rival_floor
                and (other.kind == "drop") == (first.kind == "drop")
                and admit(other)
            }
            groups.append([first, *list(rivals.values())[:_MAX_RIVALS]])
        return groups

    def moves(self, sentence: Sentence, reading: Reading, floor: float) -> Iterator[Proposal]:
        for site in find_sites(sentence, self._verbs) if self._rewrites else ():
            move, probability = best_rewrite(site, *reading.pointing)
            if move and probability >= floor:
                yield Proposal.of(self._in_lower_case(sentence, move), min(probability, 0.999))

    @cached_property
    def _verbs(self) -> dict[str, Verb]:
        return read_verbs(self._lists[0])

    @cached_property
    def _common_words(self) -> frozenset[str]:
        return frozenset(self._lists[1].split())

    def _in_lower_case(self, sentence: Sentence, move: Change) -> Change:
        """The word that opened the sentence loses its capital, unless it may be a name."""
        opener = sentence.words[opening_word(sentence)]
        if opener.lower().split("-")[0].replace("’", "'").removesuffix("'s") not in self._common_words:
            return move
        return replace(move, new=tuple(word.lower() if word == opener else word for word in move.new))

    def _candidates(self, sentence: Sentence, reading: Reading, floor: float) -> Iterator[Proposal]:
        for likelihood, need, first, stop, entry in reading.likely:
            if likelihood < floor:
                return
            fillings = fill_slot(sentence, first, entry.new, reading.pointing[0]) if SLOT in entry.new else None
            reason = structural_reason(sentence.keys[first:stop], entry.new) if self._rewrites else ""
            kind = "rewrite" if reason and entry.kind in ("swap", "trim") else entry.kind
            for new, share in [(entry.new, 1.0)] if fillings is None else fillings:
                if (probability := likelihood * share) >= floor:
                    gain = max(need, probability)
                    evidence = (
                        _logit(probability),
                        log(probability / gain),
                        log((entry.accepted + 1) / (entry.refused + 1)),
                        *(float(entry.kind == name) for name in EVIDENCE[3:]),
                    )
                    yield Proposal(first, stop, new, kind, None, (), gain, probability, evidence)


def _whole_hidden_verbs(sentence: Sentence, likely: list[Likely]) -> list[Likely]:
    """An entry that would strand a noun's "in" or "of" gives its chance to the hidden verb that takes it in."""
    whole: dict[tuple[int, int], int] = {}
    for index, (_, _, first, stop, entry) in enumerate(likely):
        old = sentence.keys[first:stop]
        if old[-1] in ("in", "of") and structural_reason(old, entry.new) == "hidden verb":
            whole.setdefault((first, stop - 1), index)
    chances: defaultdict[int, float] = defaultdict(float)
    for index, (chance, _, first, stop, _) in enumerate(likely):
        chances[whole.get((first, stop), index)] += chance
    merged = [(min(chance, 0.999), *likely[index][1:]) for index, chance in chances.items()]
    return sorted(merged, key=lambda one: -one[0])


def _logit(probability: float) -> float:
    return log(probability / (1 - probability))
