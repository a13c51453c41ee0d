"""plainer adapt"""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from plainer.cli import pairs as given
from plainer.cli.options import CheckpointsOption, ModelOption, OutModelOption, SeedOption, check_not_input
from plainer.cli.terminal import counted, needing_extra, progress_display, say
from plainer.files import read_lines
from plainer.model.folder import ModelFolder, check_destination


def adapt(
    pairs: Annotated[Path, Argument(help="The folder that 'plainer align' wrote, or a file of sentence pairs.")],
    out: OutModelOption,
    model: ModelOption = None,
    epochs: Annotated[int, Option(min=1, help="How often to read the pairs.")] = 2,
    sample: given.SampleOption = None,
    target: given.TargetOption = None,
    column: given.ColumnsOption = None,
    seed: SeedOption = 0,
    checkpoints: CheckpointsOption = None,
) -> None:
    """Fine-tune a model on your own pairs, so that it edits in your style. Run it again to resume."""
    with needing_extra("train"):
        from plainer.corpora.pairs import read_pairs
        from plainer.training.phrase import adaptation
        from plainer.training.run import checkpoints_for

    base = ModelFolder.open(model)
    check_not_input(out, base.path)
    check_destination(out)
    chosen = given.chosen_pairs(pairs / "train.tsv" if pairs.is_dir() else pairs, target, column, out, sample=sample)
    valid = pairs / "valid.tsv"
    held_out = read_pairs(valid) if valid.is_file() and any(read_lines(valid)[1:]) else []
    with progress_display() as report:
        adaptation.adapt(
            base, chosen, held_out, out, checkpoints or checkpoints_for(out), epochs=epochs, seed=seed, report=report
        )
    say(f"Wrote {out} from {counted(len(chosen), 'pair')}. Use it with: plainer simplify --model {out}")
