"""Pass 1: the tagger's network and what it learns from."""

import random
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy, gelu

from plainer.corpora.labelled import LabelledSentence
from plainer.engines.phrase.passives import read_verbs
from plainer.engines.phrase.structures import SINGULAR, STAY, find_sites
from plainer.engines.phrase.subjects import with_slot
from plainer.engines.phrase.table import PhraseTable
from plainer.engines.phrase.tagger_input import FEATURES, NEW_PIECES, TaggerEncoder, TaggerInput
from plainer.model.pieces import Pieces
from plainer.text.changes import Phrase
from plainer.training.batching import collate
from plainer.training.phrase.replay import Replay
from plainer.training.phrase.table import table_edits
from plainer.training.phrase.word_lists import verb_table

KEEP, OTHER = 0, 1
_NO_LOSS = -100
_HIDDEN = 192
_POINTER = 32
_POINTER_WEIGHT = 4.0
_MAX_PIECES = 200


class Tagger(nn.Module):
    """Scores KEEP and OTHER at each word, and every candidate edit. With `points`, it also marks subjects and moves."""

    def __init__(self, encoder: Any, *, points: bool = False) -> None:
        super().__init__()
        width = encoder.config.hidden_size
        self.encoder = encoder
        self.word = nn.Sequential(nn.Linear(width, _HIDDEN), nn.GELU(), nn.Linear(_HIDDEN, 2))
        self.context = nn.Linear(width, 4 * 2 * _HIDDEN)
        self.phrase = nn.Sequential(nn.LayerNorm(3 * width), nn.Linear(3 * width, 2 * _HIDDEN))
        self.counts = nn.Linear(FEATURES, _HIDDEN)
        self.score = nn.Sequential(nn.Linear(2 * _HIDDEN, _HIDDEN), nn.GELU(), nn.Linear(_HIDDEN, 1))
        self.prior = nn.Linear(FEATURES, 1)
        self.pointer = nn.Linear(width, 4 * _POINTER) if points else None
        self.move = nn.Linear(width, 3) if points else None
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
    ) -> tuple[Tensor, ...]:  # [words, 2], [candidates]; with `points`, pointers [words, 4, width] and moves [words, 3]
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
        at_words = hidden[words]
        if self.pointer is None or self.move is None:
            return self.word(at_words), scores[:, 0]
        return self.word(at_words), scores[:, 0], self.pointer(at_words).reshape(-1, 4, _POINTER), self.move(at_words)


class TaggerTask:
    """One softmax a word, over KEEP, OTHER and the candidates that start there."""

    def __init__(
        self,
        network: Tagger,
        rows: Sequence[LabelledSentence],
        table: PhraseTable,
        pieces: Pieces,
        replay: Replay | None = None,
    ) -> None:
        self.network = network
        self._replay = replay or Replay()
        self._pieces = pieces
        self._encoder = TaggerEncoder(table, pieces, training=True)
        self._rows = [row for row in rows if self.length(row) <= _MAX_PIECES]

    def examples(self, rng: random.Random) -> list[LabelledSentence]:
        return self._replay.choose(self._rows, rng)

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
        subjects = []  # for each copied subject: its sentence's first word, the joint, and its first and last word
        examined = []  # each sentence whose moves are labelled, and its first word
        for row in batch:
            if (encoded := self.encode(row)) is None:
                continue
            inputs.append(encoded.arrays)
            tags = [KEEP] * len(row.sentence)
            for edit in row.edits:
                tags[edit.first : edit.stop] = [OTHER] + [_NO_LOSS] * (edit.stop - edit.first - 1)
            wanted = {}
            for edit in row.edits:
                new, copied = with_slot(row.sentence, edit)
                wanted[edit.first, edit.stop, new] = edit.kind
                if copied:
                    subjects.append((len(targets), edit.first, copied[0], copied[1] - 1))
            columns = [2] * len(tags)
            for first, stop, entry in encoded.sites:
                kind = wanted.get((first, stop, entry.new))
                if kind and (tags[first] == OTHER or kind == entry.kind != "drop"):
                    tags[first] = columns[first]
                cells.append((len(targets) + first, columns[first]))
                columns[first] += 1
            examined += [(row, len(targets))] * (row.moves is not None)
            targets += tags
        if not inputs:
            return torch.zeros((), requires_grad=True)
        outputs = self.network(**collate(inputs, device, padded={"pieces"}, positions={"words", "anchors"}))
        word_logits, scores, *pointers = (output.float() for output in outputs)
        word, column = torch.tensor(cells, device=device).T
        logits = torch.full((len(targets), int(column.max()) + 1), -1e4, device=device)
        logits[:, :2] = word_logits
        logits[word, column] = scores
        loss = cross_entropy(logits, torch.tensor(targets, device=device), ignore_index=_NO_LOSS)
        for start, joint, *ends in subjects if pointers else ():
            own = pointers[0][start : start + joint + 1]
            pointed = torch.einsum("ew,kew->ek", own[-1, :2], own[:-1, 2:])
            loss = loss + cross_entropy(pointed, torch.tensor(ends, device=device)) * _POINTER_WEIGHT / len(targets)
        for row, start in examined if pointers else ():
            own, tag_logits = (output[start : start + len(row.sentence)] for output in pointers)
            loss = loss + _move_loss(row, own, tag_logits) * _POINTER_WEIGHT / len(targets)
        return loss


def _move_loss(row: LabelledSentence, pointers: Tensor, tags: Tensor) -> Tensor:
    """At each site, the choices that `structures.best_rewrite` makes."""
    moves = {move.anchor: move for move in row.moves or ()}
    loss = tags.new_zeros(())
    for site in find_sites(row.sentence, read_verbs(verb_table())):
        move = moves.get(site.anchor)
        loss = loss - tags[site.anchor].log_softmax(0)[STAY if move is None else SINGULAR + move.plural]
        for end, (choices, word) in enumerate([(site.firsts, move.first), (site.lasts, move.last)] if move else ()):
            if word in choices:
                pointed = pointers[list(choices), 2 + end] @ pointers[site.anchor, end]
                loss = loss - pointed.log_softmax(0)[choices.index(word)]
    return loss
