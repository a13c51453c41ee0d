"""Searching a model's settings for the best SARI on a validation set."""

from functools import cache
from typing import NamedTuple

import numpy as np
import optuna

from plainer.edits import apply_edits
from plainer.engines.protocol import Engine
from plainer.errors import UsageError
from plainer.evaluation.bleu import BLEU
from plainer.evaluation.sari import SariExample, sari_scores
from plainer.evaluation.test_sets import TestSet
from plainer.levels import Level
from plainer.progress import Progress, Report, ignore
from plainer.text.changes import Kind
from plainer.training.lines import ValidationLines

_KINDS: tuple[Kind, ...] = ("swap", "trim", "split", "drop")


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
) -> Tuned:
    """Random trials first, then Bayesian ones. Each point of BLEU under `min_bleu` costs a point of SARI."""
    if not all(valid.references):
        raise UsageError(f"tuning needs references, and {valid.name} has none")
    lines = ValidationLines(valid.sources, engine)
    examples = [SariExample(*pair) for pair in zip(valid.sources, valid.references, strict=True)]

    @cache
    def counts(index: int, output: str) -> tuple[list[int], list[float]]:
        bleu = BLEU.counts(valid.sources[index], output, valid.references[index])
        return examples[index].counts(output), list(bleu)

    optuna.logging.set_verbosity(optuna.logging.WARNING)
    sampler = optuna.samplers.TPESampler(n_startup_trials=max(1, trials // 5), seed=seed)
    study = optuna.create_study(direction="maximize", sampler=sampler)
    task = f"tuning on {valid.name}"
    report(Progress(task, 0, trials))
    tried: list[Tuned] = []
    for done in range(1, trials + 1):
        trial = study.ask()
        level = Level(
            {kind: round(trial.suggest_float(kind, 0, 1), 3) for kind in _KINDS},
            options={name: trial.suggest_categorical(name, values) for name, values in engine.search_space.items()},
        )
        outputs = map(apply_edits, valid.sources, lines.edits(level))
        sari_counts, bleu_counts = zip(*(counts(*pair) for pair in enumerate(outputs)), strict=True)
        sari = float(sari_scores(np.sum(sari_counts, axis=0, dtype=float))[0, 0])
        bleu = float(BLEU.scores(np.sum(bleu_counts, axis=0, dtype=float)[None])[0, 0])
        tried.append(Tuned(level, sari, bleu))
        study.tell(trial, sari - max(0.0, min_bleu - bleu))
        report(Progress(task, done, trials, f"best SARI {tried[study.best_trial.number].sari:.2f}"))
    return tried[study.best_trial.number]
