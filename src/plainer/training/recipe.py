"""Recipes: one TOML file that says everything about a training run."""

import hashlib
import json
import tomllib
from collections.abc import Collection
from pathlib import Path
from typing import Annotated, Any, Literal, Self, TypeVar

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationError, ValidationInfo, model_validator

from plainer.corpora.pairs import target_file
from plainer.errors import UsageError
from plainer.evaluation.test_sets import data_folder
from plainer.files import read_text
from plainer.text.changes import Kind

_DATA_PREFIX = "$PLAINER_DATA"


def locate(path: Path, info: ValidationInfo, *, folder: bool = False) -> Path:
    """A path is relative to the recipe, or starts with $PLAINER_DATA."""
    if path.parts[:1] == (_DATA_PREFIX,):
        path = data_folder().joinpath(*path.parts[1:])
        hint = " (set PLAINER_DATA to the data folder)"
    else:
        path, hint = Path(info.context or "") / path, ""
    if not (path.is_dir() if folder else path.is_file()):
        raise ValueError(f"there is no {'folder' if folder else 'file'} {path}{hint}")
    return path


File = Annotated[Path, AfterValidator(locate)]
Folder = Annotated[Path, AfterValidator(lambda path, info: locate(path, info, folder=True))]
Name = Annotated[str, Field(pattern=r"^\w[\w-]*$")]
Share = Annotated[float, Field(ge=0, le=1)]


class Section(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class Schedule(Section):
    epochs: int = Field(default=1, ge=1)
    batch_size: int = Field(default=16, ge=1)
    accumulation: int = Field(default=1, ge=1)
    optimiser: Literal["adamw", "adam", "sgd"] = "adamw"
    encoder_rate: float = Field(default=1.5e-4, gt=0)
    head_rate: float = Field(default=1e-3, gt=0)
    clip: float = Field(default=1.0, gt=0)
    warm_up: Share = 0.04
    frozen_epochs: int = Field(default=0, ge=0)
    frozen_rate: float = Field(default=1e-3, gt=0)
    decay: Literal["linear", "plateau", "epochs"] = "linear"
    decay_factor: float = Field(default=0.1, gt=0, le=1)
    decay_patience: int = Field(default=10, ge=1)
    decay_from: int = Field(default=1, ge=1)
    patience: int | None = Field(default=None, ge=1)
    bfloat16: bool = False
    """Multiply in 16 bits where the hardware has instructions for it."""

    @property
    def needs_validation(self) -> bool:
        return self.patience is not None or self.decay == "plateau"

    def check_validation(self, has_examples: bool) -> None:
        if self.needs_validation and not has_examples:
            raise ValueError("patience and the plateau decay need validation data")


class Encoder(Section):
    encoder: str
    layers: int | None = Field(default=None, ge=1)
    frozen_layers: int = Field(default=0, ge=0)
    dropout: Share = 0.0
    train_embeddings: bool = False


class Labels(Section):
    train: list[File] = Field(min_length=1)
    unlabelled: list[File] = []
    """Sentences that have verdicts and no labelled edits. A tagger would read them as needing none."""
    lexicon: File | list[File] | None = None
    judgements: list[File] = []
    moves: list[File] = []

    @property
    def lexicons(self) -> list[Path]:
        return [self.lexicon] if isinstance(self.lexicon, Path) else self.lexicon or []


class Data(Labels):
    dev: File
    more_dev: list[File] = []
    dev_judgements: list[File] = []


class _Run(Schedule):
    replay: Share = 1.0
    """The share of the earlier lessons' sentences that each epoch reads again."""
    min_verdicts: int = Field(default=0, ge=0)
    """A sentence with fewer is left out, as it teaches little for its cost."""

    @model_validator(mode="after")
    def _needs_no_validation(self) -> Self:
        self.check_validation(False)
        return self


class Lesson(Labels, _Run):
    """Training that comes before a stage's own, on data of its own. Later data leaves its checkpoint valid."""


class Stage(Encoder, _Run):
    """One network and its schedule."""

    lessons: list[Lesson] = []


class LevelGoal(Section):
    """Calibration finds the lowest confidence at which at most `max_wrong` of the dev edits are wrong."""

    kinds: list[Kind] = Field(min_length=1)
    max_wrong: Share
    floor: Share = 0.08
    min_gain: Share = 0.0
    min_gain_if_easy: Share = 0.0


class Tuning(Section):
    """A level searched for SARI on a validation set."""

    valid_set: str
    trials: int = Field(default=200, ge=1)
    sentences: int | None = Field(default=None, ge=1)
    min_bleu: float = 0.0
    guards: bool = True


class Distillation(Section):
    """The sentences on which the teacher judges the tagger's edits for the verifier."""

    sentences: int = Field(default=20_000, ge=1)
    text: list[File] = []
    """A sentence a line. Training sentences that have no verdict make up the number."""


class Recipe(Section):
    engine: Literal["phrase"]
    seed: int = 0
    card: File | None = None
    data: Data
    tagger: Stage
    verifier: Stage
    teacher: Stage | None = None
    distil: Distillation = Distillation()
    levels: dict[Literal["light", "standard", "bold"], LevelGoal] = Field(min_length=3)
    tune: dict[str, Tuning] = {}


class PairRecipe(Section):
    """What the recipes of the engines that learn from sentence pairs share."""

    seed: int = 0
    card: File | None = None
    exclude: list[str] = []
    """Test sets whose sentences are left out of training."""
    tune: dict[str, Tuning] = {}


AnyRecipe = TypeVar("AnyRecipe", bound=Section)


def read_recipe(path: Path) -> Recipe:
    return read_recipe_as(Recipe, path)


def engine_of(path: Path, known: Collection[str]) -> str:
    engine = _toml(path).get("engine")
    if not isinstance(engine, str) or engine not in known:
        raise UsageError(f"{path}: engine: expected {' or '.join(map(repr, known))}")
    return engine


def read_recipe_as(kind: type[AnyRecipe], path: Path) -> AnyRecipe:
    try:
        return kind.model_validate(_toml(path), context=path.parent)
    except ValidationError as error:
        problem = min(error.errors(), key=lambda problem: problem["type"] != "extra_forbidden")
        cause = "unknown key" if problem["type"] == "extra_forbidden" else problem["msg"]
        key = ".".join(map(str, problem["loc"]))
        raise UsageError(": ".join(filter(None, [str(path), key, cause.removeprefix("Value error, ")]))) from None


def fingerprint(*parts: object) -> str:
    """A short name for settings. A file counts by its contents, so the name is the same on every machine."""

    def plain(part: object) -> object:
        if isinstance(part, Section):
            return part.model_dump(exclude_defaults=True)
        assert isinstance(part, Path)
        files = sorted(file for file in part.rglob("*") if file.is_file()) if part.is_dir() else [part]
        files += filter(None, [target_file(part)]) if part.is_file() else ()
        return [hashlib.sha256(file.read_bytes()).hexdigest() for file in files if file.is_file()]

    return hashlib.sha256(json.dumps(parts, default=plain).encode()).hexdigest()[:12]


def _toml(path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(read_text(path))
    except tomllib.TOMLDecodeError as error:
        raise UsageError(f"{path} is not valid TOML: {error}") from None
