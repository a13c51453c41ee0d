"""Searching a model's settings for the best SARI on a validation set."""

from collections.abc import Sequence
from functools import cache
from itertools import product
from typing import NamedTuple

import numpy as np
import optuna

from plainer.edits import apply_edits
from plainer.engines.load import load_engine
from plainer.engines.protocol import Engine, Interval
from plainer.errors import UsageError
from plainer.evaluation.bleu import BLEU
from plainer.evaluation.sari import SariExample, sari_scores
from plainer.evaluation.test_sets import TestSet, load_test_set
from plainer.levels import USUAL_KINDS, Level
from plainer.model.folder import ModelFolder
from plainer.progress import Progress, Report, ignore
from plainer.text.changes import Kind
from plainer.training.lines import ValidationLines
from plainer.training.recipe import Tuning


class Tuned(NamedTuple):
    level: Level
    sari: float
    bleu: float


def tune(
    engine: Engine,
    valid: TestSet,
    *,
    trials: int,
    seed: int = 0,
    min_bleu: float = 0.0,
    report: Report = ignore,
    guards: bool = True,
    thresholds: bool = True,
) -> Tuned:
    """Random trials first, then Bayesian ones. Each point of BLEU under `min_bleu` costs a point of SARI.

    Without `thresholds`, every kind of edit is made and only the engine's options are searched. If there are
    no more settings than trials, each is tried once.
    """
    if not all(valid.references):
        raise UsageError(f"tuning needs references, and {valid.name} has none")
    lines = ValidationLines(valid.sources, engine, guards=guards)
    examples = [SariExample(*pair) for pair in zip(valid.sources, valid.references, strict=True)]

    @cache
    def counts(index: int, output: str) -> tuple[list[int], list[float]]:
        bleu = BLEU.counts(valid.sources[index], output, valid.references[index])
        return examples[index].counts(output), list(bleu)

    optuna.logging.set_verbosity(optuna.logging.WARNING)
    sampler = optuna.samplers.TPESampler(n_startup_trials=max(1, trials // 5), seed=seed)
    study = optuna.create_study(direction="maximize", sampler=sampler)
    space = engine.search_space
    if not thresholds and not any(isinstance(values, Interval) for values in space.values()):
        grid = [dict(zip(space, values, strict=True)) for values in product(*space.values())]
        if len(grid) <= trials:
            trials = len(grid)
            for options in grid:
                study.enqueue_trial(options)
    task = f"tuning on {valid.name}"
    report(Progress(task, 0, trials))
    kinds: list[Kind] = [*USUAL_KINDS["bold"], "rewrite"] if thresholds else [*USUAL_KINDS["bold"]]
    tried: list[Tuned] = []
    for done in range(1, trials + 1):
        trial = study.ask()
        level = Level(
            {kind: _suggest(trial, kind, Interval(0, 1)) if thresholds else 0.0 for kind in kinds},
            options={name: _suggest(trial, name, values) for name, values in space.items()},
        )
        outputs = map(apply_edits, valid.sources, lines.edits(level))
        sari_counts, bleu_counts = zip(*(counts(*pair) for pair in enumerate(outputs)), strict=True)
        sari = float(sari_scores(np.sum(sari_counts, axis=0, dtype=float))[0, 0])
        bleu = float(BLEU.scores(np.sum(bleu_counts, axis=0, dtype=float)[None])[0, 0])
        tried.append(Tuned(level, sari, bleu))
        study.tell(trial, sari - max(0.0, min_bleu - bleu))
        report(Progress(task, done, trials, f"best SARI {tried[study.best_trial.number].sari:.2f}"))
    return tried[study.best_trial.number]


def tune_for(folder: ModelFolder, goal: Tuning, valid: TestSet, seed: int, report: Report) -> Tuned:
    """Only the phrase engine's confidences are fit to set thresholds on."""
    return tune(
        load_engine(folder, remember=True),
        valid.first(goal.sentences),
        trials=goal.trials,
        seed=seed,
        min_bleu=goal.min_bleu,
        report=report,
        guards=goal.guards,
        thresholds=folder.engine == "phrase",
    )


def validation_set(name: str) -> TestSet:
    valid = load_test_set(name)
    if "test" in valid.name:
        raise UsageError(f"{name} is a test set: tune on a validation set")
    return valid


def _suggest(trial: optuna.Trial, name: str, values: Sequence[float]) -> float:
    if isinstance(values, Interval):
        return round(trial.suggest_float(name, values.low, values.high), 3)
    return trial.suggest_categorical(name, values)
