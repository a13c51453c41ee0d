"""Paragraphs and sentences as offsets."""

import re
from collections.abc import Iterator

from nupunkt import sent_spans

from plainer.text.words import Span

MAX_SENTENCE_CHARACTERS = 10_000

_LINE = re.compile(r"([^\r\n\f\v\u2028\u2029]*)(?:\r\n|[\r\n\f\v\u2028\u2029]|\Z)")
_ITEM = re.compile(r"(?:[-*+•◦▪‣·–]|#{1,6}|\(?(?:\d{1,3}|[a-z]|[ivx]{1,4})[.)])\s|\|")
_FENCE = re.compile(r"```|~~~")
_LEADS_ON = re.compile(r"(?:,|\b(?:a|an|and|at|by|for|from|in|of|on|or|that|the|to|with|your))\Z")
_WRAP_WIDTHS = range(30, 141)
_LAST_SPACE = re.compile(r".*\s", re.DOTALL)


def paragraph_spans(text: str) -> Iterator[Span]:
    """Paragraphs, headings and list items of plain text. Hard-wrapped lines stay together."""
    run: list[Span] = []
    for match in _LINE.finditer(text):
        line = match[1]
        if stripped := line.strip():
            start = match.start() + len(line) - len(line.lstrip())
            run.append((start, start + len(stripped)))
        elif run:
            yield from _unwrap(text, run)
            run = []


def _unwrap(text: str, lines: list[Span]) -> Iterator[Span]:
    width = max(end - start for start, end in lines)
    start, end = lines[0]
    previous = text[start:end]
    for line_start, line_end in lines[1:]:
        line = text[line_start:line_end]
        if not _is_wrapped(previous, line, width):
            yield start, end
            start = line_start
        previous, end = line, line_end
    yield start, end


def _is_wrapped(previous: str, line: str, width: int) -> bool:
    if _ITEM.match(line) or previous[0] in "#|" or _FENCE.match(line) or _FENCE.match(previous):
        return False
    if line[0].islower():
        return True
    was_full = width in _WRAP_WIDTHS and len(previous) + 1 + len(line.split(maxsplit=1)[0]) > 0.85 * width
    return was_full or (len(previous) > 20 and bool(_LEADS_ON.search(previous[-8:])))


def sentence_spans(paragraph: str) -> Iterator[Span]:
    """Sentences without the space around them. Text that runs on past the limit is parted at a space."""
    position = 0
    while position < len(paragraph):
        chunk = paragraph[position : position + MAX_SENTENCE_CHARACTERS]
        spans = sent_spans(chunk) or [(0, len(chunk))]
        if position + len(chunk) < len(paragraph):  # the last sentence may go on in the next chunk
            if len(spans) > 1:
                spans.pop()
            elif space := _LAST_SPACE.match(chunk):
                spans = [space.span()]
        for start, end in spans:
            sentence = chunk[start:end]
            if stripped := sentence.strip():
                start += position + len(sentence) - len(sentence.lstrip())
                yield start, start + len(stripped)
        position += spans[-1][1]


def passage_sentences(text: str, *, one_paragraph: bool = False) -> Iterator[Span]:
    for left, right in [(0, len(text))] if one_paragraph else paragraph_spans(text):
        yield from ((left + start, left + end) for start, end in sentence_spans(text[left:right]))
