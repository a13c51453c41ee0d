"""plainer augment"""

import shutil
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option, Typer

from plainer.cli import pairs as given
from plainer.cli.ensemble import WeightsOption, read_ensemble
from plainer.cli.options import OutFileOption, SeedOption
from plainer.cli.terminal import counted, needing_extra, progress_display, say

if TYPE_CHECKING:
    from plainer.corpora.pairs import Pair
    from plainer.training.augmentation import Maker

app = Typer(help="Make new training pairs from old ones.", no_args_is_help=True, rich_markup_mode=None)


@app.command()
def back_translate(
    pairs: given.PairsArgument,
    out: OutFileOption,
    language: Annotated[list[str] | None, Option(help="Go by way of this one. Repeatable. Default: de, fr")] = None,
    translator: Annotated[
        str | None, Option(help="Marian models named with {source} and {target}, or a T5 model. Default: opus-mt")
    ] = None,
    target: given.TargetOption = None,
    column: given.ColumnsOption = None,
    sample: given.SampleOption = None,
) -> None:
    """Paraphrase each target by translating it there and back. Run it again to resume."""
    with needing_extra("train"):
        from plainer.training.translation import OPUS_MT, RoundTrip

    chosen = given.chosen_pairs(pairs, target, column, out, sample=sample)
    name = translator or OPUS_MT
    trips = {code: RoundTrip(name, code) for code in language or ("de", "fr")}
    for trip in trips.values():
        trip.check()
    _make(chosen, [(f"by way of {code}", trip.name, trip) for code, trip in trips.items()], out)


@app.command()
def distil(
    pairs: given.PairsArgument,
    out: OutFileOption,
    teacher: Annotated[list[Path], Option(help="A tst model. Repeatable; the paper has three.")],
    weight: WeightsOption = None,
    target: given.TargetOption = None,
    column: given.ColumnsOption = None,
    sample: given.SampleOption = None,
) -> None:
    """Give each source an ensemble's output as its target. Run it again to resume."""
    with needing_extra("train"):
        from plainer.training.augmentation import distiller

    teachers = read_ensemble(teacher, weight)
    chosen = given.chosen_pairs(pairs, target, column, out, sample=sample)
    _make(chosen, [("distilling", teachers.digest(), distiller(teachers))], out)


@app.command()
def mistakes(
    pairs: given.PairsArgument,
    out: OutFileOption,
    rate: Annotated[float, Option(min=0, max=1, help="The share of tokens to damage.")] = 0.12,
    seed: SeedOption = 0,
    target: given.TargetOption = None,
    column: given.ColumnsOption = None,
    sample: given.SampleOption = None,
) -> None:
    """Put grammar mistakes into each target, and pair it with its clean self."""
    from plainer.corpora.mistakes import with_mistakes

    chosen = given.chosen_pairs(pairs, target, column, out, sample=sample)
    _write(out, list(with_mistakes((pair.target for pair in chosen), rate, seed)))


def _make(pairs: "Sequence[Pair]", makers: "Sequence[tuple[str, str, Maker]]", out: Path) -> None:
    from plainer.training.augmentation import in_parts

    parts = out.with_name(f".{out.name}.parts")
    with progress_display() as report:
        made = [pair for task, maker, make in makers for pair in in_parts(pairs, make, maker, parts, task, report)]
    _write(out, made)
    shutil.rmtree(parts, ignore_errors=True)


def _write(out: Path, pairs: "Sequence[Pair]") -> None:
    from plainer.corpora.pairs import write_pairs

    write_pairs(out, pairs)
    say(f"Wrote {counted(len(pairs), 'new pair')} to {out}.")
