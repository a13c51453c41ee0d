"""Counting n-grams."""

from collections import Counter
from collections.abc import Iterable
from itertools import chain

Tokens = tuple[str, ...]
ORDERS = (1, 2, 3, 4)


def ngrams(lines: Iterable[Tokens], order: int) -> Counter[Tokens]:
    """The n-grams of one order, summed over the lines."""
    shifts = range(order)
    return Counter(chain.from_iterable([zip(*[line[i:] for i in shifts], strict=False) for line in lines]))
