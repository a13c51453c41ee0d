"""plainer export"""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from plainer.cli.options import OutModelOption
from plainer.cli.terminal import needing_extra, say
from plainer.model.folder import check_destination


def export(
    checkpoint: Annotated[Path, Argument(help="A GECToR checkpoint, such as roberta_1_tst.th.", exists=True)],
    out: OutModelOption,
    tags: Annotated[Path, Option(help="The labels.txt that it was trained with.")],
    encoder: Annotated[str, Option(help="Its encoder: a Hugging Face name or a folder.")] = "FacebookAI/roberta-base",
    int8: Annotated[bool, Option("--int8", help="Use 8-bit weights: faster, but not the same edits.")] = False,
) -> None:
    """Turn a GECToR checkpoint into a model folder, which runs without PyTorch."""
    with needing_extra("train"):
        from plainer.training.tst.conversion import convert

    check_destination(out)
    levels = convert(checkpoint, tags, encoder, out, int8=int8)
    say(f"Wrote {out}, with the levels {', '.join(levels)}.")
