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
from plainer.training.recipe import Encoder, Labels, Lesson, Recipe, Stage, fingerprint

StageName = Literal["tagger", "verifier", "teacher"]
STAGES: tuple[StageName, ...] = ("tagger", "verifier")
"""The networks that a model holds. A teacher is only used in training."""


@dataclass
class Stages:
    recipe: Recipe
    checkpoints: Path

    @cached_property
    def _data(self) -> "_Sentences":
        return _Sentences(self.recipe.data)

    @cached_property
    def rows(self) -> list[LabelledSentence]:
        return self._data.labelled

    @cached_property
    def table(self) -> PhraseTable:
        return self._data.table_of(self.rows)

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
        if name != "tagger":
            inputs += data.unlabelled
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
            task = self._task(name, network, _Sentences(lesson), lesson, stage.lessons[: count - 1])
            fit(task, lesson, name=f"{name} {count}", seed=self.recipe.seed, checkpoint=checkpoint, report=report)
        return network

    def train(self, name: StageName, report: Report, taught: Iterable[LabelledSentence] = ()) -> None:
        """`taught` are further sentences, with a teacher's verdicts."""
        if not is_finished(checkpoint := self.checkpoint(name)):
            stage = self.settings(name)
            task = self._task(name, self.learn_lessons(name, report), self._data, stage, stage.lessons, taught)
            fit(task, stage, name=name, seed=self.recipe.seed, checkpoint=checkpoint, report=report)

    def _task(
        self,
        name: StageName,
        network: Tagger | Verifier,
        data: "_Sentences",
        run: Lesson | Stage,
        earlier: Sequence[Lesson],
        taught: Iterable[LabelledSentence] = (),
    ) -> Task[Any]:
        def learnt(row: LabelledSentence) -> object:
            return (row.edits, row.moves) if name == "tagger" else row.judged

        pieces = load_pieces(self.settings(name))
        seen = {row.id: learnt(row) for lesson in earlier for row in _Sentences(lesson).all}
        replay = Replay({row.id for row in data.all if seen.get(row.id) == learnt(row)}, run.replay)
        if isinstance(network, Tagger):
            return TaggerTask(network, data.labelled, data.table_of(data.labelled), pieces, replay)
        rows = [*(row for row in data.all if len(row.judged) >= run.min_verdicts), *taught]
        return VerifierTask(network, rows, pieces, replay, only_local=name == "teacher")


class _Sentences:
    def __init__(self, data: Labels) -> None:
        self._lexicons = data.lexicons
        self.all = read_labelled([*data.train, *data.unlabelled], [*data.judgements, *data.moves])
        self.labelled = self.all[: len(self.all) - len(read_labelled(data.unlabelled))]

    def table_of(self, rows: Sequence[LabelledSentence]) -> PhraseTable:
        lexicon = set().union(*map(read_lexicon, self._lexicons))
        return build_table(rows, lexicon, self.all[len(self.labelled) :])
