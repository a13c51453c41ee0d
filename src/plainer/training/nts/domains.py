"""A recipe's corpora with their validation and test sets, and a model trained on each."""

import logging
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import torch

from plainer.corpora.cats.alignment import Alignment
from plainer.corpora.cats.topics import read_topics
from plainer.corpora.filters import labelled_sentences, without_test_sentences
from plainer.corpora.pairs import Pair
from plainer.engines.nts.vocabulary import Words
from plainer.errors import InputError
from plainer.evaluation.test_sets import TestSet, load_test_set
from plainer.model.folder import MANIFEST, ModelFolder
from plainer.progress import Report
from plainer.text.tokens import split_tokens
from plainer.training.corpus import with_first_references
from plainer.training.loop import fit
from plainer.training.nts.export import model_files
from plainer.training.nts.network import Example, NtsTask, Seq2Seq
from plainer.training.nts.recipe import NtsRecipe
from plainer.training.processes import rank
from plainer.training.recipe import Schedule, fingerprint
from plainer.training.tuning import validation_set

_CHECKED_SENTENCES = 50
_VALIDATION_PAIRS = 500


class Data(NamedTuple):
    pairs: list[Pair]
    valid: TestSet | None
    test: TestSet | None


@dataclass
class Domains:
    recipe: NtsRecipe
    checkpoints: Path
    report: Report
    _data: dict[str, Data] = field(default_factory=dict)

    def data(self, name: str) -> Data:
        if name not in self._data:
            self._data[name] = self._read(name)
        return self._data[name]

    def fingerprint(self, name: str) -> str:
        """Of all that the trained weights depend on."""
        shape = self.recipe.model.model_dump(exclude={"beam", "int8"})
        return fingerprint(self.recipe.seed, shape, self._schedule(name), self.data(name).pairs)

    def train(self, name: str) -> ModelFolder | None:
        """The exported model, in the first process."""
        recipe, data = self.recipe, self.data(name)
        checkpoint = self.checkpoints / f"{name}-{self.fingerprint(name)}.pt"
        path = checkpoint.with_name(checkpoint.stem + "-int8" * recipe.model.int8)
        if not (path / MANIFEST).exists():
            if not (examples := self._examples(data.pairs)):
                raise InputError(f"{name} has no pair of at most {recipe.model.max_tokens} tokens")
            words = Words.build(chain.from_iterable(examples), recipe.model.vocabulary_size)
            torch.manual_seed(recipe.seed)
            task = NtsTask(Seq2Seq(recipe.model, len(words)), examples, words)
            valid = self._examples(with_first_references(data.valid.first(_VALIDATION_PAIRS))) if data.valid else []
            schedule = self._schedule(name)
            fit(task, schedule, name=name, seed=recipe.seed, checkpoint=checkpoint, report=self.report, valid=valid)
            if not rank():
                checked = [example.source for example in examples[:_CHECKED_SENTENCES]]
                ModelFolder.create(
                    path, "nts", model_files(task.network, words, checked, int8=recipe.model.int8)
                ).save()
        if rank():
            return None
        settings = recipe.model.model_dump(include={"layers", "hidden", "beam", "max_tokens"})
        return replace(ModelFolder.open(path), settings=settings, levels=recipe.all_levels())

    def _schedule(self, name: str) -> Schedule:
        epochs = self.recipe.corpora[name].epochs
        return self.recipe.schedule.model_copy(update={"epochs": epochs} if epochs else {})

    def _examples(self, pairs: list[Pair]) -> list[Example]:
        examples = (Example(*map(split_tokens, pair)) for pair in pairs)
        return [example for example in examples if all(0 < len(s) <= self.recipe.model.max_tokens for s in example)]

    @cached_property
    def _excluded(self) -> list[TestSet]:
        return [*map(load_test_set, self.recipe.exclude), *map(labelled_sentences, self.recipe.exclude_labelled)]

    def _read(self, name: str) -> Data:
        domain = self.recipe.corpora[name]
        valid = validation_set(domain.valid_set) if domain.valid_set else None
        test = load_test_set(domain.test_set) if domain.test_set else None
        if not domain.documents:
            return Data(domain.read([*self._excluded, *filter(None, (valid, test))]), valid, test)

        def warn(message: str) -> None:
            if not rank():
                logging.getLogger("plainer").warning("plainer: warning: %r", message)

        train, *held = Alignment().run(read_topics(domain.documents, warn), warn, self.report)
        own = [replace(s.test_set, name=f"{name}-{s.name}") if s.test_set.sources else None for s in held]
        valid, test = valid or own[0], test or own[1]
        pairs = without_test_sentences(train.pairs, [*self._excluded, *filter(None, (valid, test))])
        return Data(domain.select(pairs), valid, test)
