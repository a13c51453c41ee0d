"""The tagger's network (section 3.3) and what it learns from."""

import random
from collections.abc import Iterable, Sequence
from itertools import islice
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy

from plainer.engines.tst.engine import INCORRECT
from plainer.engines.tst.members import Layout, Member
from plainer.engines.tst.tags import KEEP, Example, Tagged
from plainer.engines.tst.vocabulary import Vocabulary
from plainer.model.pieces import Pieces
from plainer.text.tokens import Tokens
from plainer.training.batching import collate
from plainer.training.export import export

_VARYING = {"pieces": {1: "pieces"}, "words": {0: "words"}}


class TstNetwork(nn.Module):
    def __init__(self, encoder: Any, tags: int, detection_classes: int = 2) -> None:
        super().__init__()
        self.encoder = encoder
        self.tags = nn.Linear(encoder.config.hidden_size, tags)
        self.detection = nn.Linear(encoder.config.hidden_size, detection_classes)

    def forward(
        self,
        pieces: Tensor,  # [sentences, pieces]
        words: Tensor,  # [positions]: the first piece of $START and of each token
        mask: Tensor | None = None,
    ) -> tuple[Tensor, Tensor]:  # [positions, tags], [positions, detection classes]
        hidden = self.encoder(input_ids=pieces, attention_mask=mask).last_hidden_state.flatten(0, 1)[words]
        return self.tags(hidden), self.detection(hidden)


class TstTask:
    def __init__(
        self, network: TstNetwork, examples: Sequence[Example], vocabulary: Vocabulary, pieces: Pieces, layout: Layout
    ) -> None:
        self.network = network
        self._examples = examples
        self._vocabulary = vocabulary
        self._pieces = pieces
        self._layout = layout

    def examples(self, rng: random.Random) -> list[Example]:
        return list(self._examples)

    def length(self, example: Example) -> int:
        return sum(len(self._pieces.of(token)) for token in example.tokens[: self._layout.max_tokens])

    def loss(self, batch: Sequence[Example], device: torch.device) -> Tensor:
        """Both heads' cross-entropy, averaged over each sentence and then over the batch."""
        most = self._layout.max_tokens
        inputs = [self._layout.encode(example.tokens[:most], self._pieces) for example in batch]
        rows = [example.tags[: most + 1] for example in batch]
        tags = torch.tensor([self._vocabulary.index(tag) for row in rows for tag in row], device=device)
        weights = torch.tensor([1 / len(row) / len(rows) for row in rows for _ in row], device=device)
        edits = torch.where(tags == self._vocabulary.index(KEEP), 1 - INCORRECT, INCORRECT)
        tag_logits, edit_logits = self.network(**collate(inputs, device, padded={"pieces"}, positions={"words"}))
        losses = cross_entropy(tag_logits, tags, reduction="none") + cross_entropy(edit_logits, edits, reduction="none")
        return losses @ weights


def unroll(sentences: Iterable[Tagged], max_passes: int, unchanged: float, seed: int) -> list[Example]:
    """An example for each pass, and for a share of the sentences that need none."""
    rng = random.Random(seed)
    examples = []
    for sentence in sentences:
        passes = list(islice(sentence.passes(), max_passes))
        if not passes and rng.random() < unchanged:
            passes = [Example(sentence.tokens, (KEEP,) * len(sentence.tags))]
        examples += passes
    return examples


def exported(network: TstNetwork, pieces: Pieces, layout: Layout, checked: Iterable[Tokens], *, int8: bool) -> Member:
    """The network in ONNX, which must agree with PyTorch on the `checked` sentences."""
    samples = [layout.encode(tokens[: layout.max_tokens], pieces) for tokens in checked]
    weights, _ = export(network, samples, _VARYING, "tagger", int8=int8)
    return Member(weights, pieces.tokenizer.to_str().encode(), layout)
