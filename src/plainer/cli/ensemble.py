"""plainer ensemble"""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from plainer.cli.options import OutModelOption, check_not_input
from plainer.cli.terminal import counted, say
from plainer.model.folder import ModelFolder, check_destination, write_model

if TYPE_CHECKING:
    from plainer.engines.tst.members import Ensemble

WeightsOption = Annotated[list[float] | None, Option("--weight", help="A weight for each model. Default: equal.")]


def ensemble(
    models: Annotated[list[Path], Argument(help="tst models that have the same tags.")],
    out: OutModelOption,
    weight: WeightsOption = None,
) -> None:
    """Join tst models into one that averages their probabilities."""
    from plainer.engines.tst.levels import default_levels

    check_destination(out)
    check_not_input(out, *models)
    joined = read_ensemble(models, weight)
    names = ", ".join(path.resolve().name for path in models)
    card = f"# An ensemble of {names}\n\nTheir cards give their data and licences. Their tuned levels are left out.\n"
    write_model(out, "tst", joined.files(), default_levels(), card)
    say(f"Wrote {out}, with {counted(len(joined.members), 'member')}.")


def read_ensemble(models: Sequence[Path], weights: Sequence[float] | None) -> "Ensemble":
    from plainer.engines.tst.members import Ensemble

    return Ensemble.of([(str(path), Ensemble.read(ModelFolder.open(path))) for path in models], weights or ())
