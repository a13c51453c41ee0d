"""plainer reproduce"""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from plainer.cli.tables import print_table
from plainer.cli.terminal import needing_extra, one_line, progress_display


def reproduce(
    recipe: Annotated[Path, Argument(help="A tst recipe with an [ablation], or an nts recipe.")],
    out: Annotated[Path, Option("--out", "-o", help="The folder for checkpoints and outputs.")],
    seed: Annotated[list[int] | None, Option(min=0, help="A seed to run with. Repeatable.")] = None,
    scores: Annotated[Path | None, Option(help="Where scores are saved. Default: OUT/scores.json")] = None,
) -> None:
    """Run a paper's experiment and print its tables. Run it again after an interruption to resume."""
    with needing_extra("train"):
        from plainer.training.nts import study
        from plainer.training.recipe import engine_of
        from plainer.training.tst import ablation

    experiments = {"tst": ablation.reproduce, "nts": study.reproduce}
    run = experiments[engine_of(recipe, experiments)]
    with progress_display() as report:
        tables = run(recipe, out, scores or out / "scores.json", seed or [], report)
    for table in tables:
        print(f"{one_line(table.title)}\n")
        print_table(table.header, table.rows, left=table.labels)
        print()
