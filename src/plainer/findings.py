"""Findings: what is hard in a document, and where."""

from collections.abc import Iterator
from dataclasses import dataclass

from plainer.edits import Edit
from plainer.results import Result
from plainer.text.language import is_english_prose
from plainer.text.readability import Counts, count_sentence
from plainer.text.sentences import passage_sentences, sentence_spans
from plainer.text.spans import mostly_within, touches
from plainer.text.words import Sentence, Span

_EXCERPT = 60
_LONG_WORDS, _FEWEST_TO_GRADE, _HARD_GRADE = 25, 12, 14


@dataclass(frozen=True)
class Finding:
    line: int
    column: int
    """From 1. Without lines, the paragraph, row or page, and the character in that passage."""
    rule: str
    """An edit's kind, "long-sentence" or "grade"."""
    message: str
    edit: Edit | None = None


def findings_of(result: Result, max_words: int) -> list[Finding]:
    """Each suggested edit, and each sentence of more than `max_words` words, in order."""
    found = [_at(result, edit.start, edit.kind, _advice(edit), edit) for edit in result.edits]
    found += _long_sentences(result, max_words)
    return sorted(found, key=lambda finding: (finding.line, finding.column))


def hard_sentences(paragraph: str) -> Iterator[tuple[Span, Counts]]:
    """Those that are long, and those of some length whose reading grade is that of a university student."""
    for start, end in sentence_spans(paragraph):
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
            yield _at(
                result,
                start,
                "long-sentence",
                f"{words} words, over the limit of {max_words}: {_quoted(text)}",
            )


def _advice(edit: Edit) -> str:
    return f"{_quoted(edit.old)} -> {_quoted(edit.new)}" if edit.new.strip() else f"leave out {_quoted(edit.old)}"


def _quoted(text: str) -> str:
    text = " ".join(text.split())
    return f'"{text}"' if len(text) <= _EXCERPT else f'"{text[:_EXCERPT].rstrip()}..."'


def _at(result: Result, offset: int, rule: str, message: str, edit: Edit | None = None) -> Finding:
    if result.passage.locate:
        return Finding(*result.passage.locate(offset), rule, message, edit)
    place = result.place
    return Finding(place.number if place else 1, offset + 1, rule, f"{message} [{place}]" if place else message, edit)
