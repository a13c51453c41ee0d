"""Iterative tagging (section 3.2), with the inference tweaks of section 4.6."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, fields
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from plainer.engines.tst.tags import DELETE, KEEP, Tag, rewrite
from plainer.engines.tst.vocabulary import Vocabulary
from plainer.errors import ModelError
from plainer.text.tokens import Tokens

MAX_ITERATIONS = 5
MIN_TOKENS = 3


@dataclass(frozen=True)
class Tweaks:
    """The defaults are the paper's system without tweaks."""

    keep_bias: float = 0.0
    delete_bias: float = 0.0
    min_edit_probability: float = 0.0
    iterations: int = MAX_ITERATIONS

    @classmethod
    def of(cls, options: Mapping[str, float]) -> "Tweaks":
        if unknown := options.keys() - {field.name for field in fields(cls)}:
            raise ModelError(f"the level has an option that the tst engine lacks: {min(unknown)}")
        if (iterations := options.get("iterations", MAX_ITERATIONS)) not in range(1, MAX_ITERATIONS + 1):
            raise ModelError(f"the level's iterations must be from 1 to {MAX_ITERATIONS}, not {iterations}")
        return cls(**{**options, "iterations": int(iterations)})  # type: ignore[arg-type]


class Reading(NamedTuple):
    """All that decoding needs from one pass of the networks, whatever the tweaks."""

    probabilities: NDArray[np.float32]
    """[positions, 3]: of KEEP, of DELETE, and of the likeliest other tag."""
    others: list[Tag]
    edit_probability: float
    """The detection head's highest, over the sentence."""

    @classmethod
    def of(cls, tags: NDArray[np.float32], edits: NDArray[np.float32], vocabulary: Vocabulary) -> "Reading":
        """From the probabilities of every tag, and of any edit, at each position."""
        biased = [vocabulary.index(KEEP), vocabulary.index(DELETE)]
        rest = tags.copy()
        rest[:, biased] = -1
        others = [vocabulary.tags[index] for index in rest.argmax(1)]
        return cls(np.column_stack([tags[:, biased], rest.max(1)]), others, float(edits.max()))

    def choose(self, tweaks: Tweaks) -> list[tuple[Tag, float]]:
        """Each position's tag, with its probability before any bias."""
        scores = self.probabilities + np.array([tweaks.keep_bias, tweaks.delete_bias, 0])
        choices = scores.argmax(1)
        sure = np.minimum(scores.max(1), self.edit_probability) >= tweaks.min_edit_probability
        return [
            ((KEEP, DELETE, other)[choice], float(row[choice])) if choice and is_sure else (KEEP, 1.0)
            for row, other, choice, is_sure in zip(self.probabilities, self.others, choices, sure, strict=True)
        ]


class Decoded(NamedTuple):
    slots: list[Tokens]
    """What each source token became."""
    confidences: list[float]
    """For each, the probability of the least likely tag that changed it."""

    @property
    def tokens(self) -> Tokens:
        return tuple(token for slot in self.slots for token in slot)


def decode(tokens: Tokens, read: Callable[[Tokens], Reading], tweaks: Tweaks) -> Decoded:
    """Stops early at a pass that changes nothing or that brings back an earlier version."""
    decoded = Decoded([(token,) for token in tokens], [1.0] * len(tokens))
    seen = set()
    for _ in range(tweaks.iterations):
        if len(tokens) < MIN_TOKENS or tokens in seen:
            break
        seen.add(tokens)
        tags, probabilities = zip(*read(tokens).choose(tweaks), strict=True)
        owners = [index for index, slot in enumerate(decoded.slots) for _ in slot]
        slots: list[Tokens] = [()] * len(decoded.slots)
        befores = [(), *((token,) for token in tokens)]
        for owner, before, after, probability in zip(
            [owners[0], *owners], befores, rewrite(tokens, tags), probabilities, strict=True
        ):
            slots[owner] += after
            if after != before:
                decoded.confidences[owner] = min(decoded.confidences[owner], probability)
        decoded = Decoded(slots, decoded.confidences)
        tokens = decoded.tokens
    return decoded
