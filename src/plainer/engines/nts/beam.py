"""Beam search. All live hypotheses go through the network as one batch."""

from collections.abc import Callable, Hashable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

State = Sequence[NDArray[np.float32]]
"""Arrays with a row for each hypothesis."""


class Step(NamedTuple):
    scores: NDArray[np.float32]
    """[hypotheses, words]: log probabilities."""
    attended: NDArray[np.int64]
    """[hypotheses]: the source position that has the most attention."""
    state: State


class Path(NamedTuple):
    score: float
    words: tuple[int, ...] = ()
    attended: tuple[int, ...] = ()


def beam_search(
    step: Callable[[NDArray[np.int64], State], Step],
    state: State,
    *,
    start: int,
    end: int,
    beam: int,
    best: int,
    max_length: int,
    identity: Callable[[Path], Hashable] = lambda path: path.words,
) -> list[Path]:
    """The likeliest finished paths, none empty and no two with the same identity. Length is not normalised."""
    live = [Path(0.0)]
    finished: dict[Hashable, Path] = {}
    for length in range(max_length + 1):
        scores, attended, state = step(np.array([path.words[-1] if length else start for path in live]), state)
        totals = scores + np.array([path.score for path in live], np.float32)[:, None]
        if not length:
            totals[:, end] = -np.inf
        if length == max_length:
            totals[:, :end] = totals[:, end + 1 :] = -np.inf
        parents, following = [], []
        for parent, word in _highest(totals, beam + len(live)):  # enough to fill the beam even if every path ends
            path = live[parent]._replace(score=float(totals[parent, word]))
            if word != end:
                parents.append(parent)
                following.append(Path(path.score, (*path.words, word), (*path.attended, int(attended[parent]))))
            elif path.score > finished.get(identity(path), Path(-np.inf)).score:
                finished[identity(path)] = path
            if len(following) == beam:
                break
        ranked = sorted(finished.values(), reverse=True)[:best]
        # A score only falls as its path grows, so no live path can overtake these.
        if not following or (len(ranked) == best and following[0].score <= ranked[-1].score):
            break
        live, state = following, [array[parents] for array in state]
    return ranked


def _highest(totals: NDArray[np.float32], count: int) -> list[tuple[int, int]]:
    flat = totals.ravel()
    top = np.argpartition(flat, -min(count, len(flat)))[-count:]
    top = top[np.lexsort((top, -flat[top]))]
    return [divmod(int(index), totals.shape[1]) for index in top if np.isfinite(flat[index])]
