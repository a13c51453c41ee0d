"""What every metric is: counts for each sentence, and a function from summed counts to scores.

Because counts add up, a bootstrap resample costs one matrix product, not another pass over the text.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]


@dataclass(frozen=True)
class Metric:
    keys: tuple[str, ...]
    """The names of the scores."""
    signature: str
    """Names the variant. Scores are comparable only if their signatures are equal."""
    counts: Callable[[str, str, Sequence[str]], Sequence[float]]
    """From a source, an output and the references."""
    scores: Callable[[Floats], Floats]
    """From [samples, counts] to [samples, keys]."""


def mean_of(
    keys: tuple[str, ...], signature: str, values: Callable[[str, str, Sequence[str]], Sequence[float]]
) -> Metric:
    """A metric whose scores are plain means over sentences."""
    return Metric(keys, signature, lambda *example: [*values(*example), 1], lambda sums: sums[:, :-1] / sums[:, -1:])
