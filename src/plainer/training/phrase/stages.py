"""The networks of a phrase model as training stages, each after the lessons that its recipe puts first."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, Literal

import torch

from plainer.corpora.labelled import LabelledSentence, read_labelled
from plainer.corpora.lexicon import read_lexicon
from plainer.engines.phrase.table import PhraseTable
from plainer.progress import Report
from plainer.training.encoder import load_encoder, load_pieces
from plainer.training.loop import Task, fit, is_finished, load_weights
from plainer.training.phrase.replay import Replay
from plainer.training.phrase.table import build_table
from plainer.training.phrase.tagger import Tagger, TaggerTask
from plainer.training.phrase.verifier import Verifier, VerifierTask
from plainer.training.recipe import Encoder, Labels, Recipe, Stage, fingerprint

StageName = Literal["tagger", "verifier", "teacher"]
STAGES: tuple[StageName, ...] = ("tagger", "verifier")
"""The networks that a model holds. A teacher is only used in training."""


@dataclass
class Stages:
    recipe: Recipe
    checkpoints: Path

    @cached_property
    def rows(self) -> list[LabelledSentence]:
        return _rows(self.recipe.data)

    @cached_property
    def table(self) -> PhraseTable:
        return _table(self.recipe.data, self.rows)

    def settings(self, name: StageName) -> Stage:
        stage: Stage = getattr(self.recipe, name)
        return stage

    def network(self, name: StageName) -> Tagger | Verifier:
        torch.manual_seed(self.recipe.seed)
        encoder = load_encoder(self.settings(name))
        return Tagger(encoder, points=True) if name == "tagger" else Verifier(encoder)

    def trained(self, name: StageName) -> Tagger | Verifier:
        network = self.network(name)
        load_weights(network, self.checkpoint(name))
        return network

    def checkpoint(self, name: StageName) -> Path:
        """Named after all that the stage depends on, so a changed recipe never resumes from a stale one."""
        data = self.recipe.data
        inputs: list[object] = [data.train, [*data.lexicons, *data.moves] if name == "tagger" else data.judgements]
        if name == "verifier" and self.recipe.teacher:
            inputs += [self.recipe.distil, self.checkpoint("teacher").name, self.checkpoint("tagger").name]
        return self.checkpoints / f"{name}-{fingerprint(self.recipe.seed, self.settings(name), inputs)}.pt"

    def learn_lessons(self, name: StageName, report: Report) -> Tagger | Verifier:
        """The network as its lessons leave it."""
        stage, network = self.settings(name), self.network(name)
        encoder = stage.model_dump(include=set(Encoder.model_fields), exclude_defaults=True)
        for count, lesson in enumerate(stage.lessons, 1):
            checkpoint = self.checkpoints / f"{name}-{fingerprint(self.recipe.seed, encoder, stage.lessons[:count])}.pt"
            if is_finished(checkpoint):
                load_weights(network, checkpoint)
                continue
            rows = _judged(_rows(lesson), lesson.min_verdicts)
            replay = self._replay(name, rows, count - 1, lesson.replay)
            task = self._task(name, network, lesson, rows, replay)
            fit(task, lesson, name=f"{name} {count}", seed=self.recipe.seed, checkpoint=checkpoint, report=report)
        return network

    def train(self, name: StageName, report: Report, taught: Iterable[LabelledSentence] = ()) -> None:
        """`taught` are further sentences, with a teacher's verdicts."""
        if not is_finished(checkpoint := self.checkpoint(name)):
            stage = self.settings(name)
            replay = self._replay(name, self.rows, len(stage.lessons), stage.replay)
            rows = self.rows if name == "tagger" else [*_judged(self.rows, stage.min_verdicts), *taught]
            task = self._task(name, self.learn_lessons(name, report), self.recipe.data, rows, replay)
            fit(task, stage, name=name, seed=self.recipe.seed, checkpoint=checkpoint, report=report)

    def _task(
        self, name: StageName, network: Tagger | Verifier, data: Labels, rows: list[LabelledSentence], replay: Replay
    ) -> Task[Any]:
        pieces = load_pieces(self.settings(name))
        if isinstance(network, Verifier):
            return VerifierTask(network, rows, pieces, replay, only_local=name == "teacher")
        return TaggerTask(network, rows, self.table if rows is self.rows else _table(data, rows), pieces, replay)

    def _replay(self, name: StageName, rows: Sequence[LabelledSentence], lessons: int, share: float) -> Replay:
        def learnt(row: LabelledSentence) -> object:
            return (row.edits, row.moves) if name == "tagger" else row.judged

        earlier = {row.id: learnt(row) for lesson in self.settings(name).lessons[:lessons] for row in _rows(lesson)}
        return Replay({row.id for row in rows if earlier.get(row.id) == learnt(row)}, share)


def _rows(data: Labels) -> list[LabelledSentence]:
    return read_labelled(data.train, [*data.judgements, *data.moves])


def _judged(rows: Iterable[LabelledSentence], least: int) -> list[LabelledSentence]:
    return [row for row in rows if len(row.judged) >= least]


def _table(data: Labels, rows: Sequence[LabelledSentence]) -> PhraseTable:
    return build_table(rows, set().union(*map(read_lexicon, data.lexicons)))
