"""Pass 2: the verifier's network and what it learns from."""

import random
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn.functional import cross_entropy

from plainer.corpora.labelled import VERDICTS, LabelledSentence
from plainer.engines.phrase.verifier_input import MAX_PIECES, ROLES, encode_for_verifier
from plainer.model.pieces import Pieces
from plainer.text.changes import without_overlaps
from plainer.training.batching import collate

_HIDDEN = 256
_LABELLED_SHARE = 0.7
_FAVOURED_SHARE = 0.25
_LABELLED_WEIGHT = 0.5


class Verifier(nn.Module):
    """Gives each edit in an edited sentence logits for good, neutral and wrong."""

    def __init__(self, encoder: Any) -> None:
        super().__init__()
        width = encoder.config.hidden_size
        self.encoder = encoder
        self.role = nn.Embedding(len(ROLES), width)
        nn.init.zeros_(self.role.weight)
        self.verdict = nn.Sequential(
            nn.LayerNorm(8 * width),
            nn.Linear(8 * width, _HIDDEN),
            nn.GELU(),
            nn.Linear(_HIDDEN, len(VERDICTS)),
        )

    def forward(
        self,
        pieces: Tensor,  # [sentences, pieces]
        roles: Tensor,  # [sentences, pieces]
        anchors: Tensor,  # [edits, 6]
        mask: Tensor | None = None,
    ) -> Tensor:  # [edits, 3]
        # Word embeddings are small, so the role is scaled down to move no faster than they would.
        embedded = self.encoder.get_input_embeddings()(pieces) + 0.1 * self.role(roles)
        hidden = self.encoder(inputs_embeds=embedded, attention_mask=mask).last_hidden_state.flatten(0, 1)
        read = nn.functional.embedding(anchors, hidden)
        new_times_old = read[:, :2] * read[:, 4:]
        logits: Tensor = self.verdict(torch.cat([read, new_times_old], dim=1).flatten(1))
        return logits


class VerifierExample(NamedTuple):
    arrays: dict[str, NDArray[np.generic]]
    verdicts: list[int]
    weights: list[float]


class VerifierTask:
    """Each epoch makes a sentence's judged edits and a fresh sample of its labelled ones."""

    def __init__(self, network: Verifier, rows: Sequence[LabelledSentence], pieces: Pieces) -> None:
        self.network = network
        self._pieces = pieces
        # The old words can double a sentence's length, and the new words can add as much again.
        self._rows = [
            row
            for row in rows
            if row.judged and sum(len(pieces.of(word)) for word in row.sentence.words) <= MAX_PIECES // 4
        ]

    def examples(self, rng: random.Random) -> list[VerifierExample]:
        return [self._example(row, rng) for row in self._rows]

    def length(self, example: VerifierExample) -> int:
        return int(example.arrays["pieces"].shape[1])

    def loss(self, batch: Sequence[VerifierExample], device: torch.device) -> Tensor:
        inputs = collate([e.arrays for e in batch], device, padded={"pieces", "roles"}, positions={"anchors"})
        verdicts = torch.tensor([verdict for e in batch for verdict in e.verdicts], device=device)
        weights = torch.tensor([weight for e in batch for weight in e.weights], device=device)
        losses = cross_entropy(self.network(**inputs), verdicts, reduction="none")
        return (losses * weights).sum() / weights.sum()

    def _example(self, row: LabelledSentence, rng: random.Random) -> VerifierExample:
        judged = rng.sample(row.judged, len(row.judged))
        labelled = [edit for edit in row.edits if rng.random() < _LABELLED_SHARE]
        # Now and then the editor's choice displaces a judged edit, so both are seen in the same context.
        favoured = [edit for edit in labelled if rng.random() < _FAVOURED_SHARE]
        edits = without_overlaps([*favoured, *judged, *labelled])
        return VerifierExample(
            encode_for_verifier(row.sentence, edits, self._pieces),
            [VERDICTS.index(edit.verdict) for edit in edits],
            [1.0 if edit in judged else _LABELLED_WEIGHT for edit in edits],
        )
