"""Matching each simple sentence to the original that it rewrites."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, chain
from typing import Literal, NamedTuple

from plainer.corpora.cats.similarity import Similarity
from plainer.corpora.cats.topics import Version

Strategy = Literal["mst", "mst-lis"]
Unit = Literal["sentence", "paragraph", "both"]


class Link(NamedTuple):
    place: int
    """Where the original stands among its version's sentences, or paragraphs."""
    original: str
    simple: str
    score: float


@dataclass(frozen=True)
class Aligner:
    similarity: Similarity
    threshold: float
    strategy: Strategy = "mst"
    unit: Unit = "sentence"
    """With "both", paragraphs are matched first, and then the sentences within them."""

    def align(self, original: Version, simple: Version) -> list[Link]:
        """In the original's order. A split sentence has one link, to all its parts; a deleted one has none."""
        if self.unit == "sentence":
            return list(self._links(list(chain(*original)), list(chain(*simple))))
        old, new = ([" ".join(paragraph) for paragraph in version] for version in (original, simple))
        if self.unit == "paragraph":
            return list(self._links(old, new))
        rewrites: defaultdict[int, list[str]] = defaultdict(list)
        for (index, _), paragraph in zip(self.match(old, new), simple, strict=True):
            rewrites[index] += paragraph
        starts = list(accumulate(map(len, original), initial=0))
        return [
            link._replace(place=starts[index] + link.place)
            for index in sorted(rewrites)
            for link in self._links(original[index], rewrites[index])
        ]

    def match(self, originals: Sequence[str], simples: Sequence[str]) -> list[tuple[int, float]]:
        """For each simple text, its original and their score.

        MST takes the most similar. MST-LIS keeps the longest run of those that is in order and reaches the
        threshold, and matches each other text again between its neighbours.
        """
        scores_of = self.similarity.against(originals)

        def best(text: str, first: int, last: int) -> tuple[int, float]:
            scores = scores_of(text)[first : last + 1]
            return first + int(scores.argmax()), float(scores.max())

        matches = [best(text, 0, len(originals) - 1) for text in simples]
        if self.strategy == "mst-lis":
            sure = [position for position, (_, score) in enumerate(matches) if score >= self.threshold]
            frozen = [sure[place] for place in _longest_ordered([matches[position][0] for position in sure])]
            for position in sorted(set(range(len(simples))) - set(frozen)):
                following = bisect_right(frozen, position)
                last = matches[frozen[following]][0] if following < len(frozen) else len(originals) - 1
                matches[position] = best(simples[position], matches[position - 1][0] if position else 0, last)
        return matches

    def _links(self, originals: Sequence[str], simples: Sequence[str]) -> Iterator[Link]:
        chosen: defaultdict[int, dict[int, float]] = defaultdict(dict)
        for position, (index, score) in enumerate(self.match(originals, simples)):
            chosen[index][position] = score
        for index in sorted(chosen):
            text, score = self._joined(originals[index], simples, chosen[index])
            if score >= self.threshold:
                yield Link(index, originals[index], text, score)

    def _joined(self, original: str, simples: Sequence[str], scores: dict[int, float]) -> tuple[str, float]:
        """The best match, and each neighbour that chose the same original and brings the text closer to it."""
        first = last = max(scores, key=scores.__getitem__)
        score = scores[first]
        if len(scores) > 1:
            scores_of = self.similarity.against([original])
            while spans := [(a, b) for a, b in ((first - 1, last), (first, last + 1)) if a in scores and b in scores]:
                wider, span = max((float(scores_of(" ".join(simples[a : b + 1]))[0]), (a, b)) for a, b in spans)
                if wider <= score:
                    break
                score, (first, last) = wider, span
        return " ".join(simples[first : last + 1]), score


def _longest_ordered(values: Sequence[int]) -> list[int]:
    """The positions of a longest subsequence that never falls. It may repeat a value, as a split does."""
    tails: list[int] = []
    before: list[int | None] = []
    for position, value in enumerate(values):
        length = bisect_right(tails, value, key=values.__getitem__)
        before.append(tails[length - 1] if length else None)
        tails[length : length + 1] = [position]
    run = tails[-1:]
    while run and (previous := before[run[-1]]) is not None:
        run.append(previous)
    return run[::-1]
