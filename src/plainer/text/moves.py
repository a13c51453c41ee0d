"""Changes that move or copy runs of a sentence's own words."""

from collections.abc import Iterable, Sequence

from plainer.text.changes import Change, Part
from plainer.text.words import Sentence, Span


def move_of(sentence: Sentence, first: int, stop: int, parts: Iterable[Part], reason: str) -> Change:
    kept = tuple(part for part in parts if isinstance(part, str) or part[0] < part[1])
    new = (word for part in kept for word in ([part] if isinstance(part, str) else sentence.words[slice(*part)]))
    return Change(first, stop, tuple(new), "rewrite", parts=kept, reason=reason)


def runs_of(move: Change) -> list[Span]:
    return [part for part in move.parts if not isinstance(part, str)]


def carries(move: Change, change: Change) -> bool:
    """Whether the change lies within a run that the move takes along, so that both can be made."""
    is_inside = move.first <= change.first and change.stop <= move.stop and change.kind in ("swap", "trim", "explain")
    return is_inside and any(first <= change.first and change.stop <= stop for first, stop in runs_of(move))


def cuts(sentence: Sentence, move: Change, spans: Sequence[Span]) -> bool:
    """Whether the move would break up one of these ranges of characters, and not take it along whole."""
    start, end = sentence.span(move.first, move.stop)
    runs = [sentence.span(*run) for run in runs_of(move)]
    reached = (span for span in spans if span[0] < end and start < span[1])
    return any(not any(left <= span[0] and span[1] <= right for left, right in runs) for span in reached)
