"""What an experiment reports."""

from collections.abc import Sequence
from statistics import fmean, stdev
from typing import NamedTuple


class Table(NamedTuple):
    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    labels: int = 1
    """How many of the first columns are text."""


def mean_and_spread(values: Sequence[float], style: str = ".2f") -> str:
    """Over the seeds."""
    return f"{round(fmean(values), 2):{style}}" + (f" ± {stdev(values):.2f}" if len(values) > 1 else "")


def about_seeds(seeds: Sequence[int]) -> str:
    if len(seeds) == 1:
        return f"with seed {seeds[0]}"
    return f"as the mean ± the standard deviation over seeds {', '.join(map(str, seeds))}"
