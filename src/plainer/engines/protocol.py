"""What the simplifier asks of an engine."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple, Protocol, runtime_checkable

from plainer.text.changes import Change
from plainer.text.words import Sentence

Admit = Callable[[Change], bool]


class Interval(NamedTuple):
    """In a search space, every number between the two."""

    low: float
    high: float


class Engine(Protocol):
    @property
    def search_space(self) -> Mapping[str, Sequence[float]]:
        """The values that tuning may try for each of a level's `options`."""

    def propose(self, sentence: Sentence, options: Mapping[str, float], admit: Admit) -> Sequence[Change]:
        """Changes for one sentence, whatever its neighbours. They may overlap. Called from many threads.

        `admit` says whether a change could be used at all. An engine may ask it, to spend its effort
        elsewhere, giving the highest gain that the change could have. The simplifier asks again in any case.
        """


@runtime_checkable
class Confirming(Protocol):
    """An engine that can also check explanations of terms."""

    def confirm(self, sentence: Sentence, explanations: Sequence[Change]) -> Sequence[Change] | None:
        """Each with its confidence, or None if this model has not learnt to tell."""
