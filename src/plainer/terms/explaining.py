"""A few plain words in brackets after a term of art, at its first use."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import NamedTuple

from plainer.edits import Edit
from plainer.engines.protocol import Confirming, Engine
from plainer.terms.lookup import Term, Use
from plainer.text.changes import Change
from plainer.text.facts import name_words
from plainer.text.reasons import REASONS
from plainer.text.spelling import Spelling, respelt
from plainer.text.words import Sentence, split_words

_EXPLAINED_BY_AUTHOR = frozenset(["(", "means", "refers", "i.e"])


class Explanation(NamedTuple):
    use: Use
    confidence: float | None
    is_needed: bool = True
    """False where the author explains the term."""

    def edit(self, sentence: Sentence, spelling: Spelling | None) -> Edit:
        term, end = self.use.term, sentence.spans[self.use.stop - 1][1]
        words = term.explanation if term.is_users else respelt(term.explanation, spelling)
        return Edit(end, end, "", f" ({words})", "explain", self.confidence, reason=REASONS["explain"])


def explanations(sentence: Sentence, uses: Iterable[Use], names: Collection[str], engine: Engine) -> list[Explanation]:
    """The user's own terms are taken on trust. An engine that cannot check a sense gets no ambiguous term."""
    found = []
    doubtful = {}
    for use, is_needed in explainable(sentence, uses, names):
        if use.term.is_users or not is_needed:
            found.append(Explanation(use, 1.0, is_needed))
        else:
            doubtful[use.first] = use
    changes = [as_change(sentence, *use) for use in doubtful.values()]
    confirmed: Sequence[Change] | None = engine.confirm(sentence, changes) if isinstance(engine, Confirming) else None
    if confirmed is None:
        found += [Explanation(use, None) for use in doubtful.values() if not use.term.is_ambiguous]
    else:
        found += [Explanation(doubtful[change.first], change.confidence) for change in confirmed]
    return sorted(found, key=lambda explanation: explanation.use.first)


def doubtful_explanations(sentence: Sentence, uses: Iterable[Use]) -> list[Change]:
    """Those that `explanations` would ask the engine about."""
    needed = (use for use, is_needed in explainable(sentence, uses) if is_needed)
    return [as_change(sentence, *use) for use in needed]


def explainable(sentence: Sentence, uses: Iterable[Use], names: Collection[str] = ()) -> Iterator[tuple[Use, bool]]:
    """Uses that are in no name or bracket, each with whether it still needs explaining."""
    is_name = name_words(sentence, names)
    for use in uses:
        before, after = sentence.keys[: use.first], sentence.keys[use.stop : use.stop + 1]
        if not _EXPLAINED_BY_AUTHOR.isdisjoint(after) or (before[-1:], after) == (("(",), (")",)):
            yield use, False
        elif any(is_name[use.first : use.stop]) and not use.term.is_users:
            continue
        elif use.term.explanation and before.count("(") <= before.count(")"):
            yield use, True


def as_change(sentence: Sentence, first: int, stop: int, term: Term) -> Change:
    return Change(first, stop, (*sentence.words[first:stop], "(", *split_words(term.explanation), ")"), "explain")
