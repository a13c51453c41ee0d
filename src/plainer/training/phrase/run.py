"""A `phrase` recipe from start to finish: train, export, calibrate, tune, and write the model folder."""

import tempfile
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from plainer.corpora.labelled import read_labelled
from plainer.engines.phrase.engine import PhraseEngine
from plainer.errors import InputError
from plainer.evaluation.test_sets import load_test_set
from plainer.model.folder import ModelFolder
from plainer.progress import Progress, Report
from plainer.training import processes
from plainer.training.card import model_card
from plainer.training.loop import is_finished
from plainer.training.phrase.build import model_files
from plainer.training.phrase.calibration import UNCALIBRATED, calibrate_level, fit_confidence
from plainer.training.phrase.distillation import Distillation
from plainer.training.phrase.stages import STAGES, StageName, Stages
from plainer.training.recipe import Recipe, read_recipe
from plainer.training.tuning import tune_for
from plainer.training.workers import run_side_by_side


def train(recipe_path: Path, out: Path, checkpoints: Path, report: Report) -> None:
    recipe = read_recipe(recipe_path)
    stages = Stages(recipe, checkpoints)
    dev = read_labelled([recipe.data.dev, *recipe.data.more_dev], recipe.data.dev_judgements)
    valid = {name: load_test_set(goal.valid_set) for name, goal in recipe.tune.items()}
    if not any(row.judged for row in stages.rows):
        raise InputError("the verifier learns from judged edits, and the training data has none")
    if not any(row.edits or row.judged for row in dev):
        raise InputError(f"{recipe.data.dev} has no labelled or judged edits to calibrate on")

    _train_networks(stages, report)
    if processes.rank():
        return

    with tempfile.TemporaryDirectory() as draft:
        folder = ModelFolder.create(Path(draft), recipe.engine, model_files(stages, dev, report))
        report(Progress("calibration", 0, len(recipe.levels)))
        floor = min(goal.floor for goal in recipe.levels.values())
        weights = fit_confidence(PhraseEngine(replace(folder, settings=UNCALIBRATED)), dev, floor)
        folder = replace(folder, settings=weights)
        engine = PhraseEngine(folder)
        levels, scores, tuned = {}, {}, {}
        for level_name, level_goal in recipe.levels.items():
            name: str = level_name
            levels[name], scores[name] = calibrate_level(engine, dev, level_goal)
            report(Progress("calibration", len(levels), len(recipe.levels)))
        for name, goal in recipe.tune.items():
            tuned[name] = tune_for(folder, goal, valid[name], recipe.seed, report)
            levels[name] = tuned[name].level
        replace(folder, levels=levels).copy_to(out, model_card(recipe, recipe_path, scores, tuned))


def _train_networks(stages: Stages, report: Report) -> None:
    """A verifier that has a teacher takes its lessons meanwhile, and its own stage once the teacher has taught."""
    if is_finished(stages.checkpoint("tagger")) and is_finished(stages.checkpoint("verifier")):
        return
    recipe, checkpoints = stages.recipe, stages.checkpoints
    if recipe.teacher is None:
        _at_once([partial(_train_stage, recipe, checkpoints, name) for name in STAGES], report)
        return
    _at_once([partial(_train_stage, recipe, checkpoints, "teacher"), partial(_prepare, recipe, checkpoints)], report)
    if processes.count() == 1:
        run_side_by_side([partial(_teach, recipe, checkpoints, part, 2) for part in range(2)], report)
    else:
        _teach(recipe, checkpoints, processes.rank(), processes.count(), report)
        processes.wait_for_all()
    stages.train("verifier", report, Distillation(stages).rows())


def _at_once(works: Sequence[Callable[[Report], None]], report: Report) -> None:
    """Under torchrun the processes share each work instead."""
    if processes.count() == 1:
        run_side_by_side(works, report)
    else:
        for work in works:
            work(report)


def _train_stage(recipe: Recipe, checkpoints: Path, name: StageName, report: Report) -> None:
    Stages(recipe, checkpoints).train(name, report)


def _prepare(recipe: Recipe, checkpoints: Path, report: Report) -> None:
    stages = Stages(recipe, checkpoints)
    stages.train("tagger", report)
    stages.learn_lessons("verifier", report)


def _teach(recipe: Recipe, checkpoints: Path, part: int, parts: int, report: Report) -> None:
    Distillation(Stages(recipe, checkpoints)).teach(report, part, parts)
