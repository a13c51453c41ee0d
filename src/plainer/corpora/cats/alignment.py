"""Aligning a whole folder."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from typing import Literal

from plainer.corpora.cats.matching import Aligner, Strategy, Unit
from plainer.corpora.cats.similarity import MeanVectors, Similarity, Trigrams, Vectors, WordLinks, words_of
from plainer.corpora.cats.splits import Split, align_topic, distinct, split_topics
from plainer.corpora.cats.topics import Topic, Warn
from plainer.errors import InputError, UsageError
from plainer.progress import Report, counting, ignore

Measure = Literal["c3g", "wavg", "cwasa"]

THRESHOLDS: dict[Measure, float] = {"c3g": 0.4, "wavg": 0.75, "cwasa": 0.6}


@dataclass(frozen=True)
class Alignment:
    similarity: Measure = "c3g"
    strategy: Strategy = "mst"
    unit: Unit = "sentence"
    threshold: float | None = None
    valid: float = 0.1
    test: float = 0.1
    seed: int = 0
    vectors: Callable[[Collection[str]], Vectors] | None = None
    """Looks up the words of the documents."""

    def run(self, topics: Sequence[Topic], warn: Warn, report: Report = ignore) -> list[Split]:
        """The training, validation and test splits."""
        topics = list(distinct(topics, warn))
        threshold = THRESHOLDS[self.similarity] if self.threshold is None else self.threshold
        aligner = Aligner(self._measure(topics), threshold, self.strategy, self.unit)
        aligned = [align_topic(topic, aligner, warn) for topic in counting(topics, "aligning", report)]
        if not (aligned := [topic for topic in aligned if topic.neighbours]):
            raise InputError(f"no two sentences are as alike as the threshold, {threshold}")
        return split_topics(aligned, self.valid, self.test, self.seed)

    def _measure(self, topics: Sequence[Topic]) -> Similarity:
        sentences = [s for topic in topics for version in topic.versions for paragraph in version for s in paragraph]
        if self.similarity == "c3g":
            return Trigrams(sentences)
        if self.vectors is None:
            raise UsageError(f"{self.similarity} needs word vectors")
        if not (vectors := self.vectors({word for sentence in sentences for word in words_of(sentence)})):
            raise InputError("the documents have no English word to look up")
        return MeanVectors(vectors) if self.similarity == "wavg" else WordLinks(vectors)
