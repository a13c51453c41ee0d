"""The `tst` engine: an ensemble's mean probabilities, decoded into changes."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import ClassVar

import numpy as np

from plainer.engines.protocol import Admit, Interval
from plainer.engines.rewrites import Rewriting
from plainer.engines.tst.decoding import Decoded, Reading, Tweaks, decode
from plainer.engines.tst.members import Ensemble
from plainer.engines.windows import windows
from plainer.model.pieces import Pieces
from plainer.model.runtime import Network, softmax
from plainer.text.changes import Change
from plainer.text.tokens import Tokens
from plainer.text.words import Sentence

INCORRECT = 1
"""The detection head's class for a token that needs an edit."""

_REMEMBERED_READINGS = 10_000


class TstEngine:
    search_space: ClassVar[Mapping[str, Sequence[float]]] = {
        "keep_bias": Interval(-1.0, 0.2),
        "delete_bias": Interval(-1.0, 0.2),
        "min_edit_probability": Interval(0.0, 0.4),
        "iterations": (1, 2, 3, 4, 5),
    }

    def __init__(self, ensemble: Ensemble, device: str = "cpu", *, remember: bool = False) -> None:
        total = sum(member.weight for member in ensemble.members)
        self._vocabulary = ensemble.vocabulary
        self._members = [
            (Network(member.network, device), Pieces.parse(member.tokenizer), member.layout, member.weight / total)
            for member in ensemble.members
        ]
        self._max_tokens = min(member.layout.max_tokens for member in ensemble.members)
        self._read_window = lru_cache(_REMEMBERED_READINGS * remember)(self._run)

    def propose(self, sentence: Sentence, options: Mapping[str, float], admit: Admit) -> Sequence[Change]:
        rewriting = Rewriting(sentence)
        return rewriting.changes(*self.decode(rewriting.tokens, Tweaks.of(options)))

    def decode(self, tokens: Tokens, tweaks: Tweaks) -> Decoded:
        return decode(tokens, self.read, tweaks)

    def read(self, tokens: Tokens) -> Reading:
        """A sentence that is longer than the networks were trained on is read in overlapping windows."""
        rows, others, edit_probability = [], [], 0.0
        for start, stop, own in windows([1] * len(tokens), self._max_tokens):
            reading = self._read_window(tokens[start:stop])
            positions = slice(own.start - start + 1 if own.start else 0, own.stop - start + 1)
            rows.append(reading.probabilities[positions])
            others += reading.others[positions]
            edit_probability = max(edit_probability, reading.edit_probability)
        return Reading(np.concatenate(rows), others, edit_probability)

    def _run(self, tokens: Tokens) -> Reading:
        tags = np.zeros((len(tokens) + 1, len(self._vocabulary)), np.float32)
        edits = np.zeros(1, np.float32)
        for network, pieces, layout, weight in self._members:
            tag_logits, detection_logits = network(layout.encode(tokens, pieces))
            tags += weight * softmax(tag_logits)
            edits += weight * softmax(detection_logits)[:, INCORRECT].max()
        return Reading.of(tags, edits, self._vocabulary)
