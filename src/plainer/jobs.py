"""A passage's sentences, each with all that limits the changes to it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from plainer.terms.lookup import Dictionary, Use, packaged_dictionary
from plainer.text.changes import Change
from plainer.text.guards import Guard
from plainer.text.house import HouseStyle
from plainer.text.language import is_english_prose
from plainer.text.locks import Terms, fenced_spans, verbatim_spans
from plainer.text.moves import cuts
from plainer.text.passage import Passage
from plainer.text.readability import count_sentence
from plainer.text.sentences import paragraph_spans, sentence_spans
from plainer.text.spans import Spans, touches
from plainer.text.spelling import Spelling
from plainer.text.words import Sentence, Span

_SENTENCE_END = re.compile(r"""[.!?:;]["'”’)\]\s]*\Z""")


@dataclass(frozen=True)
class Job:
    """One sentence, with what its passage and document say about it. Ranges count from the sentence."""

    text: str
    offset: int = 0
    locked: Sequence[Span] = ()
    verbatim: Sequence[Span] = ()
    names: frozenset[str] = frozenset()
    heading: bool = False
    apostrophe: str = "'"
    guards: bool = True
    house: HouseStyle | None = None
    kept: Sequence[Span] = ()
    """Those of the locked ranges that are terms, which a rewrite may move whole."""
    seams: Sequence[Span] = ()
    spelling: Spelling | None = None
    dictionary: Dictionary = field(default_factory=packaged_dictionary)
    explain: bool = False

    @classmethod
    def alone(cls, text: str) -> "Job":
        """A sentence that has no document around it."""
        return cls(text, verbatim=verbatim_spans(text))

    @cached_property
    def sentence(self) -> Sentence:
        return Sentence.of(self.text)

    @cached_property
    def is_prose(self) -> bool:
        return not self.guards or is_english_prose(self.sentence)

    @cached_property
    def grade(self) -> float:
        return count_sentence(self.sentence.words).grade

    @cached_property
    def terms(self) -> list[Use]:
        return list(self.dictionary.uses(self.sentence.keys))

    @cached_property
    def markup(self) -> list[Span]:
        return [span for span in self.locked if span not in self.kept]

    @cached_property
    def _guard(self) -> Guard:
        return Guard(self.sentence, self.verbatim, self.names)

    @cached_property
    def _verdicts(self) -> dict[tuple[object, ...], bool]:
        return {}

    @cached_property
    def house_changes(self) -> list[Change]:
        """The glossary's replacements. They are the user's own decision, so only exact words stop them."""
        return self.house.changes(self.sentence, [*self.locked, *self.verbatim], self.names) if self.house else []

    def allows(self, change: Change) -> bool:
        key = (change.first, change.stop, change.new, change.kind)
        if key not in self._verdicts:
            self._verdicts[key] = self._allows(change)
        return self._verdicts[key]

    def _allows(self, change: Change) -> bool:
        span = self.sentence.span(change.first, change.stop)
        if change.parts:
            whole = [*self.kept, *(self.sentence.span(use.first, use.stop) for use in self.terms)]
            if self.heading or touches(span, [*self.markup, *self.seams]) or cuts(self.sentence, change, whole):
                return False
        elif (
            touches(span, self.locked)
            or (self.guards and self._alters_term(change))
            or (self.house and not self.house.allows(self.sentence, change, self.house_changes))
        ):
            return False
        if change.kind == "split" and (self.heading or (self.guards and not _SENTENCE_END.search(self.text))):
            return False
        return not self.guards or self._guard.allows(change)

    def _alters_term(self, change: Change) -> bool:
        """A term with another common sense is left to the engine, and one inside an aside may go with it."""
        return any(
            use.first < change.stop and change.first < use.stop and not use.term.is_ambiguous
            for use in self.terms
            if not (change.kind == "drop" and change.first < use.first and use.stop <= change.stop)
        )


def jobs_of(
    passage: Passage,
    terms: Terms,
    keep: re.Pattern[str] | None = None,
    house: HouseStyle | None = None,
    *,
    guards: bool = True,
    dictionary: Dictionary | None = None,
    explain: bool = False,
) -> Iterator[Job]:
    text = passage.text
    patterns = [pattern for pattern in (keep, terms.defined if guards else None) if pattern]
    kept = [match.span() for pattern in patterns for match in pattern.finditer(text)]
    fenced = [] if passage.one_paragraph else fenced_spans(text)
    locked = Spans([*passage.locked, *passage.ignored, *kept, *fenced])
    fixed = Spans([*passage.locked, *passage.ignored, *fenced])
    seams = Spans((seam, seam) for seam in passage.seams)
    for left, right in [(0, len(text))] if passage.one_paragraph else paragraph_spans(text):
        paragraph = text[left:right]
        verbatim = Spans(verbatim_spans(paragraph))
        heading = passage.heading or (not passage.one_paragraph and paragraph.startswith("#"))
        for start, end in sentence_spans(paragraph):
            span = left + start, left + end
            own, markup = locked.within(*span), fixed.within(*span)
            yield Job(
                paragraph[start:end],
                left + start,
                own,
                verbatim.within(start, end),
                terms.names,
                heading,
                terms.apostrophe,
                guards,
                house,
                [term for term in own if term[0] < term[1] and not touches(term, markup)],
                seams.within(*span),
                terms.spelling,
                dictionary or packaged_dictionary(),
                explain,
            )
