"""Finding lists that are run into a sentence. A wrong list changes the meaning, so any doubt means no list."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from plainer.text.language import is_english_prose
from plainer.text.list_grammar import CUES, Words, is_lead_in, opens_as, shares_ending
from plainer.text.locks import verbatim_spans
from plainer.text.sentences import sentence_spans
from plainer.text.spans import Spans
from plainer.text.words import Sentence, Span, keys_of

_ROMAN = "i ii iii iv v vi vii viii ix x xi xii xiii xiv xv xvi xvii xviii xix xx".split()
_LETTERS = list("abcdefghijklmnopqrstuvwxyz")
_SERIES = {
    "(a)": _LETTERS,
    "(A)": [letter.upper() for letter in _LETTERS],
    "(i)": _ROMAN,
    "(I)": [numeral.upper() for numeral in _ROMAN],
    "(1)": [str(number) for number in range(1, 100)],
}
_LABEL = re.compile(r"(?<=[\s:—])(\((?:[a-zA-Z]|[ivx]{2,5}|[IVX]{2,5}|\d\d?)\))\s+")
_REFERS = re.compile(
    r"(?:paragraph|clause|section|article|item|point|part|step|option|rule|\d\)?)s?\s+(?:\(\w+\),?\s+(?:\w+\s+)?)?\Z",
    re.IGNORECASE,
)
_ENDS_ITEM = re.compile(r"(?:[,;]|\s(?:and|or|nor|and/or))\Z")
_OPENS_ITEM = re.compile(r"\s+(?:(and/or|and|or),?\s+)?")
_JOINS = re.compile(r"\s(?:and|or)\s+")
_MAY_HOLD_LIST = re.compile(r"[,;(]")
_FULL_STOP = re.compile(r"(?<!\.)\.[\"”’')]?\Z")
_SPACE = re.compile(r"\s*")
_CONJUNCTIONS = ("and", "or", "nor", "and/or")
_LONG_ITEM = 4


@dataclass(frozen=True, slots=True)
class RunIn:
    """A list in a paragraph. Each item keeps the punctuation and the "and" or "or" that follow it."""

    gaps: tuple[Span, ...]
    """Before each item, the space and any label that give way to a new line."""
    labels: tuple[str, ...]
    """Such as "(a)"; empty in a list that has none."""
    colon: str
    """What the lead-in lacks: a colon, or nothing."""
    after: Span
    """The space between the last item and the text that follows; empty if none does."""

    @property
    def span(self) -> Span:
        return self.gaps[0][0], self.after[1]

    @property
    def items(self) -> list[Span]:
        return [(left[1], right[0]) for left, right in pairwise([*self.gaps, self.after])]

    @property
    def breaks(self) -> list[Span]:
        return [*self.gaps, self.after] if self.has_tail else list(self.gaps)

    @property
    def has_tail(self) -> bool:
        return self.after[0] < self.after[1]


def find_lists(paragraph: str) -> Iterator[RunIn]:
    if not _MAY_HOLD_LIST.search(paragraph):
        return
    quoted = Spans(verbatim_spans(paragraph))
    for start, end in sentence_spans(paragraph):
        text = paragraph[start:end]
        if not _FULL_STOP.search(text) or quoted.within(end, end):
            continue
        outline = _outline(text, quoted.within(start, end))
        if outline and (found := _list_in(outline)) and is_english_prose(Sentence.of(text)):
            gaps, labels = found
            following = _after_space(paragraph, end)
            yield RunIn(
                tuple((start + left, start + right) for left, right in gaps),
                labels,
                "" if text[gaps[0][0] - 1] in ":—" else ":",
                (end, following if following < len(paragraph) else end),
            )


def _outline(sentence: str, quoted: list[Span]) -> str | None:
    """The sentence with quotations and brackets blanked out, but not labels. None if a bracket is unpaired."""
    characters = list(sentence)
    for start, end in quoted:
        start, end = max(start, 0), min(end, len(sentence))
        characters[start:end] = "_" * (end - start)
    labels = {match.start(1) for match in _LABEL.finditer(sentence)}
    depth = opened = 0
    for index, character in enumerate(characters):
        if character in "([":
            depth, opened = depth + 1, opened if depth else index
        elif character in ")]":
            if (depth := depth - 1) < 0:
                return None
            if not depth and opened not in labels:
                characters[opened : index + 1] = "_" * (index + 1 - opened)
    return None if depth else "".join(characters)


def _list_in(outline: str) -> tuple[list[Span], tuple[str, ...]] | None:
    marks = [m for m in _LABEL.finditer(outline) if not _REFERS.search(outline, max(m.start() - 40, 0), m.start())]
    labels = tuple(mark[1] for mark in marks)
    if len(labels) > 1:
        gaps = [_gap(outline, mark.start(), mark.end()) for mark in marks]
        in_order = [label[1:-1] for label in labels] == _SERIES.get(labels[0], [])[: len(labels)]
        are_parted = all(_ENDS_ITEM.search(outline, max(start - 8, 0), start) for start, _ in gaps[1:])
        return (gaps, labels) if in_order and are_parted and _is_sure(outline, gaps, fewest=2) else None
    for starts in _unlabelled(outline):
        gaps = [_gap(outline, start, start) for start in starts]
        if len(gaps) > 2 and all(start < end for start, end in gaps) and _is_sure(outline, gaps, fewest=3):
            return gaps, ()
    return None


def _unlabelled(outline: str) -> Iterator[list[int]]:
    """Where the items start, in each reading that the punctuation and the items' first words bear out."""
    separator = ";" if ";" in outline else ","
    openings = [_OPENS_ITEM.match(outline, m.end()) for m in re.finditer(rf"{separator}(?=\s)", outline)]
    starts = [opening.end() for opening in openings if opening]
    joins = [opening[1] for opening in openings if opening]
    if not starts:
        return
    if separator == ";" and joins[-1] and (colon := outline.rfind(":", 0, starts[0])) > 0:
        yield [_after_space(outline, colon + 1), *starts]
    for kind, cue in CUES.items():
        own, joined = list(starts), list(joins)
        if not joins[-1]:  # no comma before the last item, which only a distinct first word can show
            last = [m for m in _JOINS.finditer(outline, starts[-1]) if opens_as(kind, _opening(outline, m.end()))]
            if len(last) != 1 or kind == "noun" or separator == ";":
                continue
            own, joined = [*own, last[0].end()], [*joined, last[0][0].strip()]
        first = len(own)
        while first and opens_as(kind, _opening(outline, own[first - 1])):
            first -= 1
        if first == len(own) or len(set(joined[first:]) - {None}) != 1 or (separator == ";" and first):
            continue
        if any(joined[first:-1]) and not all(joined[first:]):
            continue
        left, right = own[first - 1] if first else 0, own[first]
        cues = [m for m in cue.finditer(outline, left, right) if opens_as(kind, _opening(outline, m.end()))]
        is_negated = cues and keys_of(cues[0][0])[-1:] in (("not",), ("never",))
        if len(cues) == 1 and not (is_negated and joined[-1] != "or"):
            yield [cues[0].end(), *own[first:]]


def _is_sure(outline: str, gaps: list[Span], *, fewest: int) -> bool:
    """Whether the items are long, the lead-in stands without what follows, and the last item ends like the others."""
    ends = [*(start for start, _ in gaps[1:]), len(outline)]
    parts = [keys_of(outline[start:end]) for (_, start), end in zip(gaps, ends, strict=True)]
    items = [_bare(part) for part in parts]
    by_semicolons = all(";" in part[len(item) :] for part, item in zip(parts[:-1], items, strict=False))
    lengths = [sum(key[0].isalnum() or key[0] == "_" for key in item) for item in items]
    return (
        min(lengths) >= (1 if by_semicolons else fewest)
        and sum(lengths) >= _LONG_ITEM * len(items)
        and not any(";" in item or ":" in item for item in items)
        and is_lead_in(keys_of(outline[: gaps[0][0]]))
        and not shares_ending(items, by_semicolons=by_semicolons)
    )


def _bare(item: Words) -> Words:
    while item and item[-1] in (",", ";", ".", *_CONJUNCTIONS):
        item = item[:-1]
    return item


def _opening(outline: str, start: int) -> Words:
    return keys_of(outline[start : start + 60])[:3]


def _gap(text: str, start: int, end: int) -> Span:
    while start and text[start - 1].isspace():
        start -= 1
    return start, end


def _after_space(text: str, start: int) -> int:
    return next(_SPACE.finditer(text, start)).end()
