"""Remembering proposals, for work that tries many levels on the same sentences."""

from collections.abc import Mapping, Sequence

from plainer.engines.protocol import Admit, Engine
from plainer.text.changes import Change
from plainer.text.words import Sentence


class CachedEngine:
    """Only for callers whose `admit` is the same whenever the sentence is."""

    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._proposals: dict[tuple[object, ...], Sequence[Change]] = {}
        self.search_space = engine.search_space

    def propose(self, sentence: Sentence, options: Mapping[str, float], admit: Admit) -> Sequence[Change]:
        key = (sentence.text, *sorted(options.items()))
        if key not in self._proposals:
            self._proposals[key] = self._engine.propose(sentence, options, admit)
        return self._proposals[key]
