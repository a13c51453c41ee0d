"""Rewrites that move words. Rules find where one might be; the tagger decides, and marks its parts."""

from collections.abc import Mapping, Sequence
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from plainer.engines.phrase.interruptions import find_interruptions
from plainer.engines.phrase.passives import Verb, find_passives
from plainer.model.runtime import softmax
from plainer.text.changes import Change
from plainer.text.words import Sentence

STAY, SINGULAR, PLURAL = range(3)
"""The tags at a site's anchor: no rewrite, or one whose new subject has this number."""


class Site(Protocol):
    @property
    def anchor(self) -> int: ...

    @property
    def firsts(self) -> Sequence[int]:
        """The words at which the rewritten part may begin."""

    @property
    def lasts(self) -> Sequence[int]: ...

    def rewrite(self, first: int, last: int, plural: bool) -> Change | None: ...


def find_sites(sentence: Sentence, verbs: Mapping[str, Verb]) -> list[Site]:
    return [*find_passives(sentence, verbs), *find_interruptions(sentence)]


def best_rewrite(site: Site, pointers: NDArray[np.float32], tags: NDArray[np.float32]) -> tuple[Change | None, float]:
    """The likeliest rewrite at a site, and its chance. `pointers` are as `subjects.fill_slot` reads them."""
    chances = softmax(tags[site.anchor : site.anchor + 1])[0]
    chance = float(chances[SINGULAR:].max())
    ends = []
    for end, choices in enumerate((site.firsts, site.lasts)):
        pointed = softmax((pointers[list(choices), 2 + end] @ pointers[site.anchor, end])[None])[0]
        ends.append(choices[int(pointed.argmax())])
        chance *= float(pointed.max())
    return site.rewrite(ends[0], ends[1], bool(chances[PLURAL] > chances[SINGULAR])), chance
