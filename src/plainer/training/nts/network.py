"""The LSTM encoder and decoder, with global attention and input feeding (Luong et al. 2015; NTS, section 2.1)."""

import random
from collections.abc import Sequence
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pack_padded_sequence, pad_packed_sequence, pad_sequence

from plainer.engines.nts.vocabulary import END, PADDING, START, UNKNOWN, Words
from plainer.text.tokens import Tokens
from plainer.training.nts.recipe import Model

_INITIAL_RANGE = 0.1
_Layers = list[tuple[Tensor, Tensor]]
"""Each layer's hidden and cell state, as [sentences, hidden]."""


class Seq2Seq(nn.Module):
    def __init__(self, model: Model, words: int) -> None:
        super().__init__()
        width, hidden = model.embedding, model.hidden
        self.dropout = nn.Dropout(model.dropout)
        self.source_embedding = nn.Embedding(words, width)
        self.target_embedding = self.source_embedding if model.tied_embeddings else nn.Embedding(words, width)
        self.encoder = nn.LSTM(
            width, hidden, model.layers, batch_first=True, dropout=model.dropout * (model.layers > 1)
        )
        self.decoder = nn.ModuleList(nn.LSTMCell(hidden if i else width + hidden, hidden) for i in range(model.layers))
        self.query = nn.Linear(hidden, hidden, bias=False)  # Luong's "general" score
        self.combine = nn.Linear(2 * hidden, hidden, bias=False)
        self.narrow = nn.Linear(hidden, width, bias=False) if model.tied_embeddings else nn.Identity()
        self.output = nn.Linear(width if model.tied_embeddings else hidden, words)
        if model.tied_embeddings:
            self.output.weight = self.target_embedding.weight
        self.gate = nn.Linear(hidden, 1) if model.copy_words else None
        for parameter in self.parameters():
            nn.init.uniform_(parameter, -_INITIAL_RANGE, _INITIAL_RANGE)

    def encode(self, source: Tensor, lengths: Tensor) -> tuple[Tensor, _Layers]:  # [sentences, words, hidden]
        packed = pack_padded_sequence(self.source_embedding(source), lengths, batch_first=True, enforce_sorted=False)
        memory, (hidden, cell) = self.encoder(packed)
        return pad_packed_sequence(memory, batch_first=True)[0], list(zip(hidden, cell, strict=True))

    def step(
        self,
        embedded: Tensor,  # [sentences, embedding]: the word before
        feed: Tensor,  # [sentences, hidden]: the attentional state before
        layers: _Layers,
        memory: Tensor,  # [sentences or 1, source words, hidden]
        padding: Tensor | None = None,  # [sentences, source words]
    ) -> tuple[Tensor, Tensor, _Layers]:  # the attentional state, the attention, and the layers
        below = torch.cat([embedded, feed], dim=1)
        following: _Layers = []
        for cell, state in zip(self.decoder, layers, strict=True):
            following.append(cell(self.dropout(below) if following else below, state))
            below = following[-1][0]
        scores = (memory * self.query(below)[:, None]).sum(2)
        attention = (scores if padding is None else scores.masked_fill(padding, -torch.inf)).softmax(1)
        context = (attention[:, None] @ memory)[:, 0]
        return self.dropout(self.combine(torch.cat([context, below], dim=1)).tanh()), attention, following

    def predict(self, feed: Tensor) -> tuple[Tensor, Tensor]:  # [positions, words], [positions, 1]
        """The vocabulary's logits, and the chance of taking a word from there rather than copying one."""
        gate = torch.ones_like(feed[:, :1]) if self.gate is None else self.gate(feed).sigmoid()
        return self.output(self.narrow(feed)), gate


class Example(NamedTuple):
    source: Tokens
    target: Tokens


class NtsTask:
    def __init__(self, network: Seq2Seq, examples: Sequence[Example], words: Words) -> None:
        self.network = network
        self._examples = examples
        self._words = words

    def examples(self, rng: random.Random) -> list[Example]:
        return list(self._examples)

    def length(self, example: Example) -> int:
        """By the target first, whose padding costs most."""
        return len(example.target) // 2 * 1000 + len(example.source)

    def loss(self, batch: Sequence[Example], device: torch.device) -> Tensor:
        """The negative log probability of each whole target, averaged over the batch."""

        def padded(rows: Sequence[list[int]]) -> Tensor:
            return pad_sequence([torch.tensor(row) for row in rows], batch_first=True, padding_value=PADDING).to(device)

        network, words = self.network, self._words
        source = padded([words.indexes(example.source) for example in batch])
        before = padded([[START, *words.indexes(example.target)] for example in batch])
        memory, layers = network.encode(source, torch.tensor([len(example.source) for example in batch]))
        feed, padding = torch.zeros_like(layers[0][0]), source == PADDING
        feeds, attentions = [], []
        for embedded in network.target_embedding(before).unbind(1):
            feed, attention, layers = network.step(embedded, feed, layers, memory, padding)
            feeds.append(feed)
            attentions.append(attention)

        real = before != PADDING
        logits, gate = network.predict(torch.stack(feeds, 1)[real])
        known = padded([[*words.indexes(example.target), END] for example in batch])[real]
        losses = nn.functional.cross_entropy(logits, known, reduction="none")
        if network.gate is not None:  # a pointer-generator (See et al. 2017)
            wanted = padded([[*words.extended(example.target, example.source), END] for example in batch])
            offered = padded([words.extended(example.source, example.source) for example in batch])
            copied = (torch.stack(attentions, 1) * (wanted[:, :, None] == offered[:, None])).sum(2)[real]
            generated = (-losses).exp() * ((known != UNKNOWN) | (wanted[real] == UNKNOWN))
            losses = -(gate[:, 0] * generated + (1 - gate[:, 0]) * copied + 1e-12).log()
        return losses.sum() / len(batch)
