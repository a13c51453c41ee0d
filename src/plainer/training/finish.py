"""The last step of a `tst` or `nts` recipe."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from plainer.evaluation.test_sets import TestSet
from plainer.model.folder import ModelFolder
from plainer.progress import Report
from plainer.training.card import card_of
from plainer.training.recipe import PairRecipe
from plainer.training.tuning import tune_for


def tune_and_write(
    folder: ModelFolder,
    recipe: PairRecipe,
    recipe_path: Path,
    valid: Mapping[str, TestSet],
    about_levels: str,
    out: Path,
    report: Report,
) -> None:
    tuned = {name: tune_for(folder, goal, valid[name], recipe.seed, report) for name, goal in recipe.tune.items()}
    folder = replace(folder, levels={**folder.levels, **{name: best.level for name, best in tuned.items()}})
    folder.copy_to(out, card_of(recipe_path, recipe.card, [about_levels], recipe.tune, tuned))
