"""plainer train"""

import time
from datetime import timedelta
from pathlib import Path
from typing import Annotated

from typer import Argument

from plainer.cli.options import CheckpointsOption, OutModelOption
from plainer.cli.terminal import needing_extra, progress_display, say


def train(
    recipe: Annotated[Path, Argument(help="A TOML recipe, such as recipes/default.toml.")],
    out: OutModelOption,
    checkpoints: CheckpointsOption = None,
) -> None:
    """Train a model from a recipe. Run it again after an interruption to resume."""
    with needing_extra("train"):
        from plainer.training import processes, run

    began = time.monotonic()
    with progress_display() as report:
        folder = run.train(recipe, out, checkpoints=checkpoints, report=report)
    if processes.rank():
        return
    took = timedelta(seconds=round(time.monotonic() - began))
    say(f"Wrote {folder.path} in {took}, with the levels {', '.join(folder.levels)}. Its README.md has the scores.")
