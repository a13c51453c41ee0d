"""Making a recipe's corpora and stages. What is finished is found again by its fingerprint."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain
from pathlib import Path

import torch

from plainer.corpora.mistakes import with_mistakes
from plainer.corpora.pairs import Pair
from plainer.engines.tst.alignment import tag_pairs
from plainer.engines.tst.members import Ensemble, Layout
from plainer.engines.tst.tags import Example
from plainer.engines.tst.vocabulary import Vocabulary, check_same_tags, count_tags
from plainer.evaluation.test_sets import TestSet, load_test_set
from plainer.model.folder import MANIFEST, ModelFolder
from plainer.model.pieces import Pieces
from plainer.progress import Progress, Report
from plainer.text.tokens import split_tokens
from plainer.training.augmentation import distiller, in_parts
from plainer.training.encoder import load_encoder, load_pieces
from plainer.training.loop import fit, is_finished, load_weights
from plainer.training.processes import first_goes_first
from plainer.training.recipe import fingerprint
from plainer.training.translation import RoundTrip
from plainer.training.tst.gector import load_gector
from plainer.training.tst.network import TstNetwork, TstTask, exported, unroll
from plainer.training.tst.recipe import TstRecipe

_CHECKED_SENTENCES = 100


@dataclass
class TstStages:
    recipe: TstRecipe
    checkpoints: Path
    report: Report
    _selected: dict[str, list[Pair]] = field(default_factory=dict)
    _made: dict[str, list[Pair]] = field(default_factory=dict)
    _fingerprints: dict[tuple[str, str], str] = field(default_factory=dict)

    def check(self, *stages: str) -> None:
        """Find what would stop these stages, before any of them trains."""
        own_tags = self.vocabulary
        for name in (name for section, name in self.recipe.needs(*stages) if section == "corpora"):
            corpus = self.recipe.corpora[name]
            if not corpus.of:
                self._select(name)
            for language in corpus.languages:
                RoundTrip(corpus.translator, language).check()
            teachers = [(str(path), Ensemble.read(ModelFolder.open(path)).vocabulary) for path in corpus.teacher_models]
            check_same_tags([*((f"the stage {teacher}", own_tags) for teacher in corpus.teachers), *teachers])

    def train(self, last: str) -> None:
        """The stage, and before it all that it needs."""
        for section, name in self.recipe.needs(last):
            if section == "stages":
                self._train(name)
            else:
                with first_goes_first():
                    self.pairs(name)

    @cached_property
    def vocabulary(self) -> Vocabulary:
        """All stages share it, so it comes from the training corpora that no model has to make first."""
        if self.recipe.model.tags:
            return Vocabulary.read(self.recipe.model.tags)
        names = dict.fromkeys(name for stage in self.recipe.stages.values() for name in stage.train)
        pairs = chain.from_iterable(self.pairs(name) for name in names if not self._needs_model(name))
        return Vocabulary.build(count_tags(tag_pairs(pairs)), self.recipe.model.vocabulary_size)

    def pairs(self, name: str) -> list[Pair]:
        if name not in self._made:
            self._made[name] = self._make(name)
        return self._made[name]

    def examples(self, name: str, corpora: list[str]) -> list[Example]:
        stage = self.recipe.stages[name]
        sentences = tag_pairs(chain.from_iterable(map(self.pairs, corpora)))
        return unroll(sentences, stage.max_passes, stage.unchanged, self.recipe.seed)

    def model(self, name: str) -> ModelFolder:
        """A trained stage, exported."""
        path = self.checkpoints / (self.checkpoint(name).stem + "-float" * (not self.recipe.model.int8))
        if not (path / MANIFEST).exists():
            self.report(Progress(f"exporting {name}", 0, 1))
            network, pieces, layout = self._network()
            load_weights(network, self.checkpoint(name))
            pairs = [pair for corpus in self.recipe.stages[name].train for pair in self.pairs(corpus)]
            checked = [split_tokens(pair.source) for pair in pairs[:_CHECKED_SENTENCES]]
            member = exported(network, pieces, layout, checked, int8=self.recipe.model.int8)
            ModelFolder.create(path, "tst", Ensemble(self.vocabulary, [member]).files()).save()
            self.report(Progress(f"exporting {name}", 1, 1))
        return replace(ModelFolder.open(path), levels=self.recipe.all_levels())

    def checkpoint(self, name: str) -> Path:
        return self.checkpoints / f"{name}-{self.fingerprint('stages', name)}.pt"

    def fingerprint(self, section: str, name: str) -> str:
        """Of all that a stage or corpus depends on, so a changed recipe never resumes from a stale one."""
        if (section, name) not in self._fingerprints:
            recipe = self.recipe
            inputs = [self.fingerprint(*part) for part in recipe.inputs(section, name)]
            model = recipe.model.model_copy(update={"int8": True})  # it matters only to the export
            shared = (recipe.seed, model, self.vocabulary.text) if section == "stages" else recipe.exclude
            self._fingerprints[section, name] = fingerprint(getattr(recipe, section)[name], inputs, shared)
        return self._fingerprints[section, name]

    def _train(self, name: str) -> None:
        stage, checkpoint = self.recipe.stages[name], self.checkpoint(name)
        if is_finished(checkpoint):
            return
        network, pieces, layout = self._network()
        if stage.start_from:
            load_weights(network, self.checkpoint(stage.start_from))
        task = TstTask(network, self.examples(name, stage.train), self.vocabulary, pieces, layout)
        valid = self.examples(name, stage.valid)
        fit(task, stage, name=name, seed=self.recipe.seed, checkpoint=checkpoint, report=self.report, valid=valid)

    def _network(self) -> tuple[TstNetwork, Pieces, Layout]:
        model = self.recipe.model
        torch.manual_seed(self.recipe.seed)
        if model.checkpoint:
            network, pieces, layout = load_gector(model.checkpoint, model, len(self.vocabulary))
        else:
            network, pieces = TstNetwork(load_encoder(model), len(self.vocabulary)), load_pieces(model)
            # The encoder's own opening piece stands for $START, if it has one.
            framed = len(pieces.frame) == 2
            layout = Layout([pieces.start], [pieces.end]) if framed else Layout(pieces.of("$START"), pieces.frame)
        return network, pieces, replace(layout, pieces_per_token=model.pieces_per_token, max_tokens=model.max_tokens)

    def _needs_model(self, name: str) -> bool:
        corpus = self.recipe.corpora[name]
        return bool(corpus.languages) or corpus.has_teachers or any(map(self._needs_model, corpus.of))

    @cached_property
    def _excluded(self) -> list[TestSet]:
        return [load_test_set(name) for name in self.recipe.exclude]

    def _select(self, name: str) -> list[Pair]:
        if name not in self._selected:
            corpus = self.recipe.corpora[name]
            others = [pair for other in corpus.of for pair in self.pairs(other)]
            excluded = self._excluded if self.recipe.is_trained_on(name) else []
            self._selected[name] = corpus.select(others) if corpus.of else corpus.read(excluded)
        return self._selected[name]

    def _make(self, name: str) -> list[Pair]:
        corpus, pairs = self.recipe.corpora[name], self._select(name)
        folder = self.checkpoints / "pairs"
        if corpus.mistakes:
            return list(with_mistakes((pair.target for pair in pairs), corpus.mistakes, self.recipe.seed))
        if corpus.has_teachers:
            models = [*map(self.model, corpus.teachers), *map(ModelFolder.open, corpus.teacher_models)]
            teachers = Ensemble.of([(str(model.path), Ensemble.read(model)) for model in models])
            return in_parts(pairs, distiller(teachers), teachers.digest(), folder, name, self.report)
        made = []
        for language in corpus.languages:
            trip = RoundTrip(corpus.translator, language)
            made += in_parts(pairs, trip, trip.name, folder, f"{name} ({language})", self.report)
        return made if corpus.languages else pairs
