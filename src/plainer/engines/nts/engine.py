"""The `nts` engine: beam search, and the chosen hypothesis diffed into changes."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import ClassVar, NamedTuple

import numpy as np
from numpy.typing import NDArray

from plainer.engines.nts.beam import Path, State, Step, beam_search
from plainer.engines.nts.vocabulary import END, PADDING, START, UNKNOWN, Words
from plainer.engines.protocol import Admit
from plainer.engines.rewrites import Rewriting
from plainer.errors import ModelError
from plainer.model.folder import ModelFolder
from plainer.model.runtime import Network, softmax
from plainer.text.changes import Change
from plainer.text.tokens import Tokens
from plainer.text.words import Sentence

ENCODER, DECODER, WORDS = "encoder.onnx", "decoder.onnx", "words.txt"
HYPOTHESES = 4

_REMEMBERED_SENTENCES = 5000


class Hypothesis(NamedTuple):
    tokens: Tokens
    score: float
    """The log of its probability."""


class NtsEngine:
    """Its one option, `hypothesis`, is the rank of the hypothesis to use, from 1."""

    search_space: ClassVar[Mapping[str, Sequence[float]]] = {"hypothesis": tuple(range(1, HYPOTHESES + 1))}

    def __init__(self, folder: ModelFolder, device: str = "cpu", *, remember: bool = False) -> None:
        self._encoder, self._decoder = (Network(folder.read(name), device) for name in (ENCODER, DECODER))
        self._words = Words(folder.read(WORDS).decode().split())
        self._shape = (1, int(folder.setting("layers")), int(folder.setting("hidden")))
        self._beam, self._max_tokens = int(folder.setting("beam")), int(folder.setting("max_tokens"))
        self.hypotheses = lru_cache(_REMEMBERED_SENTENCES * remember)(self._search)

    def propose(self, sentence: Sentence, options: Mapping[str, float], admit: Admit) -> Sequence[Change]:
        if (rank := options.get("hypothesis", 1)) not in self.search_space["hypothesis"]:
            raise ModelError(f"the level's hypothesis must be from 1 to {HYPOTHESES}, not {rank}")
        rewriting = Rewriting(sentence)
        return rewriting.changes(rewriting.slots(self.output(rewriting.tokens, int(rank))))

    def output(self, source: Tokens, rank: int) -> Tokens:
        """The last hypothesis if there are fewer than `rank`, and the source if there is none."""
        found = self.hypotheses(source)[:rank]
        return found[-1].tokens if found else source

    def longest_output(self, source: Tokens) -> int:
        return len(source) * 3 // 2 + 5

    def _search(self, source: Tokens) -> list[Hypothesis]:
        """None for a sentence longer than the model was trained on, which it would cut short."""
        if not 0 < len(source) <= self._max_tokens:
            return []
        memory, state = self._encode(source)
        copied = np.array(self._words.extended(source, source))

        def step(words: NDArray[np.int64], state: State) -> Step:
            known = np.where(words < len(self._words), words, UNKNOWN).astype(np.int64)
            inputs = dict(zip(("hidden", "cell", "feed"), state, strict=True))
            logits, attention, gate, *state = self._decoder({"words": known, "memory": memory, **inputs})
            probabilities = np.pad(gate * softmax(logits), ((0, 0), (0, len(source))))
            np.add.at(probabilities.T, copied, ((1 - gate) * attention).T)
            probabilities[:, [PADDING, START]] = 0
            with np.errstate(divide="ignore"):
                return Step(np.log(probabilities), attention.argmax(1), state)

        def tokens_of(path: Path) -> Tokens:
            known = self._words.words
            return tuple(
                source[position] if word == UNKNOWN else known[word] if word < len(known) else source[word - len(known)]
                for word, position in zip(path.words, path.attended, strict=True)
            )

        longest = self.longest_output(source)
        paths = beam_search(
            step, state, start=START, end=END, beam=self._beam, best=HYPOTHESES, max_length=longest, identity=tokens_of
        )
        return [Hypothesis(tokens_of(path), path.score) for path in paths]

    def _encode(self, source: Tokens) -> tuple[NDArray[np.float32], State]:
        hidden = cell = np.zeros(self._shape, np.float32)
        memory = []
        for word in self._words.indexes(source):
            hidden, cell = self._encoder({"word": np.array([word], np.int64), "hidden": hidden, "cell": cell})
            memory.append(hidden[0, -1])
        return np.array(memory), [hidden, cell, np.zeros_like(hidden[:, -1])]
