"""Counting n-grams."""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from itertools import chain

Tokens = tuple[str, ...]
ORDERS = (1, 2, 3, 4)


def ngrams(lines: Iterable[Tokens], order: int) -> Counter[Tokens]:
    """The n-grams of one order, summed over the lines."""
    shifts = range(order)
    return Counter(chain.from_iterable([zip(*[line[i:] for i in shifts], strict=False) for line in lines]))


@lru_cache(maxsize=8)  # the metrics take each sentence in turn
def reference_ngrams(references: tuple[Tokens, ...]) -> list[Counter[Tokens]]:
    """For each order. The counters are shared, and must not be changed."""
    return [ngrams(references, order) for order in ORDERS]
