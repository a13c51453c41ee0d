"""Pass 2: the verifier's network and what it learns from."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn.functional import cross_entropy

from plainer.corpora.labelled import VERDICTS, Label, LabelledSentence
from plainer.engines.phrase.verifier_input import MAX_PIECES, ROLES, encode_with_alternatives
from plainer.model.pieces import Pieces
from plainer.text.changes import without_overlaps
from plainer.training.batching import collate
from plainer.training.phrase.replay import Replay

_HIDDEN = 256
_LABELLED_SHARE = 0.7
_FAVOURED_SHARE = 0.25
_LABELLED_WEIGHT = 0.5
_MAX_ALTERNATIVES = 3
_UNSEEN = -1e4


class Verifier(nn.Module):
    """Gives each edit in an edited sentence logits for good, neutral and wrong."""

    def __init__(self, encoder: Any) -> None:
        super().__init__()
        width = encoder.config.hidden_size
        self.encoder = encoder
        self.role = nn.Embedding(len(ROLES), width)
        nn.init.zeros_(self.role.weight)
        self.alternative = nn.Parameter(torch.zeros(width))
        self.verdict = nn.Sequential(
            nn.LayerNorm(8 * width),
            nn.Linear(8 * width, _HIDDEN),
            nn.GELU(),
            nn.Linear(_HIDDEN, len(VERDICTS)),
        )
        # RoBERTa counts positions from one after its padding piece.
        self._first_place = getattr(encoder.embeddings, "padding_idx", -1) + 1

    def forward(
        self,
        pieces: Tensor,  # [sentences, pieces]
        roles: Tensor,  # [sentences, pieces]
        anchors: Tensor,  # [edits, 6]
        mask: Tensor | None = None,
        places: Tensor | None = None,  # these three are [sentences, pieces]: see encode_with_alternatives
        groups: Tensor | None = None,
        hides: Tensor | None = None,
    ) -> Tensor:  # [edits, 3]
        marks = self.role(roles)
        if places is not None and groups is not None and hides is not None:
            marks = marks + (groups < 0)[..., None] * self.alternative
            places = places + self._first_place
            seen = groups[:, None, :]
            visible = ((seen >= 0) | (seen == groups[..., None])) & (seen != hides[..., None])
            mask = torch.where(visible if mask is None else visible & mask[:, None, :].bool(), 0.0, _UNSEEN)[:, None]
        # Word embeddings are small, so the marks are scaled down to move no faster than they would.
        embedded = self.encoder.get_input_embeddings()(pieces) + 0.1 * marks
        hidden = self.encoder(inputs_embeds=embedded, attention_mask=mask, position_ids=places).last_hidden_state
        read = nn.functional.embedding(anchors, hidden.flatten(0, 1))
        new_times_old = read[:, :2] * read[:, 4:]
        logits: Tensor = self.verdict(torch.cat([read, new_times_old], dim=1).flatten(1))
        return logits

    def read(self, inputs: Sequence[dict[str, NDArray[np.generic]]], device: torch.device) -> Tensor:
        """The logits for several sentences' edits, in order."""
        logits: Tensor = self(**collate(inputs, device, padded=set(inputs[0]) - {"anchors"}, positions={"anchors"}))
        return logits.float()


class VerifierExample(NamedTuple):
    arrays: dict[str, NDArray[np.generic]]
    verdicts: list[Sequence[float]]
    """For each edit, the chance of each verdict."""
    weights: list[float]


class VerifierTask:
    """Each epoch makes a sentence's judged edits and a fresh sample of its labelled ones."""

    def __init__(
        self,
        network: Verifier,
        rows: Sequence[LabelledSentence],
        pieces: Pieces,
        replay: Replay | None = None,
        *,
        only_local: bool = False,
    ) -> None:
        self._only_local = only_local
        self.network = network
        self._pieces = pieces
        self._rows = [row for row in rows if row.judged and fits(row, pieces)]
        self._replay = replay or Replay()

    def examples(self, rng: random.Random) -> list[VerifierExample]:
        rows = self._replay.choose(self._rows, rng)
        return [self._example(part, rng) for row in rows for part in _passes(row, self._only_local)]

    def length(self, example: VerifierExample) -> int:
        return int(example.arrays["pieces"].shape[1])

    def loss(self, batch: Sequence[VerifierExample], device: torch.device) -> Tensor:
        verdicts = torch.tensor([verdict for e in batch for verdict in e.verdicts], device=device)
        weights = torch.tensor([weight for e in batch for weight in e.weights], device=device)
        losses = cross_entropy(self.network.read([e.arrays for e in batch], device), verdicts, reduction="none")
        return (losses * weights).sum() / weights.sum()

    def _example(self, row: LabelledSentence, rng: random.Random) -> VerifierExample:
        judged = rng.sample(row.judged, len(row.judged))
        labelled = [edit for edit in row.edits if rng.random() < _LABELLED_SHARE]
        # Now and then the editor's choice displaces a judged edit, so both are seen in the same context.
        favoured = [edit for edit in labelled if rng.random() < _FAVOURED_SHARE]
        made = without_overlaps([*favoured, *judged, *labelled])
        rivals = [_rivals(edit, [*labelled, *judged]) for edit in made]
        changes = [replace(e, alternatives=tuple(r.new for r in rest)) for e, rest in zip(made, rivals, strict=True)]
        edits = [*made, *(rival for rest in rivals for rival in rest)]
        return VerifierExample(
            encode_with_alternatives(row.sentence, changes, self._pieces),
            [edit.chances or [float(verdict == edit.verdict) for verdict in VERDICTS] for edit in edits],
            [1.0 if edit in judged else _LABELLED_WEIGHT for edit in edits],
        )


def fits(row: LabelledSentence, pieces: Pieces) -> bool:
    """The old words can double a sentence's length, and the new words can add as much again."""
    return sum(len(pieces.of(word)) for word in row.sentence.words) <= MAX_PIECES // 4


def _passes(row: LabelledSentence, only_local: bool) -> Iterator[LabelledSentence]:
    """As the engine reads a sentence: its local edits together, its explanations together, and each move alone."""
    local = [edit for edit in row.judged if edit.kind not in ("rewrite", "explain")]
    explained = [edit for edit in row.judged if edit.kind == "explain"]
    if local:
        yield replace(row, judged=local)
    if only_local:
        return
    for alone in filter(None, [explained, *([edit] for edit in row.judged if edit.kind == "rewrite")]):
        yield replace(row, edits=[], judged=alone)


def _rivals(edit: Label, others: Sequence[Label]) -> list[Label]:
    """Other replacements for the same words."""
    by_new = {o.new: o for o in others if (o.first, o.stop) == (edit.first, edit.stop) and o.new != edit.new}
    return list(by_new.values())[-_MAX_ALTERNATIVES:]
