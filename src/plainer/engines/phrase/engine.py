"""Propose, then verify."""

from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import lru_cache
from math import exp
from typing import ClassVar

import numpy as np

from plainer.engines.phrase.proposals import EVIDENCE, FIRST_EVIDENCE, Proposal, Proposer, Reading
from plainer.engines.phrase.verifier_input import encode_for_verifier, encode_with_alternatives, trimmed
from plainer.engines.protocol import Admit
from plainer.engines.windows import Window, windows
from plainer.model.folder import ModelFolder
from plainer.model.pieces import Pieces
from plainer.model.runtime import Network
from plainer.text.changes import Change
from plainer.text.words import Sentence

__all__ = ["EVIDENCE", "WINDOW_PIECES", "PhraseEngine", "Proposal", "confidence_from"]

WINDOW_PIECES = 120

_LEAST_FOR_ALTERNATIVE = 0.7
_REMEMBERED = 1024


class PhraseEngine:
    """Its one option, `floor`, is the least tagger probability that is worth verifying."""

    search_space: ClassVar[Mapping[str, Sequence[float]]] = {"floor": (0.005, 0.01, 0.02, 0.08)}

    def __init__(self, folder: ModelFolder, device: str = "cpu") -> None:
        with ThreadPoolExecutor(1) as pool:
            verifier = pool.submit(lambda: Network(folder.read("verifier.onnx"), device))
            self._proposer = Proposer(folder, device)
        self._verifier = verifier.result()
        self._pieces = Pieces.parse(folder.read("verifier-tokenizer.json"))
        # A verifier of format version 1 has learnt neither alternatives nor explanations.
        self._is_first_format = "places" not in self._verifier.inputs
        known = FIRST_EVIDENCE if self._is_first_format else EVIDENCE
        self._weights = [folder.setting(name) if name in known else 0.0 for name in EVIDENCE]
        self._read = lru_cache(_REMEMBERED)(self._proposer.read)
        self._logits = lru_cache(_REMEMBERED)(self._run_verifier)

    def propose(self, sentence: Sentence, options: Mapping[str, float], admit: Admit) -> list[Proposal]:
        return [
            proposal
            for window in self._windows(sentence)
            for proposal in self._propose_in(sentence, window, options.get("floor", 0.08), admit)
        ]

    def confirm(self, sentence: Sentence, explanations: Sequence[Change]) -> list[Proposal] | None:
        """The explanations, each with the chance that it fits its term here. None if this model cannot tell."""
        if self._is_first_format:
            return None
        confirmed = []
        for window in self._windows(sentence):
            own = [Proposal.of(e) for e in explanations if e.first in window.own and e.stop <= window.stop]
            for start in range(0, len(own), Proposer.MAX_CHANGES):
                groups = [[proposal.moved(-window.start)] for proposal in own[start : start + Proposer.MAX_CHANGES]]
                verified = self._verify(sentence.part(window.start, window.stop), groups)
                confirmed += [proposal.moved(window.start) for proposal in verified]
        return confirmed

    def _windows(self, sentence: Sentence) -> list[Window]:
        lengths = [max(len(self._proposer.pieces.of(word)), len(self._pieces.of(word))) for word in sentence.words]
        return list(windows(lengths, WINDOW_PIECES))

    def _propose_in(self, sentence: Sentence, window: Window, floor: float, admit: Admit) -> list[Proposal]:
        def admit_here(proposal: Proposal) -> bool:
            return proposal.first + window.start in window.own and admit(proposal.moved(window.start))

        part = sentence.part(window.start, window.stop)
        reading: Reading | None = self._read(part)
        if reading is None:
            return []
        verified = self._verify(part, self._proposer.groups(part, reading, floor, admit_here))
        if len(part) == len(sentence):
            for move in filter(admit, self._proposer.moves(sentence, reading, floor)):
                verified += self._verify(sentence, [[move]])
        return [proposal.moved(window.start) for proposal in verified]

    def _verify(self, sentence: Sentence, groups: Sequence[Sequence[Proposal]]) -> list[Proposal]:
        """Each group is a proposal and its rivals for the same words."""
        if not groups:
            return []
        made = tuple(trimmed(sentence, first, [rival.new for rival in rivals]) for first, *rivals in groups)
        logits = self._logits(sentence, made)
        of_rivals = iter(logits[len(groups) :])
        verified = []
        for (first, *rivals), own in zip(groups, logits, strict=False):
            group = [self._judged(first, own)]
            if self._is_first_format:
                verified.append(replace(group[0], alternatives=tuple(rival.new for rival in rivals)))
                continue
            group += [self._judged(rival, next(of_rivals)) for rival in rivals]
            fitting = [other.new for other in group if (other.confidence or 0) >= _LEAST_FOR_ALTERNATIVE]
            verified += [replace(p, alternatives=tuple(new for new in fitting if new != p.new)) for p in group]
        return verified

    def _run_verifier(self, sentence: Sentence, changes: Sequence[Change]) -> list[list[float]]:
        encode = encode_for_verifier if self._is_first_format else encode_with_alternatives
        logits: list[list[float]] = self._verifier(encode(sentence, changes, self._pieces))[0].tolist()
        return logits

    def _judged(self, proposal: Proposal, logits: Sequence[float]) -> Proposal:
        good, neutral, wrong = logits
        evidence = proposal.with_verdict(float(np.logaddexp(good, neutral)) - wrong, good - neutral)
        gain = proposal.gain * _sigmoid(good - neutral)
        return replace(proposal, confidence=confidence_from(evidence, self._weights), gain=gain, evidence=evidence)


def confidence_from(evidence: Sequence[float], weights: Sequence[float]) -> float:
    return round(_sigmoid(sum(value * weight for value, weight in zip(evidence, weights, strict=True))), 4)


def _sigmoid(logit: float) -> float:
    return 1 / (1 + exp(-max(logit, -30)))
