"""An `nts` recipe from start to finish: train on its first corpus, export, tune, and write the model folder."""

from pathlib import Path

from plainer.progress import Report
from plainer.training.finish import tune_and_write
from plainer.training.nts.domains import Domains
from plainer.training.nts.recipe import NtsRecipe
from plainer.training.recipe import read_recipe_as
from plainer.training.tuning import validation_set

_CAUTION = """\
The levels `light`, `standard` and `bold` are fixed hypothesis numbers, and no one has judged their edits.
Every hypothesis but one differs from the source, so a level past the first edits nearly every sentence."""


def train(recipe_path: Path, out: Path, checkpoints: Path, report: Report) -> None:
    recipe = read_recipe_as(NtsRecipe, recipe_path)
    valid = {name: validation_set(goal.valid_set) for name, goal in recipe.tune.items()}
    if folder := Domains(recipe, checkpoints, report).train(next(iter(recipe.corpora))):
        tune_and_write(folder, recipe, recipe_path, valid, _CAUTION, out, report)
