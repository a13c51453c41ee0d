"""A `tst` recipe from start to finish: train its last stage, export, tune, and write the model folder."""

from pathlib import Path

from plainer.progress import Report
from plainer.training import processes
from plainer.training.finish import tune_and_write
from plainer.training.recipe import read_recipe_as
from plainer.training.tst.recipe import TstRecipe
from plainer.training.tst.stages import TstStages
from plainer.training.tuning import validation_set

_CAUTION = """\
The levels `light`, `standard`, `bold` and `untuned` are fixed settings, and no one has judged their edits.
An edit's confidence is the probability of its least likely tag, which is not the chance that it is right."""


def train(recipe_path: Path, out: Path, checkpoints: Path, report: Report) -> None:
    recipe = read_recipe_as(TstRecipe, recipe_path)
    valid = {name: validation_set(goal.valid_set) for name, goal in recipe.tune.items()}
    stages = TstStages(recipe, checkpoints, report)
    stages.check(recipe.last_stage)
    stages.train(recipe.last_stage)
    if not processes.rank():
        tune_and_write(stages.model(recipe.last_stage), recipe, recipe_path, valid, _CAUTION, out, report)
