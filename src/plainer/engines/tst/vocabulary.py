"""The tags that a model can predict, and GECToR's labels.txt."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from plainer.engines.tst.tags import DELETE, GENERAL, KEEP, PADDING, UNKNOWN, Tag, Tagged
from plainer.errors import InputError, UsageError
from plainer.files import StrPath, read_lines

DEFAULT_SIZE = 5000


class Vocabulary:
    def __init__(self, tags: Iterable[Tag]) -> None:
        self.tags = tuple(tags)
        self._indexes = {tag: index for index, tag in enumerate(self.tags)}

    @classmethod
    def build(cls, counts: Counter[Tag], size: int = DEFAULT_SIZE) -> "Vocabulary":
        """The general tags and the commonest others, `size` in all, by frequency; then UNKNOWN and PADDING."""
        if size < len(GENERAL):
            raise UsageError(f"a vocabulary needs at least {len(GENERAL)} tags, not {size}")

        def rank(tag: Tag) -> tuple[int, Tag]:
            return -counts[tag], tag

        with_words = sorted((tag for tag in counts if tag.word), key=rank)[: size - len(GENERAL)]
        return cls([KEEP, DELETE, *sorted([*GENERAL[2:], *with_words], key=rank), UNKNOWN, PADDING])

    @classmethod
    def parse(cls, lines: Iterable[str], name: StrPath) -> "Vocabulary":
        names = [line for line in lines if line]
        for line, count in Counter(names).items():
            if not line.startswith(("$", "@@")) or len(line.split()) > 1:
                raise InputError(f"{name}: {line[:40]!r} is not a tag, such as $KEEP or $APPEND_the")
            if count > 1:
                raise InputError(f"{name} lists {line} twice")
        if missing := [str(tag) for tag in (KEEP, DELETE, UNKNOWN) if str(tag) not in names]:
            raise InputError(f"{name} lacks {' and '.join(missing)}")
        return cls(map(Tag.parse, names))

    @classmethod
    def read(cls, path: StrPath) -> "Vocabulary":
        return cls.parse(read_lines(path), path)

    @property
    def text(self) -> str:
        return "".join(f"{tag}\n" for tag in self.tags)

    def __len__(self) -> int:
        return len(self.tags)

    def index(self, tag: Tag) -> int:
        return self._indexes.get(tag, self._indexes[UNKNOWN])


class Overlap(NamedTuple):
    shared: int
    of_first: float
    of_second: float
    """The share of each vocabulary's tags that the other has too."""


def count_tags(sentences: Iterable[Tagged]) -> Counter[Tag]:
    return Counter(tag for sentence in sentences for tags in sentence.tags for tag in tags)


def overlap(first: Vocabulary, second: Vocabulary) -> Overlap:
    one, other = (set(vocabulary.tags) - {UNKNOWN, PADDING} for vocabulary in (first, second))
    return Overlap(len(one & other), len(one & other) / len(one), len(one & other) / len(other))


def coverage(vocabulary: Vocabulary, counts: Counter[Tag]) -> float:
    """The share of a corpus's edits that the vocabulary can express."""
    edits = counts.total() - counts[KEEP]
    return sum(counts[tag] for tag in vocabulary.tags if tag != KEEP) / edits if edits else 1.0


def check_same_tags(vocabularies: Sequence[tuple[str, Vocabulary]]) -> None:
    """The members of an ensemble, each with its name."""
    for name, vocabulary in vocabularies[1:]:
        if vocabulary.tags != vocabularies[0][1].tags:
            raise UsageError(f"{vocabularies[0][0]} and {name} have different tags, so they cannot form an ensemble")
