"""Pass 1: the tagger's network and what it learns from."""

import random
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy, gelu

from plainer.corpora.labelled import LabelledSentence
from plainer.engines.phrase.table import PhraseTable
from plainer.engines.phrase.tagger_input import FEATURES, NEW_PIECES, TaggerEncoder, TaggerInput
from plainer.model.pieces import Pieces
from plainer.text.changes import Phrase
from plainer.training.batching import collate
from plainer.training.phrase.table import table_edits

KEEP, OTHER = 0, 1
_NO_LOSS = -100
_HIDDEN = 192
_MAX_PIECES = 200


class Tagger(nn.Module):
    """Scores KEEP and OTHER at each word, and every candidate edit."""

    def __init__(self, encoder: Any) -> None:
        super().__init__()
        width = encoder.config.hidden_size
        self.encoder = encoder
        self.word = nn.Sequential(nn.Linear(width, _HIDDEN), nn.GELU(), nn.Linear(_HIDDEN, 2))
        self.context = nn.Linear(width, 4 * 2 * _HIDDEN)
        self.phrase = nn.Sequential(nn.LayerNorm(3 * width), nn.Linear(3 * width, 2 * _HIDDEN))
        self.counts = nn.Linear(FEATURES, _HIDDEN)
        self.score = nn.Sequential(nn.Linear(2 * _HIDDEN, _HIDDEN), nn.GELU(), nn.Linear(_HIDDEN, 1))
        self.prior = nn.Linear(FEATURES, 1)
        with torch.no_grad():  # start from the table's own estimate: the edit's rate (feature 1, log / 3)
            self.prior.weight.zero_()[0, 1] = 3.0
            self.prior.bias.fill_(-1.0)

    def forward(
        self,
        pieces: Tensor,  # [sentences, pieces]
        words: Tensor,  # [words]: each word's first piece
        anchors: Tensor,  # [candidates, 4]: first word, last word and the two neighbours
        new_pieces: Tensor,  # [candidates, NEW_PIECES + 1]
        features: Tensor,  # [candidates, FEATURES]
        mask: Tensor | None = None,
    ) -> tuple[Tensor, Tensor]:  # [words, 2], [candidates]
        hidden = self.encoder(input_ids=pieces, attention_mask=mask).last_hidden_state.flatten(0, 1)
        by_role = self.context(hidden).reshape(-1, 2 * _HIDDEN)
        rows = anchors * 4 + torch.arange(4, device=anchors.device)
        context = nn.functional.embedding(rows, by_role).sum(1)

        embedded = self.encoder.get_input_embeddings()(new_pieces[:, :NEW_PIECES])
        count = new_pieces[:, NEW_PIECES:].float()
        last = embedded[:, -1]
        mean = (embedded.sum(1) - last * (NEW_PIECES - count)) / count
        phrase = self.phrase(torch.cat([mean, embedded[:, 0], last], dim=1))

        added = gelu(context[:, :_HIDDEN] + phrase[:, :_HIDDEN] + self.counts(features))
        multiplied = context[:, _HIDDEN:] * phrase[:, _HIDDEN:]
        scores = self.score(torch.cat([added, multiplied], dim=1)) + self.prior(features)
        return self.word(hidden[words]), scores[:, 0]


class TaggerTask:
    """One softmax a word, over KEEP, OTHER and the candidates that start there."""

    def __init__(self, network: Tagger, rows: Sequence[LabelledSentence], table: PhraseTable, pieces: Pieces) -> None:
        self.network = network
        self._pieces = pieces
        self._encoder = TaggerEncoder(table, pieces, training=True)
        self._rows = [row for row in rows if self.length(row) <= _MAX_PIECES]

    def examples(self, rng: random.Random) -> list[LabelledSentence]:
        return list(self._rows)

    def length(self, example: LabelledSentence) -> int:
        return sum(len(self._pieces.of(word)) for word in example.sentence.words)

    def encode(self, row: LabelledSentence) -> TaggerInput | None:
        """Leaves out the sentence's own edits. With them, the right answer would always be on offer."""
        own: defaultdict[str, Counter[Phrase]] = defaultdict(Counter)
        for old, edit in table_edits(row):
            own[old][edit.new] += 1
        return self._encoder.encode(row.sentence, own)

    def loss(self, batch: Sequence[LabelledSentence], device: torch.device) -> Tensor:
        inputs = []
        targets: list[int] = []
        cells = []  # each candidate's row (word) and column in the table of logits
        for row in batch:
            if (encoded := self.encode(row)) is None:
                continue
            inputs.append(encoded.arrays)
            tags = [KEEP] * len(row.sentence)
            for edit in row.edits:
                tags[edit.first : edit.stop] = [OTHER] + [_NO_LOSS] * (edit.stop - edit.first - 1)
            wanted = {(edit.first, edit.stop, edit.new): edit.kind for edit in row.edits}
            columns = [2] * len(tags)
            for first, stop, entry in encoded.sites:
                kind = wanted.get((first, stop, entry.new))
                if kind and (tags[first] == OTHER or kind == entry.kind != "drop"):
                    tags[first] = columns[first]
                cells.append((len(targets) + first, columns[first]))
                columns[first] += 1
            targets += tags
        if not inputs:
            return torch.zeros((), requires_grad=True)
        word_logits, scores = self.network(**collate(inputs, device, padded={"pieces"}, positions={"words", "anchors"}))
        word, column = torch.tensor(cells, device=device).T
        logits = torch.full((len(targets), int(column.max()) + 1), -1e4, device=device)
        logits[:, :2] = word_logits
        logits[word, column] = scores
        return cross_entropy(logits, torch.tensor(targets, device=device), ignore_index=_NO_LOSS)
