"""The three ways in which CATS compares two runs of text."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from math import hypot, log
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

Scores = NDArray[np.float64]
Vectors = Mapping[str, NDArray[np.float32]]

_WORD = re.compile(r"\b[a-z]{2,}\b")


class Similarity(Protocol):
    def against(self, originals: Sequence[str]) -> Callable[[str], Scores]:
        """A function from a text to its similarity with each of the originals. Equal texts score 1."""


def words_of(text: str) -> list[str]:
    """The words that are looked up among the vectors."""
    return _WORD.findall(text.lower())


class Trigrams:
    """C3G: the cosine of character trigrams, weighted by their rarity among all the collection's sentences."""

    def __init__(self, sentences: Sequence[str]) -> None:
        self._total = len(sentences)
        self._frequencies = Counter(gram for sentence in sentences for gram in set(_trigrams(sentence)))

    def against(self, originals: Sequence[str]) -> Callable[[str], Scores]:
        lists: defaultdict[str, list[tuple[int, float]]] = defaultdict(list)
        for index, original in enumerate(originals):
            for gram, weight in self._weights(original).items():
                lists[gram].append((index, weight))
        postings = {gram: np.array(entries) for gram, entries in lists.items()}

        def scores(text: str) -> Scores:
            shared = [(postings[gram], weight) for gram, weight in self._weights(text).items() if gram in postings]
            if not shared:
                return np.zeros(len(originals))
            entries, weights = zip(*shared, strict=True)
            indexes, values = np.concatenate(entries).T
            products = values * np.repeat(weights, list(map(len, entries)))
            return np.bincount(indexes.astype(int), products, len(originals)).astype(float)

        return scores

    def _weights(self, text: str) -> dict[str, float]:
        weights = {
            gram: (1 + log(count)) * log(1 + self._total / self._frequencies.get(gram, 1))
            for gram, count in Counter(_trigrams(text)).items()
        }
        length = hypot(*weights.values())
        return {gram: weight / length for gram, weight in weights.items()}


class MeanVectors:
    """WAVG: the cosine of the means of the word vectors."""

    def __init__(self, vectors: Vectors) -> None:
        self._vectors = vectors
        self._nothing = np.zeros_like(next(iter(vectors.values())))

    def against(self, originals: Sequence[str]) -> Callable[[str], Scores]:
        means = np.array([self._mean(original) for original in originals])
        return lambda text: (means @ self._mean(text)).astype(float)

    def _mean(self, text: str) -> NDArray[np.float32]:
        return _unit(sum((self._vectors.get(word, self._nothing) for word in words_of(text)), self._nothing))


class WordLinks:
    """CWASA: the mean cosine of the links from each word to its closest on the other side. A link counts once."""

    def __init__(self, vectors: Vectors) -> None:
        self._vectors = {word: _unit(vector) for word, vector in vectors.items()}

    def against(self, originals: Sequence[str]) -> Callable[[str], Scores]:
        matrices = [self._matrix(original) for original in originals]

        def scores(text: str) -> Scores:
            own = self._matrix(text)
            return np.array([_mean_link(own @ other.T) if len(own) and len(other) else 0.0 for other in matrices])

        return scores

    def _matrix(self, text: str) -> NDArray[np.float32]:
        return np.array([self._vectors[word] for word in words_of(text) if word in self._vectors])


def _mean_link(cosines: NDArray[np.float32]) -> float:
    forward, backward = cosines.argmax(1), cosines.argmax(0)
    is_new = forward[backward] != np.arange(len(backward))
    return float(cosines.max(1).sum() + cosines.max(0)[is_new].sum()) / (len(forward) + int(is_new.sum()))


def _trigrams(text: str) -> Iterable[str]:
    return (text[start : start + 3] for start in range(max(len(text) - 2, 1)))


def _unit(vector: NDArray[np.float32]) -> NDArray[np.float32]:
    return vector / (float(np.linalg.norm(vector)) or 1.0)
