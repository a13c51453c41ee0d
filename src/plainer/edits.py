"""Edits: character ranges of a source text and their replacements."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

from plainer.errors import UsageError
from plainer.text.changes import Kind
from plainer.text.words import Span

# An edit made of several takes the kind that a reviewer most needs to know about.
_KINDS_BY_WEIGHT: tuple[Kind, ...] = ("drop", "rewrite", "split", "explain", "swap", "trim")


@dataclass(frozen=True, slots=True)
class Edit:
    """Replace `source[start:end]`, which is `old`, with `new`."""

    start: int
    end: int
    old: str
    new: str
    kind: Kind = "swap"
    confidence: float | None = None
    """The estimated chance that the edit is not wrong; None if the engine has no estimate."""
    alternatives: tuple[str, ...] = ()
    """Other replacements for the same range."""
    reason: str = field(default="", compare=False)
    """Why the edit is made, in one short sentence."""

    def shifted(self, by: int) -> "Edit":
        return replace(self, start=self.start + by, end=self.end + by)


def apply_edits(source: str, edits: Iterable[Edit]) -> str:
    """Splice disjoint edits, given in any order, into the text that they were made for."""
    parts = []
    done = 0
    for edit in sorted(edits, key=lambda edit: (edit.start, edit.end)):
        if not 0 <= edit.start <= edit.end <= len(source) or source[edit.start : edit.end] != edit.old:
            raise UsageError(f"the edit of {edit.old!r} at {edit.start} was not made for this text")
        if edit.start < done:
            raise UsageError(f"the edit of {edit.old!r} at {edit.start} overlaps the one before it")
        parts += [source[done : edit.start], edit.new]
        done = edit.end
    return "".join([*parts, source[done:]])


def joint_kind(kinds: Iterable[Kind]) -> Kind:
    return min(kinds, key=_KINDS_BY_WEIGHT.index)


def joint_confidence(confidences: Iterable[float | None]) -> float | None:
    """The chance that all parts of a merged edit are right."""
    joint = 1.0
    for confidence in confidences:
        if confidence is None:
            return None
        joint *= confidence
    return round(joint, 4)


def move_span(span: Span, edits: Sequence[Edit]) -> Span:
    """Where a range of the source lies once the edits are made."""
    start, end = (
        position + sum(len(edit.new) - len(edit.old) for edit in edits if edit.end <= position) for position in span
    )
    return start, max(start, end)


def compose(source: str, first: Sequence[Edit], second: Sequence[Edit]) -> list[Edit]:
    """Edits of `source` that do what `first` and then `second` (made on its result) do.

    Edits of the two passes that overlap or touch depend on each other, and become one.
    """
    middle = apply_edits(source, first)
    placed = [(edit.start, edit.end, False, edit) for edit in second]
    growth = 0
    for edit in first:
        placed.append((edit.start + growth, edit.start + growth + len(edit.new), True, edit))
        growth += len(edit.new) - len(edit.old)
    placed.sort(key=lambda item: item[:2])

    composed = []
    index = growth = 0
    while index < len(placed):
        left, right = placed[index][:2]
        earlier: list[Edit] = []
        later: list[Edit] = []
        while index < len(placed) and placed[index][0] <= right:
            _, end, is_earlier, edit = placed[index]
            (earlier if is_earlier else later).append(edit)
            right = max(right, end)
            index += 1
        start = left - growth
        growth += sum(len(edit.new) - len(edit.old) for edit in earlier)
        if not later:
            composed += earlier
        elif not earlier:
            composed += [edit.shifted(start - left) for edit in later]
        else:
            old = source[start : right - growth]
            new = apply_edits(middle[left:right], (edit.shifted(-left) for edit in later))
            parts = earlier + later
            if new != old:
                kind, confidence = (
                    joint_kind(e.kind for e in parts),
                    joint_confidence(e.confidence for e in parts),
                )
                reason = next(part.reason for part in parts if part.kind == kind)
                composed.append(Edit(start, start + len(old), old, new, kind, confidence, reason=reason))
    return composed
