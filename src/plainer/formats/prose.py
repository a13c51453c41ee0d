"""Prose put together from the runs of text between a file's markup, and edits taken apart again."""

import re
from bisect import bisect_right
from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import cached_property
from itertools import accumulate
from typing import Generic, NamedTuple, TypeVar

from plainer.edits import Edit
from plainer.text.lists import RunIn, find_lists
from plainer.text.spans import Spans
from plainer.text.words import Span

Home = TypeVar("Home")

_TOKEN = re.compile(r"\w+|\s+|.")


@dataclass(frozen=True, slots=True)
class Run(Generic[Home]):
    start: int
    """In the prose."""
    text: str
    home: Home
    """Where the text is in the file, in the format's own terms."""
    is_break: bool = False
    is_locked: bool = False
    is_nested: bool = False
    """Whether it is inside an element, such as a link, that cannot be cut in two."""


class Splice(NamedTuple):
    """The part of an edit that falls in one run. Offsets count from the run's start."""

    run: int
    start: int
    end: int
    new: str


class Prose(Generic[Home]):
    def __init__(self) -> None:
        self.runs: list[Run[Home]] = []
        self.locked: list[Span] = []
        self.seams: list[int] = []
        self.exits: dict[int, Home] = {}
        """At an offset where inline elements end, the place in the file just after them."""
        self.resume: str | None = None
        """The markup that starts text again after a list in this block, or None if it cannot hold one."""
        self.length = 0
        self._look: Hashable = None

    @property
    def text(self) -> str:
        return "".join(run.text for run in self.runs)

    @cached_property
    def run_ins(self) -> dict[Span, RunIn]:
        return {run_in.span: run_in for run_in in find_lists(self.text)}

    @cached_property
    def _locks(self) -> Spans:
        return Spans(self.locked)

    def add(self, text: str, home: Home, *, locked: bool = False, nested: bool = False, look: Hashable = None) -> None:
        """The engine reads locked text too, so that it sees the whole sentence. A change of `look` is a seam."""
        if locked:
            self.locked.append((self.length, self.length + len(text)))
        if text:
            if look != self._look:
                self.add_seam()
            self._look = look
            self.runs.append(Run(self.length, text, home, is_locked=locked, is_nested=nested))
            self.length += len(text)

    def add_break(self, home: Home, *, nested: bool = False) -> None:
        """A hard wrap. An edit may cross it, and must put it back."""
        self.runs.append(Run(self.length, "\n", home, is_break=True, is_nested=nested))
        self.length += 1

    def add_barrier(self) -> None:
        """A point that no edit may cross, such as the end of a link."""
        self.locked.append((self.length, self.length))

    def add_seam(self, exit: Home | None = None) -> None:
        """A change of formatting. `exit` is given where an inline element ends."""
        if self.length and self.seams[-1:] != [self.length]:
            self.seams.append(self.length)
        if exit is not None:
            self.exits[self.length] = exit

    def is_locked(self, start: int, end: int) -> bool:
        return bool(self._locks.within(start, end))

    def has_words(self) -> bool:
        return any(character.isalpha() for run in self.runs for character in run.text)

    def run_at(self, offset: int) -> int:
        return bisect_right(self.runs, offset, key=lambda run: run.start) - 1

    def runs_in(self, start: int, end: int) -> list[Run[Home]]:
        return self.runs[self.run_at(start) : self.run_at(end - 1) + 1]

    def splices(self, edit: Edit) -> list[Splice] | None:
        """The edit run by run, or None if it would lose or add a hard wrap.

        Words that stay keep their formatting. New words take that of the words that they replace.
        """
        if edit.start == edit.end:
            return self._insertion(edit.start, edit.new)
        first, last = self.run_at(edit.start), self.run_at(edit.end - 1)
        breaks = [run.start for run in self.runs[first : last + 1] if run.is_break]
        if first == last and not breaks:
            return [self._splice(first, edit.start, edit.end, edit.new)]
        lines = edit.new.split("\n") if breaks else [edit.new]
        if len(lines) != len(breaks) + 1:
            return None
        splices = []
        for start, end, new in zip([edit.start, *(b + 1 for b in breaks)], [*breaks, edit.end], lines, strict=True):
            old = edit.old[start - edit.start : end - edit.start]
            for left, right, text in differences(old, new):
                splices += self.spread(start + left, start + right, text, at_line_start=not left and bool(old))
        return None if any(self.runs[splice.run].is_break for splice in splices) else splices

    def _insertion(self, offset: int, new: str) -> list[Splice] | None:
        """It joins the text before it, or failing that the text after it."""
        for index in self.run_at(max(offset - 1, 0)), self.run_at(offset):
            if not self.runs[index].is_break and not self.runs[index].is_locked:
                return [self._splice(index, offset, offset, new)]
        return None

    def spread(self, start: int, end: int, new: str, *, at_line_start: bool = False) -> list[Splice]:
        """The run that held most of the old letters gets the new text."""
        if start == end:
            return [self._splice(self.run_at(start if at_line_start else max(start - 1, 0)), start, end, new)]
        parts = [self._splice(run, start, end, "") for run in range(self.run_at(start), self.run_at(end - 1) + 1)]
        main = max(parts, key=lambda part: sum(map(str.isalnum, self.runs[part.run].text[part.start : part.end])))
        return [part._replace(new=new) if part is main else part for part in parts]

    def _splice(self, index: int, start: int, end: int, new: str) -> Splice:
        run = self.runs[index]
        return Splice(index, max(start - run.start, 0), min(end - run.start, len(run.text)), new)


def is_aside(edit: Edit) -> bool:
    """Whether it only adds words after a word, as an explanation does. They belong outside that word's link or bold."""
    return edit.start == edit.end and edit.new[:1] == " " and not edit.new[-1].isspace()


def splice_text(text: str, splices: list[Splice]) -> str:
    """A run's text with its splices, which are in order, made."""
    ends = [0, *(splice.end for splice in splices)]
    return "".join(text[done : s.start] + s.new for done, s in zip(ends, splices, strict=False)) + text[ends[-1] :]


def differences(old: str, new: str) -> Iterator[tuple[int, int, str]]:
    """The ranges of `old` that differ, in whole words, each with its new text."""
    if old == new:
        return
    old_tokens, new_tokens = _TOKEN.findall(old), _TOKEN.findall(new)
    offsets = list(accumulate(map(len, old_tokens), initial=0))
    for tag, i, j, k, m in SequenceMatcher(None, old_tokens, new_tokens, autojunk=False).get_opcodes():
        if tag != "equal":
            yield offsets[i], offsets[j], "".join(new_tokens[k:m])
