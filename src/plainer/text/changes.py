"""Changes: edits at the level of words, before capitals, articles and spacing are mended."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Literal, TypeVar, get_args

from plainer.text.words import Sentence, Span, split_words

Kind = Literal["swap", "trim", "split", "drop", "rewrite", "explain"]
ALL_KINDS: tuple[Kind, ...] = get_args(Kind)
Phrase = tuple[str, ...]
Part = Span | str
"""A run of the sentence's own words, as (first, stop), or one new word."""


@dataclass(frozen=True, slots=True)
class Change:
    """Replace a sentence's words `first` up to `stop` (at least one) with `new`."""

    first: int
    stop: int
    new: Phrase
    kind: Kind = "swap"
    confidence: float | None = None
    alternatives: tuple[Phrase, ...] = ()
    gain: float = 1.0
    """How likely it is that a reader needs the change, from 0 to 1."""
    parts: tuple[Part, ...] = field(default=(), kw_only=True)
    """For a change that moves words, what `new` is made of."""
    is_rival: bool = field(default=False, kw_only=True)
    """Whether it is a second choice for its words, to be made only if the first is not."""
    reason: str = field(default="", kw_only=True)
    """A key of `reasons.REASONS`, where the words alone do not show why the change is made."""


C = TypeVar("C", bound=Change)


def without_overlaps(changes: Iterable[C], most: int | None = None) -> list[C]:
    """Keep each change that overlaps none kept before it, up to `most`, and sort them by position."""
    taken: set[int] = set()
    kept = []
    for change in changes:
        words = range(change.first, change.stop)
        if taken.isdisjoint(words):
            taken.update(words)
            kept.append(change)
    return sorted(kept[:most], key=lambda change: change.first)


def shared_ends(old: Sequence[str], new: Sequence[str]) -> tuple[int, int]:
    """How many words to trim from the front and the back of both, leaving at least one old word."""
    most = min(len(old) - 1, len(new))
    back = 0
    while back < most and old[-1 - back] == new[-1 - back]:
        back += 1
    front = 0
    while front + back < most and old[front] == new[front]:
        front += 1
    return front, back


def kind_of(old: Sequence[str], new: Sequence[str], *, loses_detail: bool = False) -> Kind:
    if "." in new and "." not in old:
        return "split"
    if loses_detail:
        return "drop"
    return "trim" if len(new) < len(old) and set(new) <= set(old) else "swap"


def in_whole_words(sentence: Sentence, start: int, end: int, new: str) -> tuple[int, int, list[str]]:
    """Widen a character edit to the words that it touches, as (first, stop, new words)."""
    first = bisect_right(sentence.spans, start, key=lambda span: span[1])
    stop = bisect_left(sentence.spans, end, key=lambda span: span[0])
    if first >= stop:  # an insertion between words takes a neighbour along
        first = min(first, len(sentence) - 1)
        stop = first + 1
    left, right = sentence.span(first, stop)
    return first, stop, split_words(sentence.text[left:start] + new + sentence.text[end:right])
