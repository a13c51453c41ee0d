"""Changing a Word run: as plain text, or as tracked changes with `w:del` and `w:ins` around runs."""

from collections.abc import Iterable, Sequence
from copy import deepcopy
from datetime import UTC, datetime
from itertools import count
from typing import NamedTuple

from plainer.formats.office import Element, local_name, set_text
from plainer.formats.prose import Splice, splice_text
from plainer.formats.word.elements import make, named

AUTHOR = "plainer"


class Mark(NamedTuple):
    """An element that goes between runs, such as the start of a comment, at an offset in a run's text."""

    start: int
    element: Element


class Reviser:
    def __init__(self, parts: Iterable[Element], *, tracks: bool) -> None:
        """Revisions, bookmarks and comments share one series of ids across all parts."""
        self.tracks = tracks
        keyed = ((part, named(part, "id")) for part in parts)
        ids = (element.get(key, "") for part, key in keyed for element in part.iter())
        used = {int(text) for text in ids if text.isdecimal() and len(text) < 12}
        self._ids = (str(number) for number in count(1) if number not in used)
        self._date = datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")

    def signed(self, like: Element, tag: str, *children: Element) -> Element:
        """A revision or a comment, with a new id."""
        return make(like, tag, *children, id=next(self._ids), author=AUTHOR, date=self._date)

    def revise(self, text: Element, steps: Sequence[Splice | Mark]) -> None:
        """Split the run at one of its `w:t` elements into kept, deleted and inserted runs, with marks between."""
        old = text.text or ""
        splices = [step for step in steps if isinstance(step, Splice)]
        if not self.tracks and len(splices) == len(steps):
            set_text(text, splice_text(old, splices))
            return
        run = text.getparent()
        assert run is not None
        made = []
        done = 0
        for step in steps:
            made += self.runs(run, old[done : step.start])
            if isinstance(step, Mark):
                made.append(step.element)
                done = max(done, step.start)
            else:
                made += self.runs(run, old[step.start : step.end], "del") + self.runs(run, step.new, "ins")
                done = step.end
        made += self.runs(run, old[done:])
        if following := list(text.itersiblings()):
            made.append(self._run_like(run))
            made[-1].extend(following)
        run.remove(text)
        for element in reversed(made):
            run.addnext(element)
        if all(local_name(child) == "rPr" for child in run) and (parent := run.getparent()) is not None:
            parent.remove(run)

    def runs(self, model: Element, text: str, revision: str | None = None) -> list[Element]:
        """The text, if any is left to write, in a run like the model."""
        if not text or (revision == "del" and not self.tracks):
            return []
        run = self._run_like(model)
        run.append(content := make(model, "delText" if revision == "del" else "t"))
        set_text(content, text)
        return [self.signed(model, revision, run) if revision and self.tracks else run]

    def copy(self, properties: Element) -> Element:
        copied = deepcopy(properties)
        for change in copied.iter("{*}rPrChange"):
            change.set(named(properties, "id"), next(self._ids))
        return copied

    def _run_like(self, model: Element) -> Element:
        run = model.makeelement(model.tag, dict(model.attrib))
        run.extend(map(self.copy, model.iterchildren("{*}rPr")))
        return run
