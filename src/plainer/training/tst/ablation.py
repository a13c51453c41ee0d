"""The ablation of the paper's Table 4, and the two rows of its Table 2."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import fmean
from typing import Any

from plainer.edits import apply_edits
from plainer.engines.load import load_engine
from plainer.errors import UsageError
from plainer.evaluation.bleu import BLEU
from plainer.evaluation.fkgl import FKGL
from plainer.evaluation.sari import SARI
from plainer.evaluation.scoring import evaluate
from plainer.evaluation.test_sets import TestSet, canonical_name, load_test_set
from plainer.files import write_lines
from plainer.progress import Report, ignore
from plainer.training import processes
from plainer.training.lines import ValidationLines
from plainer.training.recipe import Tuning, fingerprint, read_recipe_as
from plainer.training.score_file import ScoreFile
from plainer.training.tables import Table, about_seeds, mean_and_spread
from plainer.training.tst.recipe import Ablation, Row, TstRecipe
from plainer.training.tst.stages import TstStages
from plainer.training.tuning import tune_for, validation_set

_Runs = list[dict[str, dict[str, float]]]
"""For each seed, each test set's scores."""


def reproduce(recipe_path: Path, out: Path, scores_path: Path, seeds: Sequence[int], report: Report) -> list[Table]:
    """Rows whose scores are saved are not run again."""
    recipe = read_recipe_as(TstRecipe, recipe_path)
    if (ablation := recipe.ablation) is None:
        raise UsageError(f"{recipe_path} has no [ablation]")
    tests = [load_test_set(name) for name in (*ablation.averaged, *ablation.others)]
    goals = {test.name: _goal(recipe, test) for test in tests} if any(row.tuned for row in ablation.rows) else {}
    scores = ScoreFile(scores_path)
    seeds = list(dict.fromkeys(seeds)) or [recipe.seed]
    with processes.joined():
        for seed in seeds:
            seeded = recipe.model_copy(update={"seed": seed})
            stages = TstStages(seeded, out / "checkpoints", ignore if processes.rank() else report)
            marks = {
                row.name: fingerprint(
                    stages.fingerprint("stages", row.stage) + "-float" * (not recipe.model.int8),
                    row.tuned and goals,
                    [test.name for test in tests],
                )
                for row in ablation.rows
            }
            waiting = [row for row in ablation.rows if not scores.has(_key(row, seed), marks[row.name])]
            stages.check(*(row.stage for row in waiting))
            for row in waiting:
                stages.train(row.stage)
                if not processes.rank():
                    entry = _score(stages, row, tests, goals, out / f"seed-{seed}")
                    scores.add(_key(row, seed), marks[row.name], entry)
    if processes.rank():
        return []
    runs = {row.name: [scores[_key(row, seed)]["scores"] for seed in seeds] for row in ablation.rows}
    return list(_tables(ablation, runs, seeds))


def _key(row: Row, seed: int) -> str:
    return f"{row.name}, seed {seed}"


def _goal(recipe: TstRecipe, test: TestSet) -> Tuning:
    """Each test set gets the tweaks of its own validation set."""
    wanted = test.name.replace("test", "valid")
    for goal in recipe.tune.values():
        if validation_set(goal.valid_set).name == wanted:
            return goal
    raise UsageError(f"a tuned row is scored on {test.name}, so the recipe needs a [tune] entry for {wanted}")


def _score(
    stages: TstStages, row: Row, tests: Sequence[TestSet], goals: dict[str, Tuning], out: Path
) -> dict[str, Any]:
    folder = stages.model(row.stage)
    engine = load_engine(folder)
    scores, tweaks = {}, {}
    for test in tests:
        level = folder.level("untuned")
        if row.tuned:
            goal = goals[test.name]
            level = tune_for(folder, goal, validation_set(goal.valid_set), stages.recipe.seed, stages.report).level
        edits = ValidationLines(test.sources, engine, guards=False).edits(level)
        outputs = list(map(apply_edits, test.sources, edits))
        write_lines(out / f"{row.stage}{'-tuned' * row.tuned}.{test.name}.txt", outputs)
        scored = evaluate(test, outputs, [SARI, FKGL, BLEU], resamples=1)
        scores[test.name] = {key: round(scored[key].value, 3) for key in scored.samples}
        tweaks[test.name] = level.options
    examples = len(stages.examples(row.stage, stages.recipe.stages[row.stage].train))
    return {"examples": examples, "scores": scores} | ({"tweaks": tweaks} if row.tuned else {})


def _tables(ablation: Ablation, runs: dict[str, _Runs], seeds: Sequence[int]) -> Iterator[Table]:
    def cell(row: Row, tests: Sequence[str], key: str) -> str:
        values = [fmean(run[canonical_name(test)][key] for test in tests) for run in runs[row.name]]
        return mean_and_spread(values)

    yield Table(
        f"Table 4: the mean of {' and '.join(ablation.averaged)}, {about_seeds(seeds)}",
        ["System", "SARI", "FKGL", "BLEU"],
        [[row.name, *(cell(row, ablation.averaged, key) for key in ("sari", "fkgl", "bleu"))] for row in ablation.rows],
    )
    keys = ("sari", "add", "delete", "keep", "fkgl", "bleu")
    yield Table(
        "Table 2: the first and the last of those rows",
        ["Test set", "System", *map(str.upper, keys)],
        [
            [test, name, *(cell(row, [test], key) for key in keys)]
            for test in (*ablation.averaged, *ablation.others)
            for name, row in (("TST-BASE", ablation.rows[0]), ("TST-FINAL", ablation.rows[-1]))
        ],
        labels=2,
    )
