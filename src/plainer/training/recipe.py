"""Recipes: one TOML file that says everything about a training run."""

import tomllib
from pathlib import Path
from typing import Annotated, Literal

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationError, ValidationInfo

from plainer.errors import UsageError
from plainer.evaluation.test_sets import data_folder
from plainer.files import read_text
from plainer.text.changes import Kind

_DATA_PREFIX = "$PLAINER_DATA"


def _locate(path: Path, info: ValidationInfo) -> Path:
    """A path is relative to the recipe, or starts with $PLAINER_DATA."""
    if path.parts[:1] == (_DATA_PREFIX,):
        path = data_folder().joinpath(*path.parts[1:])
        hint = " (set PLAINER_DATA to the data folder)"
    else:
        path, hint = Path(info.context or "") / path, ""
    if not path.is_file():
        raise ValueError(f"there is no file {path}{hint}")
    return path


File = Annotated[Path, AfterValidator(_locate)]
Share = Annotated[float, Field(ge=0, le=1)]


class Section(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class Stage(Section):
    """One network and its schedule."""

    encoder: str
    layers: int | None = Field(None, ge=1)
    epochs: int = Field(1, ge=1)
    batch_size: int = Field(16, ge=1)
    encoder_rate: float = Field(1.5e-4, gt=0)
    head_rate: float = Field(1e-3, gt=0)
    warm_up: Share = 0.04
    dropout: Share = 0.0


class Data(Section):
    train: list[File] = Field(min_length=1)
    lexicon: File | None = None
    judgements: list[File] = []
    dev: File
    dev_judgements: list[File] = []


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
    trials: int = Field(200, ge=1)
    sentences: int | None = Field(None, ge=1)
    min_bleu: float = 0.0


class Recipe(Section):
    engine: Literal["phrase"]
    seed: int = 0
    card: File | None = None
    data: Data
    tagger: Stage
    verifier: Stage
    levels: dict[Literal["light", "standard", "bold"], LevelGoal] = Field(min_length=3)
    tune: dict[str, Tuning] = {}


def read_recipe(path: Path) -> Recipe:
    try:
        return Recipe.model_validate(tomllib.loads(read_text(path)), context=path.parent)
    except tomllib.TOMLDecodeError as error:
        raise UsageError(f"{path} is not valid TOML: {error}") from None
    except ValidationError as error:
        problem = min(error.errors(), key=lambda problem: problem["type"] != "extra_forbidden")
        cause = "unknown key" if problem["type"] == "extra_forbidden" else problem["msg"]
        key = ".".join(map(str, problem["loc"]))
        raise UsageError(f"{path}: {key}: {cause.removeprefix('Value error, ')}") from None
