"""plainer tune"""

from dataclasses import replace
from pathlib import Path
from typing import Annotated

from typer import Option

from plainer.cli.options import ModelOption, NoGuardsOption, ReferenceOption, SeedOption, SourceOption, chosen_set
from plainer.cli.terminal import needing_extra, progress_display
from plainer.errors import UsageError
from plainer.files import same_file
from plainer.model.folder import ModelFolder, check_destination


def tune(
    name: Annotated[str, Option(help="The name of the level to save.")],
    valid_set: Annotated[str | None, Option(help="A validation set, such as asset-valid.")] = None,
    source: SourceOption = None,
    reference: ReferenceOption = None,
    model: ModelOption = None,
    out: Annotated[Path | None, Option("--out", "-o", help="Save to a copy of the model in this folder.")] = None,
    trials: Annotated[int, Option(min=1, help="How many settings to try.")] = 150,
    sentences: Annotated[int | None, Option(min=1, help="Use only the first so many sentences.")] = None,
    min_bleu: Annotated[float, Option(help="Penalise settings whose BLEU is lower.")] = 65.0,
    seed: SeedOption = 0,
    no_guards: NoGuardsOption = False,
    overwrite: Annotated[bool, Option("--overwrite", help="Replace a level of the same name.")] = False,
) -> None:
    """Search a model's settings for the best SARI, and save them as a level."""
    with needing_extra("train"):
        from plainer.training import recipe, tuning

    if model is None and out is None:
        raise UsageError("the packaged model is not changed in place: give --out DIR for a copy, or --model DIR")
    folder = ModelFolder.open(model)
    if name in folder.levels and not overwrite:
        raise UsageError(f"the model already has a level {name!r}: choose another name, or pass --overwrite")
    copy = out if out and not same_file(out, folder.path) else None
    if copy:
        check_destination(copy)
    valid = chosen_set("--valid-set", valid_set, source, reference).first(sentences)
    if valid_set and "test" in valid.name:
        raise UsageError(f"{valid_set} is a test set: tune on a validation set")
    goal = recipe.Tuning(valid_set=valid.name, trials=trials, min_bleu=min_bleu, guards=not no_guards)
    with progress_display() as report:
        best = tuning.tune_for(folder, goal, valid, seed, report)
    folder = replace(folder, levels={**folder.levels, name: best.level})
    if copy:
        folder = folder.copy_to(copy)
    else:
        folder.save()
    print(f"Saved the level {name!r} in {folder.path}: SARI {best.sari:.2f}, BLEU {best.bleu:.2f} on {valid.name}")
    print(", ".join(f"{option} {value:g}" for option, value in best.level.options.items()))
