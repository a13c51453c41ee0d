"""A recipe's corpus of sentence pairs: where they come from, and which of them are kept."""

from collections.abc import Iterable, Sequence
from typing import Self

from pydantic import Field, model_validator

from plainer.corpora.filters import filter_brackets, sample, without_test_sentences
from plainer.corpora.pairs import Pair, read_pairs
from plainer.evaluation.test_sets import TestSet, load_test_set
from plainer.training.recipe import File, Section


class Corpus(Section):
    file: File | None = None
    target: File | None = None
    columns: list[str] = []
    strip_prefix: str = ""
    valid_set: str | None = None
    sample: int | None = Field(default=None, ge=1)
    filter_brackets: bool = False

    def origins(self) -> dict[str, object]:
        return {"file": self.file, "valid_set": self.valid_set}

    @model_validator(mode="after")
    def _has_one_origin(self) -> Self:
        if sum(map(bool, self.origins().values())) != 1:
            raise ValueError(f"give exactly one of {', '.join(self.origins())}")
        if self.valid_set and "test" in self.valid_set.lower():
            raise ValueError(f"{self.valid_set} is a test set")
        return self

    def read(self, excluded: Iterable[TestSet] = ()) -> list[Pair]:
        """A validation set gives each sentence with its first reference."""
        if self.file:
            pairs = read_pairs(self.file, self.target, self.columns)
            pairs = [Pair(source.removeprefix(self.strip_prefix), target) for source, target in pairs]
            return self.select(without_test_sentences(pairs, excluded))
        return self.select(with_first_references(load_test_set(self.valid_set or "")))

    def select(self, pairs: Sequence[Pair]) -> list[Pair]:
        """The sample is the same whatever the recipe's seed."""
        pairs = sample(pairs, self.sample)
        return filter_brackets(pairs) if self.filter_brackets else pairs


def with_first_references(valid: TestSet) -> list[Pair]:
    return [Pair(source, references[0]) for source, references in zip(valid.sources, valid.references, strict=True)]
