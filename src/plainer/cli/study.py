"""plainer study"""

import json
from dataclasses import asdict
from enum import StrEnum
from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer

from plainer.cli import options as shared
from plainer.cli import systems as given
from plainer.cli.tables import print_table
from plainer.cli.terminal import counted, say
from plainer.errors import UsageError
from plainer.evaluation.labels import LABELS

app = Typer(help="Run a blind rating study, as in the NTS paper.", no_args_is_help=True, rich_markup_mode=None)

StudyFolder = Annotated[Path, Argument(help="The study's folder.")]


class SheetFormat(StrEnum):
    XLSX = "xlsx"
    CSV = "csv"


@app.command()
def new(
    folder: StudyFolder,
    rater: Annotated[list[str], Option(help="A rater's name. Give two or more; the first two count changes.")],
    outputs: given.OutputsArgument = None,
    simplicity_rater: Annotated[list[str] | None, Option(help="A rater of simplicity alone. Repeatable.")] = None,
    test_set: given.TestSetOption = None,
    source: shared.SourceOption = None,
    reference: shared.ReferenceOption = None,
    model: given.ModelsOption = None,
    level: given.LevelsOption = None,
    sentences: Annotated[int, Option(min=1, help="Rate the first so many sentences.")] = 70,
    format: Annotated[SheetFormat, Option(help="The format of the sheets.")] = SheetFormat.XLSX,
    seed: shared.SeedOption = 0,
    model_labelled: Annotated[bool, Option("--model-labelled", help="Record that the raters are models.")] = False,
) -> None:
    """Write a blind, shuffled rating sheet for each rater."""
    from plainer.evaluation.study.design import KEY_FILE, design_study
    from plainer.evaluation.study.sheets import SHEETS, write_study

    chosen = shared.chosen_set("--test-set", test_set, source, reference)
    if not (systems := given.load_systems(chosen, outputs or [], model or [], level or [])):
        raise UsageError("nothing to rate: give files of output, --model or --level")
    study = design_study(
        chosen,
        {system.name: system.outputs for system in systems},
        rater,
        simplicity_rater or (),
        sentences=sentences,
        sheet_format=format.value,
        seed=seed,
        model_labelled=model_labelled,
    )
    write_study(study, folder)
    say(
        f"Wrote {counted(len(study.raters), 'sheet')} of {counted(len(study.items), 'row')} to {folder / SHEETS}. "
        f"Do not show the raters {KEY_FILE}: it says which system wrote what."
    )


@app.command()
def report(folder: StudyFolder, as_json: given.JsonOption = False) -> None:
    """Read the sheets back, ask for a third rating where two counts differ, and print the results."""
    from plainer.evaluation.study.results import Ratings

    ratings = Ratings(folder)
    study, table, agreement = ratings.study, ratings.table(), ratings.agreement()
    if as_json:
        record = {
            "systems": [asdict(row) for row in table],
            "agreement": {column: asdict(figures) for column, figures in agreement.items()},
            "awaiting_third_rating": len(ratings.disputed),
            "model_labelled": study.model_labelled,
            "signatures": study.signatures,
        }
        print(json.dumps(record, indent=2))
    else:
        kind = "Model-labelled ratings" if study.model_labelled else "Ratings"
        print(f"{kind} of the first {counted(len(study.sources), 'sentence')}; SARI and BLEU of the whole test set.\n")
        styles = "{}", "{:.1f}%", "{}", "{:.1f}%", "{:.2f}", "{:.2f}", "{:+.2f}", "{:.2f}", "{:.2f}"
        print_table(
            [
                "System",
                "Changed sentences",
                "Total changes",
                "Correct changes",
                "G",
                "M",
                "S",
                "SARI",
                "BLEU",
            ],
            [list(map(_figure, styles, asdict(row).values())) for row in table],
        )
        print()
        print_table(
            ["Agreement", "Exact", "Weighted kappa"],
            [[column, f"{a.exact:.1f}%", _figure("{:.2f}", a.kappa)] for column, a in agreement.items()],
        )
        print("", *study.signatures, sep="\n")
    if sheets := ratings.ask_for_third_ratings():
        say(
            f"The two counts differ for {counted(len(ratings.disputed), 'item')}. "
            f"Have a third rater fill in {', '.join(map(str, sheets))}, then run this again."
        )


@app.command()
def correlate(
    ratings: Annotated[Path, Argument(help="A study's folder, or a sheet of ratings laid out as ASSET's are.")],
    test_set: given.TestSetOption = None,
    source: shared.SourceOption = None,
    reference: shared.ReferenceOption = None,
    grammar: given.GrammarOption = False,
    as_json: given.JsonOption = False,
) -> None:
    """Correlate each metric with ratings. For a sheet, SARI and BLEU need the test set."""
    from plainer.evaluation.study import correlation
    from plainer.evaluation.study.results import Ratings

    if ratings.is_dir():
        rated = correlation.from_study(Ratings(ratings))
    else:
        chosen = shared.chosen_set("--test-set", test_set, source, reference) if test_set or source else None
        rated = correlation.read_rating_file(ratings, chosen)
    found = correlation.correlate(rated, grammar=grammar)
    if as_json:
        print(json.dumps({key: {a: c._asdict() for a, c in row.items()} for key, row in found.items()}, indent=2))
        return
    aspects = list(dict.fromkeys(aspect for row in found.values() for aspect in row))
    print(f"Pearson / Spearman correlations over {counted(len(rated), 'rated output')}.\n")
    print_table(
        ["Score", *aspects],
        [
            [
                LABELS[key],
                *(f"{row[a].pearson:+.2f} / {row[a].spearman:+.2f}" if a in row else "-" for a in aspects),
            ]
            for key, row in found.items()
        ],
    )


def _figure(style: str, value: object) -> str:
    return "-" if value is None else style.format(value)
