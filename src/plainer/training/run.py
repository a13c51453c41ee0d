"""Training a model of any engine from its recipe."""

from importlib import import_module
from pathlib import Path

from plainer.model.folder import ModelFolder, check_destination
from plainer.progress import Report, ignore
from plainer.training import processes
from plainer.training.recipe import engine_of

ENGINES = ("phrase", "tst", "nts")


def train(recipe_path: Path, out: Path, *, checkpoints: Path | None = None, report: Report = ignore) -> ModelFolder:
    """Run again after a kill to resume. `out` is not touched until the model is complete."""
    run = import_module(f"plainer.training.{engine_of(recipe_path, ENGINES)}.run")
    check_destination(out)
    checkpoints = checkpoints or checkpoints_for(out)
    with processes.joined():
        run.train(recipe_path, out, checkpoints, ignore if processes.rank() else report)
        processes.wait_for_all()
    return ModelFolder.open(out)


def checkpoints_for(out: Path) -> Path:
    return out.resolve().with_name(f"{out.resolve().name}.checkpoints")
