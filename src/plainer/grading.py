"""Taking only as many edits as a document needs to reach a reading grade."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from plainer.edits import Edit, apply_edits
from plainer.results import Result
from plainer.text.readability import Counts, count
from plainer.text.reasons import REASONS
from plainer.text.sentences import passage_sentences


@dataclass
class _Draft:
    """A sentence, with the edits taken so far. Recounting it alone keeps the time linear."""

    text: str
    offset: int
    counts: Counts
    taken: list[Edit] = field(default_factory=list)

    def take(self, edit: Edit) -> Counts:
        """The change in the counts."""
        self.taken.append(edit)
        text = apply_edits(self.text, (own.shifted(-self.offset) for own in self.taken))
        before, self.counts = self.counts, count(text, one_paragraph=True)
        return self.counts - before


def to_grade(results: Sequence[Result], grade: float) -> list[Result]:
    """One document's results, with the surest edits up to the first that brings it to the grade."""
    total = sum((result.counts[0] for result in results), Counts())
    drafts = [list(_drafts(result)) for result in results]
    for edit, draft in sorted((pair for pairs in drafts for pair in pairs), key=lambda pair: _precedence(pair[0])):
        if total.grade <= grade and not _is_asked_for(edit):
            break
        total += draft.take(edit)
    return [
        replace(result, edits=[edit for edit, draft in pairs if edit in draft.taken], missed_grade=total.grade > grade)
        for result, pairs in zip(results, drafts, strict=True)
    ]


def _drafts(result: Result) -> Iterator[tuple[Edit, _Draft]]:
    spans = list(passage_sentences(result.source, one_paragraph=result.passage.one_paragraph)) if result.edits else []
    drafts: dict[int, _Draft] = {}
    for edit in result.edits:
        start, end = spans[max(bisect_right(spans, edit.start, key=lambda span: span[0]) - 1, 0)]
        if start not in drafts:
            text = result.source[start:end]
            drafts[start] = _Draft(text, start, count(text, one_paragraph=True))
        yield edit, drafts[start]


def _is_asked_for(edit: Edit) -> bool:
    return edit.kind == "explain" or edit.reason == REASONS["glossary"]


def _precedence(edit: Edit) -> tuple[bool, float]:
    return not _is_asked_for(edit), -(edit.confidence or 0.0)
