"""From a passage to its sentences, and from a sentence to its edits: propose, guard, pick, realise."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from plainer.edits import Edit, apply_edits, compose, move_span
from plainer.engines.protocol import Engine
from plainer.levels import Level, pick
from plainer.text.changes import Change, in_whole_words
from plainer.text.guards import Guard
from plainer.text.house import HouseStyle
from plainer.text.language import is_english_prose
from plainer.text.locks import Terms, fenced_spans, verbatim_spans
from plainer.text.passage import Passage
from plainer.text.readability import count_sentence
from plainer.text.realise import realise
from plainer.text.sentences import paragraph_spans, sentence_spans
from plainer.text.spans import Spans, touches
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
        if touches(self.sentence.span(change.first, change.stop), self.locked):
            return False
        if self.house and not self.house.allows(self.sentence, change, self.house_changes):
            return False
        if change.kind == "split" and (self.heading or (self.guards and not _SENTENCE_END.search(self.text))):
            return False
        return not self.guards or self._guard.allows(change)


def jobs_of(
    passage: Passage,
    terms: Terms,
    keep: re.Pattern[str] | None = None,
    house: HouseStyle | None = None,
    *,
    guards: bool = True,
) -> Iterator[Job]:
    text = passage.text
    patterns = [pattern for pattern in (keep, terms.defined if guards else None) if pattern]
    kept = [match.span() for pattern in patterns for match in pattern.finditer(text)]
    fenced = [] if passage.one_paragraph else fenced_spans(text)
    locked = Spans([*passage.locked, *passage.ignored, *kept, *fenced])
    for left, right in [(0, len(text))] if passage.one_paragraph else paragraph_spans(text):
        paragraph = text[left:right]
        verbatim = Spans(verbatim_spans(paragraph))
        heading = passage.heading or (not passage.one_paragraph and paragraph.startswith("#"))
        for start, end in sentence_spans(paragraph):
            ranges = locked.within(left + start, left + end), verbatim.within(start, end)
            yield Job(
                paragraph[start:end],
                left + start,
                *ranges,
                terms.names,
                heading,
                terms.apostrophe,
                guards,
                house,
            )


def edit_sentence(job: Job, engine: Engine, level: Level) -> list[Edit]:
    """The sentence's edits, in offsets into its passage."""
    if not job.is_prose:
        return []
    edits = latest = _one_pass(job, engine, level)
    for _ in range(level.passes - 1):
        if not latest:
            break
        latest = [
            edit.shifted(part.offset) for part in _jobs_after(job, edits) for edit in _one_pass(part, engine, level)
        ]
        edits = _guard_again(job, edits, compose(job.text, edits, latest))
    return [edit.shifted(job.offset) for edit in edits]


def choose_changes(job: Job, engine: Engine, level: Level) -> list[Change]:
    def admit(change: Change) -> bool:
        return level.wants(change, job.grade) and job.allows(change)

    proposed = engine.propose(job.sentence, level.options, admit)
    accepted = (change for change in proposed if admit(change) and level.trusts(change))
    return pick(job.sentence, accepted, settled=job.house_changes, tidy=job.guards)


def _one_pass(job: Job, engine: Engine, level: Level) -> list[Edit]:
    edits = realise(job.sentence, choose_changes(job, engine, level), job.apostrophe)
    # Mending a capital or an article widens an edit, possibly into a locked range.
    return [edit for edit in edits if not touches((edit.start, edit.end), job.locked)]


def _jobs_after(job: Job, edits: Sequence[Edit]) -> Iterator[Job]:
    text = apply_edits(job.text, edits)
    locked, verbatim = (Spans(move_span(s, edits) for s in spans) for spans in (job.locked, job.verbatim))
    for start, end in sentence_spans(text):
        part = replace(job, text=text[start:end], offset=start)
        yield replace(part, locked=locked.within(start, end), verbatim=verbatim.within(start, end))


def _guard_again(job: Job, earlier: Sequence[Edit], composed: Sequence[Edit]) -> list[Edit]:
    """Steps that each pass the guards may not pass together. Then the earlier edits stand alone."""
    edits = []
    for edit in composed:
        first, stop, new = in_whole_words(job.sentence, edit.start, edit.end, edit.new)
        if edit in earlier or job.allows(Change(first, stop, tuple(new), edit.kind)):
            edits.append(edit)
        else:
            edits += [other for other in earlier if edit.start <= other.start and other.end <= edit.end]
    return edits
