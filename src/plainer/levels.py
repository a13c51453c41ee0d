"""Levels, and the stage that picks among proposed changes."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from plainer.text.changes import ALL_KINDS, Change, Kind
from plainer.text.language import FUNCTION_WORDS
from plainer.text.moves import carries
from plainer.text.words import Sentence, is_word, key_of
from plainer.vocabulary import Vocabulary

USUAL_KINDS: dict[str, tuple[Kind, ...]] = {
    "light": ("swap", "trim"),
    "standard": ("swap", "trim", "split"),
    "bold": ("swap", "trim", "split", "drop"),
}
"""The kinds of edit that each of the three levels makes, with any engine."""

_EASY_GRADE, _HARD_GRADE = 5.0, 11.0
_ECHO_DISTANCE = 3


@dataclass(frozen=True)
class Level:
    thresholds: Mapping[Kind, float]
    """The least confidence for each kind of edit. A kind that is not listed is never made."""
    min_gain: float = 0.0
    """The least gain that is worth an edit in a hard sentence."""
    min_gain_if_easy: float = 0.0
    """The same in a sentence that is already easy to read."""
    passes: int = 1
    """How many times the engine reads a sentence; later passes read the edited one."""
    options: Mapping[str, float] = field(default_factory=dict)
    """Settings that only the engine understands."""

    def __post_init__(self) -> None:
        numbers = [*self.thresholds.values(), self.min_gain, self.min_gain_if_easy, *self.options.values()]
        if not set(self.thresholds) <= set(ALL_KINDS):
            raise ValueError(f"a level's kinds must be among {', '.join(ALL_KINDS)}")
        if not all(isinstance(number, int | float) for number in numbers) or not isinstance(self.passes, int):
            raise ValueError("a level's settings must be numbers")

    def wants(self, change: Change, grade: float) -> bool:
        """Whether a change would be worth making, if it is right, in a sentence of this reading grade."""
        ease = min(max((_HARD_GRADE - grade) / (_HARD_GRADE - _EASY_GRADE), 0.0), 1.0)
        return change.kind in self.thresholds and change.gain >= max(self.min_gain, ease * self.min_gain_if_easy)

    def trusts(self, change: Change) -> bool:
        return change.confidence is None or change.confidence >= self.thresholds[change.kind]


def level_by_options(name: str, options: Mapping[str, float], kinds: Iterable[Kind] | None = None) -> Level:
    """For an engine whose options decide which edits are made, so that no kind has a threshold."""
    return Level(dict.fromkeys(kinds or USUAL_KINDS.get(name, USUAL_KINDS["bold"]), 0.0), options=options)


def pick(
    sentence: Sentence,
    changes: Iterable[Change],
    *,
    settled: Iterable[Change] = (),
    tidy: bool = True,
    vocabulary: Vocabulary | None = None,
) -> list[Change]:
    """The settled changes and the surest others that do not overlap (or, with `tidy`, clash), by position.

    Moves come first, and overlap only the changes that they carry along. Rivals come last.
    """
    picked = list(settled)
    for change in sorted(changes, key=_precedence):
        if any(_overlap(change, other) for other in picked) or (vocabulary and not vocabulary.allows(sentence, change)):
            continue
        if change.parts or not (tidy and _clashes(sentence, change, [other for other in picked if not other.parts])):
            picked.append(change)
            if vocabulary:
                vocabulary.settle(sentence, change)
    return sorted(picked, key=lambda change: change.first)


def _precedence(change: Change) -> tuple[bool, bool, float]:
    return not change.parts, change.is_rival, -(1.0 if change.confidence is None else change.confidence)


def _overlap(one: Change, other: Change) -> bool:
    if one.parts and other.parts:  # one may open the sentence that the other ends
        return one.first <= other.stop and other.first <= one.stop
    return one.first < other.stop and other.first < one.stop and not carries(one, other) and not carries(other, one)


def _clashes(sentence: Sentence, change: Change, picked: Sequence[Change]) -> bool:
    """Whether it doubles a word ("rules and rules"), merges two terms, or leaves a stump of a sentence."""
    keys = sentence.keys
    old, new = keys[change.first : change.stop], [key_of(word) for word in change.new]
    before = list(keys[max(change.first - _ECHO_DISTANCE, 0) : change.first])
    after = list(keys[change.stop : change.stop + _ECHO_DISTANCE])
    content = _content(new) - _content(old)
    if _stutters(before, new, after) or content & _content(before + after):
        return True
    for other in picked:
        left, right = sorted((other, change), key=lambda change: change.first)
        between = list(keys[left.stop : right.first])
        if left.kind == right.kind == "split" and len(between) < 5:
            return True
        if not between and _stutters(list(left.new), list(right.new), []):
            return True
        same_term = keys[other.first][:5] == old[0][:5]
        if content & _content(other.new) and (len(between) <= _ECHO_DISTANCE or not same_term):
            return True
    return False


def _stutters(before: list[str], new: list[str], after: list[str]) -> bool:
    """Whether one or two words repeat across either end of the new ones, as in "up to up to"."""
    seams = ((before, new + after), (before + new, after))
    return any(len(left) >= n and left[-n:] == right[:n] and is_word(left[-1]) for left, right in seams for n in (1, 2))


def _content(words: Iterable[str]) -> set[str]:
    return {word.removesuffix("s") for word in words if is_word(word) and word not in FUNCTION_WORDS}
