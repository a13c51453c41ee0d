"""plainer evaluate"""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from plainer.cli import options as shared
from plainer.cli import systems as given
from plainer.cli.tables import print_table
from plainer.cli.terminal import counted, one_line, progress_display, say
from plainer.corpora.labelled import read_labelled
from plainer.errors import InputError, UsageError
from plainer.evaluation.labels import LABELS, printed
from plainer.evaluation.test_sets import TestSet
from plainer.files import same_file, write_bytes
from plainer.progress import Progress

if TYPE_CHECKING:
    from plainer.evaluation.scoring import Scored

_MAX_SYSTEMS_ACROSS = 3


def evaluate(
    outputs: given.OutputsArgument = None,
    test_set: given.TestSetOption = None,
    source: shared.SourceOption = None,
    reference: shared.ReferenceOption = None,
    labelled: Annotated[Path | None, Option(help="Score edits against this file of labelled sentences.")] = None,
    judgements: Annotated[list[Path] | None, Option(help="Further verdicts for --labelled. Repeatable.")] = None,
    model: given.ModelsOption = None,
    level: given.LevelsOption = None,
    no_guards: shared.NoGuardsOption = False,
    identity: Annotated[bool, Option("--identity", help="Add the system that copies its input.")] = False,
    reference_baseline: Annotated[
        bool, Option("--reference-baseline", help="Add each reference scored against the others.")
    ] = False,
    legacy: Annotated[bool, Option("--legacy", help="Add the SARI of papers before 2020.")] = False,
    nts: Annotated[bool, Option("--nts", help="Add the NTS paper's SARI and BLEU.")] = False,
    grammar: given.GrammarOption = False,
    resamples: Annotated[int, Option(min=1, max=100_000, help="The number of bootstrap resamples.")] = 1000,
    seed: shared.SeedOption = 0,
    as_json: given.JsonOption = False,
    report: Annotated[Path | None, Option(help="Also write a self-contained HTML report here.")] = None,
) -> None:
    """Score system outputs or models. Each after the first is tested against the first."""
    from plainer.evaluation import scoring
    from plainer.evaluation.edit_scores import edit_metric
    from plainer.evaluation.grammar import is_installed

    if (labelled and (test_set or source or reference)) or (judgements and not labelled):
        raise UsageError("--labelled brings its own sentences, and --judgements goes only with it")
    read = [*(outputs or ()), *(reference or ()), *(judgements or ()), *filter(None, (source, labelled))]
    if report and any(same_file(report, path) for path in read):
        raise UsageError(f"{report} is an input: give the report another name")
    rows = read_labelled([labelled], judgements or ()) if labelled else []
    if labelled and not rows:
        raise InputError(f"{labelled} has no sentences")
    if labelled:
        sentences = TestSet(labelled.name, [row.sentence.text for row in rows], [() for _ in rows])
    else:
        sentences = shared.chosen_set("--test-set", test_set, source, reference)
    metrics = scoring.choose_metrics(
        sentences,
        legacy=legacy,
        nts=nts or sentences.name == "nts-test",
        grammar=grammar or bool(report and is_installed()),
    )
    systems = given.load_systems(sentences, outputs or [], model or [], level or [], guards=not no_guards)
    systems += [given.System("identity", sentences.sources)] * identity
    if not systems and not reference_baseline:
        raise UsageError("nothing to score: give files of output, --model or --level")

    scored = []
    with progress_display() as progress:
        for done, system in enumerate(systems):
            progress(Progress("scoring", done, len(systems)))
            own = [edit_metric(rows, system.outputs, system.edits)] if rows else []
            scored.append(
                scoring.evaluate(
                    sentences,
                    system.outputs,
                    [*own, *metrics],
                    name=system.name,
                    resamples=resamples,
                    seed=seed,
                )
            )
    if reference_baseline:
        scored.append(scoring.reference_baseline(sentences, metrics, resamples=resamples, seed=seed))

    if as_json:
        _print_json(scored)
    else:
        _print_scores(sentences, scored)
    if report:
        from plainer.evaluation.report.page import render_report

        write_bytes(report, render_report(sentences, scored).encode(errors="replace"))
        say(f"Wrote {report}")


def _print_json(scored: Sequence["Scored"]) -> None:
    """One object for one system, and a list for several."""
    from plainer.evaluation.scoring import compare

    records = [system.to_dict() for system in scored]
    for system, record in zip(scored[1:], records[1:], strict=True):
        record["baseline"] = scored[0].name
        record["differences"] = {key: gap._asdict() for key, gap in compare(system, scored[0]).items()}
    print(json.dumps(records if len(records) > 1 else records[0], indent=2))


def _print_scores(test_set: TestSet, scored: Sequence["Scored"]) -> None:
    from plainer.evaluation.scoring import compare

    def cell(system: "Scored", key: str, p: float | None) -> str:
        if key not in system.samples:
            return ""
        value, low, high = (printed(key, number) for number in system[key][:3])
        return f"{value} [{low}, {high}]" + ("" if p is None else f" p={p:.3f}")

    print(one_line(f"{test_set.name}: {counted(len(test_set.sources), 'sentence')}, with 95% bootstrap intervals."))
    if len(scored) > 1:
        print(one_line(f"p is from a paired bootstrap test against {scored[0].name}."))
    for start in range(0, len(scored), _MAX_SYSTEMS_ACROSS):
        group = scored[start : start + _MAX_SYSTEMS_ACROSS]
        gaps = [{} if system is scored[0] else compare(system, scored[0]) for system in group]
        rows = [
            [
                LABELS[key],
                *(cell(s, key, gap[key].p if key in gap else None) for s, gap in zip(group, gaps, strict=True)),
            ]
            for key in scored[0].samples
        ]
        print()
        print_table(["Score", *(system.name for system in group)], rows)
    print()
    for signature in dict.fromkeys(signature for system in scored for signature in system.signatures.values()):
        print(one_line(signature))
