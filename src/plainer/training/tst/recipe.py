"""The recipe of a `tst` model: corpora, and stages that train on them."""

from dataclasses import replace
from graphlib import CycleError, TopologicalSorter
from typing import Any, Literal, Self

from pydantic import Field, model_validator

from plainer.engines.tst.decoding import MAX_ITERATIONS, Tweaks
from plainer.engines.tst.levels import DEFAULT_TWEAKS, default_levels, level_of
from plainer.engines.tst.tags import GENERAL
from plainer.engines.tst.vocabulary import DEFAULT_SIZE
from plainer.levels import Level
from plainer.text.changes import Kind
from plainer.training.corpus import Corpus
from plainer.training.recipe import Encoder, File, Folder, Name, PairRecipe, Schedule, Section, Share
from plainer.training.translation import OPUS_MT

_MAX_PIECES = 510


class Model(Encoder):
    checkpoint: File | None = None
    """GECToR weights to start from."""
    tags: File | None = None
    vocabulary_size: int = Field(default=DEFAULT_SIZE, ge=len(GENERAL))
    max_tokens: int = Field(default=50, ge=5)
    pieces_per_token: int = Field(default=5, ge=1)
    int8: bool = True

    @model_validator(mode="after")
    def _is_possible(self) -> Self:
        if self.max_tokens * self.pieces_per_token > _MAX_PIECES:
            raise ValueError(f"max_tokens times pieces_per_token may be at most {_MAX_PIECES}")
        if self.checkpoint and not self.tags:
            raise ValueError("a checkpoint needs the file of tags that it was trained with")
        return self


class TstCorpus(Corpus):
    of: list[str] = []
    """Other corpora to start from."""
    mistakes: Share = 0.0
    languages: list[str] = []
    translator: str = OPUS_MT
    teachers: list[str] = []
    teacher_models: list[Folder] = []

    def origins(self) -> dict[str, object]:
        return super().origins() | {"of": self.of}

    @property
    def has_teachers(self) -> bool:
        return bool(self.teachers or self.teacher_models)

    @model_validator(mode="after")
    def _has_one_maker(self) -> Self:
        if sum(map(bool, (self.mistakes, self.languages, self.has_teachers))) > 1:
            raise ValueError("give only one of mistakes, languages and teachers")
        return self


class TstSchedule(Schedule):
    max_passes: int = Field(default=MAX_ITERATIONS, ge=1)
    unchanged: Share = 0.0
    """The share of pairs that need no edit which are trained on."""


class TstStage(TstSchedule):
    start_from: str | None = None
    train: list[str] = Field(min_length=1)
    valid: list[str] = []

    @model_validator(mode="after")
    def _can_validate(self) -> Self:
        self.check_validation(bool(self.valid))
        return self


class TstLevel(Section):
    kinds: list[Kind] | None = Field(default=None, min_length=1)
    keep_bias: float = Field(default=0.0, ge=-1, le=1)
    delete_bias: float = Field(default=0.0, ge=-1, le=1)
    min_edit_probability: Share = 0.0
    iterations: int = Field(default=MAX_ITERATIONS, ge=1, le=MAX_ITERATIONS)


class Row(Section):
    name: str
    stage: str
    tuned: bool = False


class Ablation(Section):
    rows: list[Row] = Field(min_length=1)
    averaged: list[str] = Field(default=["turk-test", "asset-test"], min_length=1)
    others: list[str] = ["pwkp-test"]


class TstRecipe(PairRecipe):
    engine: Literal["tst"]
    model: Model
    corpora: dict[Name, TstCorpus]
    schedule: TstSchedule = TstSchedule()
    """What a stage does not set itself."""
    stages: dict[Name, TstStage] = Field(min_length=1)
    levels: dict[str, TstLevel] = {}
    ablation: Ablation | None = None

    @property
    def last_stage(self) -> str:
        return list(self.stages)[-1]

    def all_levels(self) -> dict[str, Level]:
        levels = default_levels()
        for name, level in self.levels.items():
            tweaks = level.model_dump(exclude={"kinds"}, exclude_unset=True)
            levels[name] = level_of(name, replace(DEFAULT_TWEAKS.get(name, Tweaks()), **tweaks), level.kinds)
        return levels

    def is_trained_on(self, corpus: str) -> bool:
        users = (name for name, other in self.corpora.items() if corpus in other.of)
        return any(corpus in stage.train for stage in self.stages.values()) or any(map(self.is_trained_on, users))

    def needs(self, *stages: str) -> list[tuple[str, str]]:
        """The stages and all that they depend on, as ("stages" or "corpora", name), in an order to make them in."""
        graph: dict[tuple[str, str], list[tuple[str, str]]] = {}
        waiting = [("stages", name) for name in stages]
        while waiting:
            if (part := waiting.pop()) not in graph:
                graph[part] = self.inputs(*part)
                waiting += graph[part]
        return list(TopologicalSorter(graph).static_order())

    def inputs(self, section: str, name: str) -> list[tuple[str, str]]:
        if name not in getattr(self, section):
            raise ValueError(f"there is no [{section}.{name}]")
        if section == "stages":
            stage = self.stages[name]
            corpora, stages = [*stage.train, *stage.valid], [stage.start_from] if stage.start_from else []
        else:
            corpora, stages = self.corpora[name].of, self.corpora[name].teachers
        return [*(("stages", name) for name in stages), *(("corpora", name) for name in corpora)]

    @model_validator(mode="before")
    @classmethod
    def _share_schedule(cls, data: dict[str, Any]) -> dict[str, Any]:
        shared, stages = data.get("schedule"), data.get("stages")
        if isinstance(shared, dict) and isinstance(stages, dict):
            return data | {"stages": {name: shared | s if isinstance(s, dict) else s for name, s in stages.items()}}
        return data

    @model_validator(mode="after")
    def _names_are_known(self) -> Self:
        try:
            self.needs(*self.stages, *(row.stage for row in (self.ablation.rows if self.ablation else ())))
            TopologicalSorter({name: corpus.of for name, corpus in self.corpora.items()}).prepare()
        except CycleError as error:
            names = (part if isinstance(part, str) else part[1] for part in error.args[1][1:])
            raise ValueError(f"these depend on each other: {', '.join(names)}") from None
        return self
