"""How often edits of each confidence are right, as an SVG picture."""

from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path
from statistics import mean

EDGES = (0.5, 0.7, 0.8, 0.875, 0.925, 0.96, 0.98, 1.001)
TICKS = (0.5, 0.6, 0.7, 0.8, 0.9, 1.0)


def x_of(share: float) -> float:
    return round(60 + 800 * (share - 0.5), 1)


def y_of(share: float) -> float:
    return round(330 - 600 * (max(share, 0.5) - 0.5), 1)


def write_plot(edits: Sequence[tuple[float, float]], path: Path) -> None:
    """Each edit is its confidence and the share of judges who did not call it wrong."""
    parts = ['<rect width="500" height="380" fill="white"/>']
    for tick in TICKS:
        parts.append(f'<path d="M60 {y_of(tick)}H460M{x_of(tick)} 30V330" stroke="#ddd"/>')
        parts.append(f'<text x="{x_of(tick)}" y="348">{tick}</text><text x="42" y="{y_of(tick) + 4}">{tick}</text>')
    parts.append('<path d="M60 330L460 30" stroke="#777" stroke-dasharray="4"/>')
    parts.append('<text x="260" y="370">Confidence (beside each point, its number of edits)</text>')
    parts.append('<text transform="translate(16 180) rotate(-90)">Share not judged wrong</text>')
    for low, high in pairwise(EDGES):
        if own := [edit for edit in edits if low <= edit[0] < high]:
            confidence, right = map(mean, zip(*own, strict=True))
            print(f"confidence {confidence:.3f}: {right:.1%} of {len(own)} right")
            x, y = x_of(confidence), y_of(right)
            parts.append(f'<circle cx="{x}" cy="{y}" r="4" fill="#0b5cad"/>')
            parts.append(f'<text x="{x - 8:.1f}" y="{y - 8:.1f}" font-size="10">{len(own)}</text>')
    style = 'viewBox="0 0 500 380" width="500" font-family="sans-serif" font-size="13" text-anchor="middle"'
    path.write_text("\n".join([f'<svg xmlns="http://www.w3.org/2000/svg" {style}>', *parts, "</svg>\n"]))
