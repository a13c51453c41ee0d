"""The whole words that a model knows, on both sides."""

from collections import Counter
from collections.abc import Iterable, Sequence

from plainer.text.tokens import Tokens

PADDING, UNKNOWN, START, END = range(4)
_SPECIAL = ("<pad>", "<unk>", "<s>", "</s>")  # no token looks like these: "<" is a token of its own


class Words:
    def __init__(self, words: Iterable[str]) -> None:
        self.words = tuple(words)
        self._indexes = {word: index for index, word in enumerate(self.words)}

    @classmethod
    def build(cls, sentences: Iterable[Tokens], size: int) -> "Words":
        counts = Counter(token for sentence in sentences for token in sentence)
        return cls([*_SPECIAL, *sorted(counts, key=lambda word: (-counts[word], word))[:size]])

    def __len__(self) -> int:
        return len(self.words)

    def indexes(self, tokens: Sequence[str]) -> list[int]:
        return [self._indexes.get(token, UNKNOWN) for token in tokens]

    def extended(self, tokens: Sequence[str], source: Sequence[str]) -> list[int]:
        """For copying: an unknown word of the source gets an index past the vocabulary, by its first position."""
        own = {word: len(self) + position for position, word in reversed(list(enumerate(source)))}
        return [self._indexes.get(token, own.get(token, UNKNOWN)) for token in tokens]
