"""Propose, then verify."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from math import exp, log
from typing import ClassVar

import numpy as np

from plainer.engines.phrase.table import PhraseTable
from plainer.engines.phrase.tagger_input import KINDS, TaggerEncoder
from plainer.engines.phrase.verifier_input import encode_for_verifier
from plainer.engines.protocol import Admit
from plainer.engines.windows import Window, windows
from plainer.model.folder import ModelFolder
from plainer.model.pieces import Pieces
from plainer.model.runtime import Network
from plainer.text.changes import Change, without_overlaps
from plainer.text.words import Sentence

WINDOW_PIECES = 120
EVIDENCE = ("tagger", "share", "record", *KINDS, "verifier", "easier")
"""What the confidence is a logistic function of. See `_candidates` and `_verify`."""

_MAX_CHANGES = 16  # a window, its new words and its old words always fit the verifier's 512 pieces
_MAX_ALTERNATIVES = 3
_ALTERNATIVE_FLOOR = 0.1


@dataclass(frozen=True, slots=True)
class Proposal(Change):
    probability: float = 0.0
    """The tagger's."""
    evidence: tuple[float, ...] = ()


class PhraseEngine:
    """Its one option, `floor`, is the least tagger probability that is worth verifying."""

    search_space: ClassVar[Mapping[str, Sequence[float]]] = {"floor": (0.005, 0.01, 0.02, 0.08)}

    def __init__(self, folder: ModelFolder, device: str = "cpu") -> None:
        self._tagger = Network(folder.read("tagger.onnx"), device)
        self._verifier = Network(folder.read("verifier.onnx"), device)
        self._tagger_pieces = Pieces.parse(folder.read("tagger-tokenizer.json"))
        self._verifier_pieces = Pieces.parse(folder.read("verifier-tokenizer.json"))
        self._encoder = TaggerEncoder(PhraseTable(folder.read("phrases.tsv").decode()), self._tagger_pieces)
        self._weights = [folder.setting(name) for name in EVIDENCE]

    def propose(self, sentence: Sentence, options: Mapping[str, float], admit: Admit) -> list[Proposal]:
        lengths = [max(len(self._tagger_pieces.of(w)), len(self._verifier_pieces.of(w))) for w in sentence.words]
        return [
            proposal
            for window in windows(lengths, WINDOW_PIECES)
            for proposal in self._propose_in(sentence, window, options, admit)
        ]

    def _propose_in(
        self, sentence: Sentence, window: Window, options: Mapping[str, float], admit: Admit
    ) -> list[Proposal]:
        part = sentence.part(window.start, window.stop)
        waiting = [
            candidate
            for candidate in self._candidates(part, options.get("floor", 0.08))
            if candidate.first + window.start in window.own and admit(_moved(candidate, window.start))
        ]
        verified = self._verify(part, without_overlaps(waiting, most=_MAX_CHANGES))
        return [_moved(_with_alternatives(proposal, waiting), window.start) for proposal in verified]

    def _candidates(self, sentence: Sentence, floor: float) -> Iterator[Proposal]:
        """The tagger's edits down to the floor, likeliest first."""
        if (encoded := self._encoder.encode(sentence)) is None:
            return
        word_logits, scores = (np.exp(np.clip(out.astype(float), -30, 30)) for out in self._tagger(encoded.arrays))
        firsts = np.array([site[0] for site in encoded.sites])
        totals = word_logits.sum(1) + np.bincount(firsts, scores, len(sentence))
        needs = 1 - word_logits[:, 0] / totals  # the chance that an editor would change anything here
        probabilities = scores / totals[firsts]
        for index in np.argsort(-probabilities, kind="stable"):
            if (probability := min(float(probabilities[index]), 0.999)) < floor:
                return
            first, stop, entry = encoded.sites[index]
            need = max(float(needs[first]), probability)
            evidence = (
                log(probability / (1 - probability)),
                log(probability / need),
                log((entry.accepted + 1) / (entry.refused + 1)),
                *(float(entry.kind == kind) for kind in KINDS),
            )
            yield Proposal(first, stop, entry.new, entry.kind, gain=need, probability=probability, evidence=evidence)

    def _verify(self, sentence: Sentence, proposals: list[Proposal]) -> list[Proposal]:
        if not proposals:
            return []
        (logits,) = self._verifier(encode_for_verifier(sentence, proposals, self._verifier_pieces))
        verified = []
        for proposal, (good, neutral, wrong) in zip(proposals, logits.tolist(), strict=True):
            evidence = (*proposal.evidence, float(np.logaddexp(good, neutral)) - wrong, good - neutral)
            confidence = confidence_from(evidence, self._weights)
            gain = proposal.gain * _sigmoid(good - neutral)
            verified.append(replace(proposal, confidence=confidence, gain=gain, evidence=evidence))
        return verified


def confidence_from(evidence: Sequence[float], weights: Sequence[float]) -> float:
    return round(_sigmoid(sum(value * weight for value, weight in zip(evidence, weights, strict=True))), 4)


def _sigmoid(logit: float) -> float:
    return 1 / (1 + exp(-max(logit, -30)))


def _with_alternatives(proposal: Proposal, candidates: list[Proposal]) -> Proposal:
    others = [
        other.new
        for other in candidates
        if (other.first, other.stop, other.kind) == (proposal.first, proposal.stop, proposal.kind)
        and other.new != proposal.new
        and other.probability >= _ALTERNATIVE_FLOOR
    ]
    return replace(proposal, alternatives=tuple(others[:_MAX_ALTERNATIVES]))


def _moved(proposal: Proposal, by: int) -> Proposal:
    return replace(proposal, first=proposal.first + by, stop=proposal.stop + by) if by else proposal
