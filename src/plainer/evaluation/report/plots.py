"""The geometry of the report's plots. The template draws them as SVG."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

WIDTH, HEIGHT = 560, 360
LEFT, RIGHT, TOP, BOTTOM = 56, 536, 16, 308


class Point(NamedTuple):
    x: float
    y: float
    note: str


class Series(NamedTuple):
    number: int
    """The system's, which also picks its colour."""
    points: Sequence[Point]


@dataclass(frozen=True)
class Plot:
    """In pixels."""

    title: str
    x_label: str
    y_label: str
    x_ticks: Sequence[tuple[float, str]]
    y_ticks: Sequence[tuple[float, str]]
    series: Sequence[Series]


def plot(title: str, x_label: str, y_label: str, series: Sequence[Series], categories: Sequence[str] = ()) -> Plot:
    """Place data on a plot. With `categories`, each x is an index into them."""
    points = [point for one in series for point in one.points]
    xs = [(float(i), name) for i, name in enumerate(categories)] or _ticks([point.x for point in points])
    ys = _ticks([point.y for point in points])
    margin = 0.4 if categories else (xs[-1][0] - xs[0][0]) / 30

    def x_of(value: float) -> float:
        return round(LEFT + (RIGHT - LEFT) * (value - xs[0][0] + margin) / (xs[-1][0] - xs[0][0] + 2 * margin), 1)

    def y_of(value: float) -> float:
        return round(BOTTOM - (BOTTOM - TOP) * (value - ys[0][0]) / (ys[-1][0] - ys[0][0]), 1)

    placed = [Series(one.number, [Point(x_of(p.x), y_of(p.y), p.note) for p in one.points]) for one in series]
    return Plot(title, x_label, y_label, [(x_of(v), t) for v, t in xs], [(y_of(v), t) for v, t in ys], placed)


def _ticks(values: Sequence[float]) -> list[tuple[float, str]]:
    """Round numbers that enclose the values."""
    low, high = min(values), max(max(values), min(values) + 1)
    power = 10 ** math.floor(math.log10((high - low) / 6))
    step = next(power * factor for factor in (1, 2, 5, 10) if (high - low) / (power * factor) <= 6)
    return [(n * step, f"{n * step:g}") for n in range(math.floor(low / step), math.ceil(high / step) + 1)]
