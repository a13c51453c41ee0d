"""Text formats in which markup interrupts the prose: Markdown, HTML and subtitles."""

import re
from abc import abstractmethod
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property, partial
from itertools import groupby

from plainer.edits import Edit, apply_edits
from plainer.errors import UsageError
from plainer.formats.prose import Prose, splice_text
from plainer.formats.spliced import SplicedSource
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

    def read_passages(self) -> Iterator[Passage]:
        self._prose: list[Prose[int]] = []
        for prose, heading in self.read_prose():
            if prose.has_words():
                self._prose.append(prose)
                text = prose.text
                yield Passage(
                    text,
                    self.place_of(_source_offset(prose, len(text) - len(text.lstrip()))),
                    (*prose.locked, *_project(prose, self._templates)),
                    heading,
                    one_paragraph=True,
                    can_write=partial(self._can_write, prose),
                    locate=partial(self._locate, prose),
                    ignored=tuple(_project(prose, self.ignored)),
                )

    def source_edit(self, index: int, edit: Edit) -> Edit:
        prose = self._prose[index]
        if (main := self._to_source(prose, edit)) is None:
            raise UsageError(f"the edit of {edit.old!r} cannot be written without moving a line break")
        others = (self._to_source(prose, replace(edit, new=new)) for new in edit.alternatives)
        return replace(main, alternatives=tuple(o.new for o in others if o and o.old == main.old))

    @cached_property
    def _templates(self) -> Spans:
        return Spans(match.span() for match in _TEMPLATE.finditer(self.text))

    def _locate(self, prose: Prose[int], offset: int) -> tuple[int, int]:
        return self.position(_source_offset(prose, offset))

    def _can_write(self, prose: Prose[int], edit: Edit) -> bool:
        if (splices := prose.splices(edit)) is None:
            return False
        by_run = ((prose.runs[run].text, list(parts)) for run, parts in groupby(splices, lambda s: s.run))
        return all(self.is_safe(text, splice_text(text, parts)) for text, parts in by_run)

    def _to_source(self, prose: Prose[int], edit: Edit) -> Edit | None:
        if not (splices := prose.splices(edit)):
            return None
        ranges = [(prose.runs[s.run].home + s.start, prose.runs[s.run].home + s.end, s.new) for s in splices]
        start, end = ranges[0][0], ranges[-1][1]
        parts = (Edit(a - start, b - start, self.text[a:b], self.escape(new)) for a, b, new in ranges)
        old = self.text[start:end]
        return Edit(start, end, old, apply_edits(old, parts), edit.kind, edit.confidence)


def _source_offset(prose: Prose[int], offset: int) -> int:
    run = prose.runs[prose.run_at(offset)]
    return run.home + offset - run.start


def _project(prose: Prose[int], spans: Spans) -> Iterator[Span]:
    """Ranges of the file's text as ranges of the prose."""
    for run in prose.runs:
        for start, end in spans.within(run.home, run.home + len(run.text)):
            yield run.start + max(start, 0), run.start + min(end, len(run.text))
