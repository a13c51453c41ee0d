"""Findings: what is hard in a document, and where."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from plainer.advice.adviser import Adviser
from plainer.advice.remains import remains_of, sentences_and_items
from plainer.edits import Edit
from plainer.results import Result
from plainer.text.language import is_english_prose
from plainer.text.readability import Counts, count_sentence
from plainer.text.sentences import passage_sentences
from plainer.text.spans import mostly_within, touches
from plainer.text.words import Sentence, Span

_EXCERPT, _LEAD_WORDS = 60, 3
_LONG_WORDS, _FEWEST_TO_GRADE, _HARD_GRADE = 25, 12, 14


@dataclass(frozen=True)
class Finding:
    line: int
    column: int
    """From 1. Without lines, the paragraph, row or page, and the character in that passage."""
    rule: str
    """An edit's kind, "long-sentence" or "grade"; for advice, "acronym", "term", "passive" or "dense"."""
    message: str
    edit: Edit | None = None
    advisory: bool = False
    """Whether it is advice, which the writer may well decline."""


def findings_of(result: Result, max_words: int, adviser: Adviser | None = None) -> list[Finding]:
    """Each suggested edit, each sentence of more than `max_words` words, and any advice, in order."""
    found = [_at(result, edit.start, edit.kind, _suggestion(result.source, edit), edit) for edit in result.edits]
    found += _long_sentences(result, max_words)
    if adviser:
        found += (replace(_at(result, *note), advisory=True) for note in adviser.notes(result, max_words))
    return sorted(found, key=lambda finding: (finding.line, finding.column))


def hard_sentences(paragraph: str) -> Iterator[tuple[Span, Counts]]:
    """Those that are long, and those of some length whose reading grade is that of a university student."""
    for start, end in sentences_and_items(paragraph):
        sentence = Sentence.of(paragraph[start:end])
        counts = count_sentence(sentence.words)
        is_dense = counts.words >= _FEWEST_TO_GRADE and counts.grade >= _HARD_GRADE
        if (counts.words > _LONG_WORDS or is_dense) and is_english_prose(sentence):
            yield (start, end), counts


def _long_sentences(result: Result, max_words: int) -> Iterator[Finding]:
    passage = result.passage
    for start, end in passage_sentences(passage.text, one_paragraph=passage.one_paragraph):
        sentence = Sentence.of(text := passage.text[start:end])
        if (words := count_sentence(sentence.words).words) <= max_words or touches((start, end), passage.ignored):
            continue
        if not mostly_within((start, end), passage.locked) and is_english_prose(sentence):
            left = max((count_sentence(part.words).words for part in remains_of(result, (start, end))), default=0)
            message = f"{words} words, over the limit of {max_words}: {_excerpt(text)}"
            yield _at(result, start, "long-sentence", f"{message} {_what_is_left(words, left, max_words)}")


def _what_is_left(words: int, left: int, max_words: int) -> str:
    if left <= max_words:
        return "The edits bring it within the limit."
    return f"{f'The edits leave {left}' if left < words else 'No safe edit shortens it'}, so split it yourself."


def _suggestion(source: str, edit: Edit) -> str:
    """New words are given in full, since the writer has to copy them."""
    if not edit.old:
        lead = source[max(edit.start - _EXCERPT, 0) : edit.start].split()[-_LEAD_WORDS:]
        change = f"add {_quoted(edit.new)} after {_quoted(' '.join(lead))}"
    else:
        change = (
            f"{_excerpt(edit.old)} -> {_quoted(edit.new)}" if edit.new.strip() else f"leave out {_excerpt(edit.old)}"
        )
    return f"{change}. {edit.reason}" if edit.reason else change


def _quoted(text: str) -> str:
    return f'"{" ".join(text.split())}"'


def _excerpt(text: str) -> str:
    text = " ".join(text.split())
    return _quoted(text if len(text) <= _EXCERPT else f"{text[:_EXCERPT].rstrip()}...")


def _at(result: Result, offset: int, rule: str, message: str, edit: Edit | None = None) -> Finding:
    if result.passage.locate:
        return Finding(*result.passage.locate(offset), rule, message, edit)
    place = result.place
    return Finding(place.number if place else 1, offset + 1, rule, f"{message} [{place}]" if place else message, edit)
