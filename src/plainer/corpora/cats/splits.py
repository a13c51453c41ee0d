"""From aligned topics to training pairs and test sets, with no topic in two of them."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, pairwise
from pathlib import Path
from typing import NamedTuple

from plainer.corpora.cats.matching import Aligner, Link
from plainer.corpora.cats.topics import Topic, Warn
from plainer.corpora.pairs import Pair
from plainer.errors import UsageError
from plainer.evaluation.test_sets import TestSet
from plainer.files import write_lines


class Aligned(NamedTuple):
    topic: str
    neighbours: list[Link]
    """From each version to the next."""
    distant: list[Link]
    """From the original to each version after the next."""
    references: dict[str, list[str]]
    """Each sentence of the original that every later version rewrites, with those rewrites."""

    def without(self, sources: set[str]) -> "Aligned":
        return self._replace(
            neighbours=[link for link in self.neighbours if link.original not in sources],
            references={source: row for source, row in self.references.items() if source not in sources},
        )


@dataclass(frozen=True)
class Split:
    name: str
    topics: Sequence[Aligned]

    @property
    def pairs(self) -> list[Pair]:
        return [Pair(link.original, link.simple) for topic in self.topics for link in topic.neighbours]

    @property
    def test_set(self) -> TestSet:
        rows = [row for topic in self.topics for row in topic.references.items()]
        return TestSet(self.name, [source for source, _ in rows], [references for _, references in rows])

    def write(self, folder: Path) -> None:
        links = [(topic.topic, link) for topic in self.topics for link in topic.neighbours]
        rows = [f"{link.original}\t{link.simple}\t{link.score:.3f}\t{topic}" for topic, link in links]
        files = {".tsv": ["source\ttarget\tscore\ttopic", *rows]}
        if self.name != "train":
            test = self.test_set
            files |= {".source.txt": list(test.sources), ".references.tsv": list(map("\t".join, test.references))}
        for ending, lines in files.items():
            write_lines(folder / f"{self.name}{ending}", lines)


def align_topic(topic: Topic, aligner: Aligner, warn: Warn) -> Aligned:
    original, *later = topic.versions
    steps = [aligner.align(*versions) for versions in pairwise(topic.versions)]
    for number, (links, simple) in enumerate(zip(steps, later, strict=True), 1):
        if 5 * len(links) < (len(simple) if aligner.unit == "paragraph" else sum(map(len, simple))):
            warn(f"{topic.name}: versions {number} and {number + 1} have little in common: are they the same document?")
    from_original = [steps[0], *(aligner.align(original, version) for version in later[1:])]
    levels = [{link.place: link for link in links} for links in from_original]
    references = {
        link.original: [level[index].simple for level in levels]
        for index, link in levels[0].items()
        if all(index in level for level in levels)
    }
    return Aligned(topic.name, list(chain(*steps)), list(chain(*from_original[1:])), references)


def distinct(topics: Sequence[Topic], warn: Warn) -> Iterator[Topic]:
    """One document under two names would otherwise end up in two splits."""
    seen: dict[tuple[str, ...], str] = {}
    for topic in topics:
        if (first := seen.setdefault(tuple(chain(*topic.versions[0])), topic.name)) == topic.name:
            yield topic
        else:
            warn(f"skipped {topic.name}: its original is the same as that of {first}")


def split_topics(topics: Sequence[Aligned], valid: float, test: float, seed: int) -> list[Split]:
    """A share above 0 gets at least one topic, as long as one is left to train on."""
    if valid + test >= 1:
        raise UsageError("the shares for validation and testing leave nothing to train on")
    rest = random.Random(seed).sample(topics, len(topics))
    held = []
    for name, share in (("valid", valid), ("test", test)):
        count = min(max(round(share * len(topics)), share > 0), len(rest) - 1)
        held.append(Split(name, rest[:count]))
        rest = rest[count:]
    splits = [Split("train", rest)]
    for split in held:  # letters made from one template share sentences, which must not count as held out
        seen = {pair.source for earlier in splits for pair in earlier.pairs}
        splits.append(Split(split.name, [topic.without(seen) for topic in split.topics]))
    return splits
