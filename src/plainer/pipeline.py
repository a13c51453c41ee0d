"""From a sentence to its edits: propose, guard, pick, realise."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from plainer.edits import Edit, apply_edits, compose, move_span
from plainer.engines.protocol import Engine
from plainer.jobs import Job, jobs_of
from plainer.levels import Level, pick
from plainer.terms.explaining import Explanation, explanations
from plainer.text.changes import Change, Phrase, in_whole_words
from plainer.text.realise import realise
from plainer.text.realise_move import with_move
from plainer.text.sentences import sentence_spans
from plainer.text.spans import Spans, touches
from plainer.text.spelling import respelt
from plainer.vocabulary import Vocabulary

__all__ = ["Job", "Offers", "choose_changes", "edit_sentence", "jobs_of", "offers_for", "settle"]

_USUAL_FOR_EXPLANATIONS = 0.87


class Offers(NamedTuple):
    """What could be done to one sentence, whatever the rest of its document."""

    changes: Sequence[Change] = ()
    explanations: Sequence[Explanation] = ()


def edit_sentence(job: Job, engine: Engine, level: Level) -> list[Edit]:
    """The edits of a sentence that is a document of its own, in offsets into its passage."""
    return settle(job, offers_for(job, engine, level), engine, level, Vocabulary())


def offers_for(job: Job, engine: Engine, level: Level) -> Offers:
    """The slow part, which any thread may do."""
    if not job.is_prose:
        return Offers()

    def admit(change: Change) -> bool:
        return level.wants(change, job.grade) and job.allows(change)

    proposed = engine.propose(job.sentence, level.options, admit)
    changes = [change for change in proposed if admit(change) and level.trusts(change)]
    if not job.explain or job.heading:
        return Offers(changes)
    fixed = [*job.markup, *job.verbatim, *(job.sentence.span(c.first, c.stop) for c in job.house_changes)]
    free = [use for use in job.terms if not touches(job.sentence.span(use.first, use.stop), fixed)]
    least = level.thresholds.get("explain", _USUAL_FOR_EXPLANATIONS)
    found = explanations(job.sentence, free, job.names, engine)
    return Offers(changes, [one for one in found if one.confidence is None or one.confidence >= least])


def settle(job: Job, offers: Offers, engine: Engine, level: Level, vocabulary: Vocabulary) -> list[Edit]:
    """Choose among the offers, in the light of the document's earlier sentences."""
    if not job.is_prose:
        return []
    edits = latest = _one_pass(job, offers, vocabulary)
    for _ in range(level.passes - 1):
        if not latest:
            break
        latest = [
            edit.shifted(part.offset)
            for part in _jobs_after(job, edits)
            for edit in _one_pass(part, offers_for(part, engine, level), vocabulary)
        ]
        edits = _guard_again(job, edits, compose(job.text, edits, latest))
    return [edit.shifted(job.offset) for edit in edits]


def choose_changes(job: Job, engine: Engine, level: Level) -> list[Change]:
    return pick(job.sentence, offers_for(job, engine, level).changes, settled=job.house_changes, tidy=job.guards)


def _one_pass(job: Job, offers: Offers, vocabulary: Vocabulary) -> list[Edit]:
    sentence = job.sentence
    terms = [(one.use.first, one.use.stop) for one in offers.explanations]
    offered = (_respelt(c, job) for c in offers.changes if c.parts or not touches((c.first, c.stop), terms))
    changes = pick(
        sentence, offered, settled=job.house_changes, tidy=job.guards, vocabulary=vocabulary if job.guards else None
    )
    edits = realise(sentence, [change for change in changes if not change.parts], job.apostrophe)
    # Mending a capital or an article widens an edit, possibly into a locked range.
    edits = [edit for edit in edits if not touches((edit.start, edit.end), job.locked)]
    for explanation in offers.explanations:
        edit, name = explanation.edit(sentence, job.spelling), explanation.use.term.name
        if name not in vocabulary.explained and not touches((edit.start, edit.end), [(e.start, e.end) for e in edits]):
            vocabulary.explained.add(name)
            edits += [replace(edit, new=edit.new.replace("'", job.apostrophe))] * explanation.is_needed
    for move in (change for change in changes if change.parts):
        edits = with_move(sentence, move, edits, job.names)
    return sorted(edits, key=lambda edit: (edit.start, edit.end))


def _respelt(change: Change, job: Job) -> Change:
    """Words that the sentence already has keep their spelling."""

    def spelt(new: Phrase) -> Phrase:
        return tuple(word if word in job.sentence.words else respelt(word, job.spelling) for word in new)

    if job.spelling is None or change.parts:
        return change
    return replace(change, new=spelt(change.new), alternatives=tuple(map(spelt, change.alternatives)))


def _jobs_after(job: Job, edits: Sequence[Edit]) -> Iterator[Job]:
    text = apply_edits(job.text, edits)
    locked, verbatim = (Spans(move_span(s, edits) for s in spans) for spans in (job.locked, job.verbatim))
    if any(edit.kind in ("rewrite", "explain") for edit in edits):  # ranges cannot be followed through a move
        return
    for start, end in sentence_spans(text):
        part = replace(job, text=text[start:end], offset=start, kept=(), seams=[(0, end - start)], explain=False)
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
