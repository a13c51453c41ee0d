"""The paper's cross-domain study: train on each corpus, test on each, and count what the outputs do."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from plainer.engines.nts.engine import HYPOTHESES, NtsEngine
from plainer.engines.rewrites import Rewriting
from plainer.errors import UsageError
from plainer.evaluation.bleu import NTS_BLEU
from plainer.evaluation.faithfulness import OPERATIONS
from plainer.evaluation.nts_sari import NTS_SARI
from plainer.evaluation.scoring import evaluate
from plainer.evaluation.test_sets import TestSet
from plainer.files import write_lines
from plainer.model.folder import ModelFolder
from plainer.parallel import ordered_map, usable_cores
from plainer.progress import Report, counting, ignore
from plainer.simplifier import Simplifier
from plainer.text.tokens import Tokens, split_tokens
from plainer.text.words import Sentence
from plainer.training import processes
from plainer.training.nts.domains import Domains
from plainer.training.nts.recipe import NtsRecipe
from plainer.training.recipe import fingerprint, read_recipe_as
from plainer.training.score_file import ScoreFile
from plainer.training.tables import Table, about_seeds, mean_and_spread

_DEFAULT = "default model"
_RANKS = range(1, HYPOTHESES + 1)
_TOKENISED_ALREADY = ("nts-test",)

_Sets = dict[str, dict[str, TestSet]]
"""By "valid" or "test", and then by corpus."""
_Scores = dict[str, dict[str, list[dict[str, float]]]]
"""The same, and then for each hypothesis."""


def reproduce(recipe_path: Path, out: Path, scores_path: Path, seeds: Sequence[int], report: Report) -> list[Table]:
    """A model whose scores are saved is not trained again."""
    recipe = read_recipe_as(NtsRecipe, recipe_path)
    scores = ScoreFile(scores_path)
    seeds = list(dict.fromkeys(seeds)) or [recipe.seed]
    report = ignore if processes.rank() else report
    domains = Domains(recipe, out / "checkpoints", report)
    sets = _sets(domains)
    shared = (recipe.study, [[(test.sources, test.references) for test in tests.values()] for tests in sets.values()])
    score = partial(_score, sets=sets, counted=recipe.study.counted_sentences, report=report)
    with processes.joined():
        for seed in seeds:
            domains.recipe = recipe.model_copy(update={"seed": seed})
            for name in recipe.corpora:
                key, mark = f"{name}, seed {seed}", fingerprint(domains.fingerprint(name), recipe.model, shared)
                if not scores.has(key, mark) and (folder := domains.train(name)):
                    run = partial(_hypotheses, NtsEngine(folder, remember=True))
                    scores.add(
                        key, mark, {"pairs": len(domains.data(name).pairs), **score(run, name, out / f"seed-{seed}")}
                    )
    if processes.rank():
        return []
    if not scores.has(_DEFAULT, mark := fingerprint(ModelFolder.open().checksums, shared)):
        simplifier = Simplifier(threads=1)
        scores.add(_DEFAULT, mark, score(lambda line: [split_tokens(simplifier.simplify(line).text)], "default", out))
    for test in sets["test"].values():
        write_lines(out / f"{test.name}.source.txt", _tokenised(test).sources)
        write_lines(out / f"{test.name}.references.tsv", map("\t".join, _tokenised(test).references))
    runs: dict[str, list[Any]] = {name: [scores[f"{name}, seed {seed}"] for seed in seeds] for name in recipe.corpora}
    return list(_tables(runs, scores[_DEFAULT], seeds, recipe.study.counted_sentences))


def _sets(domains: Domains) -> _Sets:
    sets: _Sets = {"valid": {}, "test": {}}
    for name in domains.recipe.corpora:
        _, valid, test = domains.data(name)
        if valid is None or test is None:
            raise UsageError(f"the study needs a valid_set and a test_set for [corpora.{name}], or more documents")
        sets["valid"][name], sets["test"][name] = valid.first(domains.recipe.study.valid_sentences), test
    return sets


def _hypotheses(engine: NtsEngine, line: str) -> list[Tokens]:
    source = split_tokens(line)
    return [engine.output(source, rank) for rank in _RANKS]


def _tokenised(test: TestSet) -> TestSet:
    """The paper's SARI and BLEU do no tokenising of their own."""
    if test.name in _TOKENISED_ALREADY:
        return test
    sources, *references = ([" ".join(split_tokens(line)) for line in row] for row in (test.sources, *test.references))
    return TestSet(test.name, sources, references)


def _score(
    run: Callable[[str], list[Tokens]], system: str, out: Path, *, sets: _Sets, counted: int, report: Report
) -> _Scores:
    scores: _Scores = {}
    for split, tests in sets.items():
        for name, raw in tests.items():
            found = list(ordered_map(run, counting(raw.sources, f"{system} on {raw.name}", report), usable_cores()))
            test = _tokenised(raw)
            for rank, column in enumerate(zip(*found, strict=True), 1):
                rows = zip(test.sources, column, strict=True)
                outputs = [Rewriting(Sentence.of(source)).spaced(tokens) for source, tokens in rows]
                results = [evaluate(test, outputs, [NTS_SARI, NTS_BLEU], resamples=1)]
                if split == "test":
                    write_lines(out / f"{system}.{test.name}.h{rank}.txt", outputs)
                    results.append(evaluate(test.first(counted), outputs[:counted], [OPERATIONS], resamples=1))
                figures = {key: round(result[key].value, 3) for result in results for key in result.samples}
                scores.setdefault(split, {}).setdefault(name, []).append(figures)
    return scores


def _tables(runs: dict[str, list[_Scores]], default: _Scores, seeds: Sequence[int], counted: int) -> Iterator[Table]:
    def cell(train: str, split: str, test: str, rank: int, key: str) -> str:
        return mean_and_spread([run[split][test][rank - 1][key] for run in runs[train]])

    def chosen(run: _Scores, test: str) -> int:
        return max(_RANKS, key=lambda rank: run["valid"][test][rank - 1]["sari_nts"])

    yield Table(
        f"Table 1: SARI on the validation sets, {about_seeds(seeds)}",
        ["Validation set", "Hypothesis", *(f"Trained on {train}" for train in runs)],
        [
            [test, str(rank), *(cell(train, "valid", test, rank, "sari_nts") for train in runs)]
            for test in runs
            for rank in _RANKS
        ],
        labels=2,
    )
    keys = ("bleu_nts", "sari_nts")
    rows = []
    for test in runs:
        for train, seeded in runs.items():
            best = {chosen(run, test) for run in seeded}
            rows += [
                [
                    test,
                    train,
                    f"{rank}{' (chosen)' * (rank in best)}",
                    *(cell(train, "test", test, rank, k) for k in keys),
                ]
                for rank in _RANKS
            ]
        rows.append([test, _DEFAULT, "", *(f"{default['test'][test][0][key]:.2f}" for key in keys)])
    yield Table("Table 4: the test sets", ["Test set", "Trained on", "Hypothesis", "BLEU", "SARI"], rows, labels=3)
    picked = {
        (train, test): [run["test"][test][chosen(run, test) - 1] for run in seeded]
        for train, seeded in runs.items()
        for test in runs
    } | {(_DEFAULT, test): default["test"][test] for test in runs}
    yield Table(
        f"Table 7: counts in the first {counted} test sentences, with the chosen hypothesis",
        ["Trained on", "Test set", "Splits", "Shortenings", "Names replaced"],
        [
            [*pair, *(mean_and_spread([figures[key] for figures in seeded], "g") for key in OPERATIONS.keys)]
            for pair, seeded in picked.items()
        ],
        labels=2,
    )
