"""What a sentence becomes once its edits are made."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from operator import attrgetter

from plainer.edits import Edit, apply_edits
from plainer.results import Result
from plainer.text.sentences import sentence_spans
from plainer.text.words import Sentence, Span

_ITEM_END = re.compile(r"\n- |\n\n|\Z")


def sentences_and_items(paragraph: str) -> Iterator[Span]:
    """Each item of a list that an edit has made is read on its own."""
    left = 0
    for mark in _ITEM_END.finditer(paragraph):
        yield from ((left + start, left + end) for start, end in sentence_spans(paragraph[left : mark.start()]))
        left = mark.end()


def edits_at(result: Result, span: Span) -> list[Edit]:
    """Those that reach into the range or follow its last word. A list may run past either end."""
    first = bisect_right(result.edits, span[0], key=attrgetter("end"))
    return result.edits[first : bisect_right(result.edits, span[1], key=attrgetter("start"))]


def remains_of(result: Result, span: Span) -> list[Sentence]:
    """Explanations are left out: they add words, but make nothing harder."""
    if not (edits := [edit for edit in edits_at(result, span) if edit.kind != "explain"]):
        return [Sentence.of(result.source[slice(*span)])]
    left, right = min(span[0], edits[0].start), max(span[1], edits[-1].end)
    text = apply_edits(result.source[left:right], (edit.shifted(-left) for edit in edits))
    return [Sentence.of(text[start:end]) for start, end in sentences_and_items(text)]
