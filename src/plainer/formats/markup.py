"""Text formats in which markup interrupts the prose: Markdown, HTML and subtitles."""

import re
from abc import abstractmethod
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property, partial
from itertools import groupby

from plainer.edits import Edit, apply_edits
from plainer.errors import UsageError
from plainer.formats.lists import Layout, layout_of
from plainer.formats.prose import Prose, is_aside, splice_text
from plainer.formats.spliced import SplicedSource
from plainer.text.list_edits import is_list_edit
from plainer.text.passage import Passage
from plainer.text.spans import Spans
from plainer.text.words import Span

_TEMPLATE = re.compile(
    r"""
      \{%-?\s*(raw|highlight|comment)\b.{0,20000}?\{%-?\s*end\1\s*-?%\}
    | \{\{(?:(?!\{\{).){0,2000}?\}\} | \{%(?:(?!\{%).){0,2000}?%\} | <%(?:(?!<%).){0,2000}?%>
    | \$?\{[^{}\n]{0,200}\}
    | \\\((?:(?!\\\().){1,500}?\\\) | \\\[(?:(?!\\\[).){1,2000}?\\\] | \$\$[^$]{1,2000}\$\$
    """,
    re.VERBOSE | re.DOTALL,
)


class MarkupSource(SplicedSource):
    """A run's home is its offset in the file's text."""

    @abstractmethod
    def read_prose(self) -> Iterator[tuple[Prose[int], bool]]:
        """Each block of prose, and whether it is a heading."""

    @abstractmethod
    def escape(self, text: str) -> str:
        """New words as they must be written to stay text."""

    def is_safe(self, old: str, new: str) -> bool:
        """Whether the markup around a run survives its change of text."""
        return bool(new.strip()) or not old.strip()

    def list_marks(self, prose: Prose[int], layout: Layout, gaps: list[Span]) -> list[Edit] | None:
        """The edits of the file that put a list's markup in these ranges of it, if that is safe."""
        return None

    def replacing(self, start: int, end: int, new: str) -> Edit:
        return Edit(start, end, self.text[start:end], new)

    def read_passages(self) -> Iterator[Passage]:
        self._prose: list[Prose[int]] = []
        for prose, heading in self.read_prose():
            if prose.has_words():
                self._prose.append(prose)
                prose.locked += _project(prose, self._templates)
                text = prose.text
                yield Passage(
                    text,
                    self.place_of(_source_offset(prose, len(text) - len(text.lstrip()))),
                    tuple(prose.locked),
                    heading,
                    one_paragraph=True,
                    can_write=partial(self._can_write, prose),
                    locate=partial(self._locate, prose),
                    ignored=tuple(_project(prose, self.ignored)),
                    seams=tuple(prose.seams),
                    holds_lists=prose.resume is not None,
                )

    def source_edit(self, index: int, edit: Edit) -> Edit:
        prose = self._prose[index]
        if (main := self._to_source(prose, edit)) is None:
            raise UsageError(f"the edit of {edit.old!r} cannot be written without damaging the formatting")
        others = (self._to_source(prose, replace(edit, new=new)) for new in edit.alternatives)
        return replace(main, alternatives=tuple(o.new for o in others if o and o.old == main.old))

    @cached_property
    def _templates(self) -> Spans:
        return Spans(match.span() for match in _TEMPLATE.finditer(self.text))

    def _locate(self, prose: Prose[int], offset: int) -> tuple[int, int]:
        return self.position(_source_offset(prose, offset))

    def _can_write(self, prose: Prose[int], edit: Edit) -> bool:
        if is_list_edit(edit):
            return self._list_parts(prose, edit) is not None
        if prose.is_locked(edit.start, edit.end) or (splices := prose.splices(edit)) is None:
            return False
        if is_aside(edit):  # it never ends up next to a closing mark, so only its own characters matter
            return self.is_safe("a a", f"a{edit.new} a")
        by_run = ((prose.runs[run].text, list(parts)) for run, parts in groupby(splices, lambda s: s.run))
        return all(self.is_safe(text, splice_text(text, parts)) for text, parts in by_run)

    def _to_source(self, prose: Prose[int], edit: Edit) -> Edit | None:
        if not (parts := self._list_parts(prose, edit) if is_list_edit(edit) else self._parts(prose, edit)):
            return None
        start, end = min(part.start for part in parts), max(part.end for part in parts)
        old = self.text[start:end]
        new = apply_edits(old, (part.shifted(-start) for part in parts))
        return replace(edit, start=start, end=end, old=old, new=new)

    def _parts(self, prose: Prose[int], edit: Edit) -> list[Edit]:
        if is_aside(edit) and (exit := prose.exits.get(edit.start)) is not None:
            return [self.replacing(exit, exit, self.escape(edit.new))]
        homes = ((prose.runs[splice.run].home, splice) for splice in prose.splices(edit) or ())
        return [self.replacing(home + s.start, home + s.end, self.escape(s.new)) for home, s in homes]

    def _list_parts(self, prose: Prose[int], edit: Edit) -> list[Edit] | None:
        if prose.resume is None or (layout := layout_of(prose, edit)) is None:
            return None
        breaks = layout.run_in.breaks
        if any(bisect_right(prose.seams, start) < bisect_left(prose.seams, end) for start, end in breaks):
            return None
        gaps = [_source_span(prose, *gap) for gap in breaks]
        if self._templates.within(gaps[0][0], _source_offset(prose, edit.end - 1)):  # it may open a conditional block
            return None
        if any(is_list_edit(own) or not self._can_write(prose, own) for own in layout.edits):
            return None
        marks = self.list_marks(prose, layout, gaps)
        return marks and [*(part for own in layout.edits for part in self._parts(prose, own)), *marks]


def _source_offset(prose: Prose[int], offset: int) -> int:
    run = prose.runs[prose.run_at(offset)]
    return run.home + offset - run.start


def _source_span(prose: Prose[int], start: int, end: int) -> Span:
    return _source_offset(prose, start), _source_offset(prose, end - 1) + 1


def _project(prose: Prose[int], spans: Spans) -> Iterator[Span]:
    """Ranges of the file's text as ranges of the prose."""
    for run in prose.runs:
        for start, end in spans.within(run.home, run.home + len(run.text)):
            yield run.start + max(start, 0), run.start + min(end, len(run.text))
