"""Going on from earlier lessons: all that is new, and a share of what has been seen."""

import random
from collections.abc import Sequence, Set
from dataclasses import dataclass

from plainer.corpora.labelled import LabelledSentence


@dataclass(frozen=True)
class Replay:
    seen: Set[str] = frozenset()
    """The ids of the sentences that an earlier lesson had, with the same labels."""
    share: float = 1.0

    def choose(self, rows: Sequence[LabelledSentence], rng: random.Random) -> list[LabelledSentence]:
        old = [row for row in rows if row.id in self.seen]
        return [row for row in rows if row.id not in self.seen] + rng.sample(old, round(self.share * len(old)))
