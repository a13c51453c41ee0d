"""Making a paragraph's edits in its XML, with the lists and comments that they call for."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import takewhile

from plainer.edits import Edit
from plainer.errors import UsageError
from plainer.formats.lists import layout_of
from plainer.formats.office import Element, look_of
from plainer.formats.prose import Splice, is_aside
from plainer.formats.source import Options
from plainer.formats.word.comments import Comments, takes_comments
from plainer.formats.word.elements import make
from plainer.formats.word.lists import Lists, holds_lists
from plainer.formats.word.paragraphs import Paragraph
from plainer.formats.word.parts import Parts
from plainer.formats.word.revisions import Mark, Reviser
from plainer.text.list_edits import is_list_edit
from plainer.text.reasons import reason_of_kind
from plainer.text.words import Span

_Step = tuple[int, Splice | Mark]
"""A run's index, and something to do in it."""


class Writer:
    def __init__(self, parts: Parts, roots: Iterable[Element], options: Options) -> None:
        self.reviser = Reviser([*roots, *map(parts.root, parts.names("comments"))], tracks=options.track_changes)
        self.comments = Comments(parts, self.reviser) if options.comments else None
        self.lists = Lists(parts, self.reviser)

    def write(self, paragraph: Paragraph, edits: Iterable[Edit]) -> None:
        _Draft(self, paragraph).write(sorted(edits, key=lambda edit: (edit.start, edit.end)))


class _Draft:
    """Every step is planned before any run is cut, because the plan refers to the runs as they were read."""

    def __init__(self, writer: Writer, paragraph: Paragraph) -> None:
        assert paragraph.element is not None
        self._writer = writer
        self._paragraph, self._element, self._prose = paragraph, paragraph.element, paragraph.prose
        self._breaks: dict[Element, str | None] = {}
        self._after_links: list[Element] = []

    def write(self, edits: Iterable[Edit]) -> None:
        comments = self._writer.comments if takes_comments(self._element) else None
        by_run = defaultdict(list)
        for edit in (edit for edit in edits if edit.new != edit.old):
            around = comments.add(edit.reason or reason_of_kind(edit.kind)) if comments else ((), ())
            for run, step in (self._list_steps if is_list_edit(edit) else self._steps)(edit, *around):
                by_run[run].append(step)
        for run, steps in by_run.items():
            self._writer.reviser.revise(self._prose.runs[run].home, steps)
        for element in reversed(self._after_links):
            self._outermost(element).addnext(element)
        if self._breaks:
            self._writer.lists.cut(self._element, self._breaks)

    def _steps(self, edit: Edit, before: Sequence[Element] = (), after: Sequence[Element] = ()) -> list[_Step]:
        """An aside at the end of a link or of a bold word is a run of its own, in the paragraph's usual formatting."""
        if not (splices := self._prose.splices(edit)):
            raise UsageError(f"the edit of {edit.old!r} cannot be written without damaging the formatting")
        first, last = splices[0], splices[-1]
        run, *following = self._prose.runs[first.run : first.run + 2]
        if is_aside(edit) and first.start == len(run.text):
            is_last = not following or self._outermost(following[0].home) is not self._outermost(run.home)
            if is_last and (run.is_nested or not following or look_of(following[0].home) != look_of(run.home)):
                made = [*before, *self._writer.reviser.runs(self._usual_run, edit.new, "ins"), *after]
                self._after_links += made * run.is_nested
                return _marks(first.run, first.start, made)
        steps = ((splice.run, splice) for splice in splices)
        return [*_marks(first.run, first.start, before), *steps, *_marks(last.run, last.end, after)]

    def _list_steps(self, edit: Edit, before: Sequence[Element], after: Sequence[Element]) -> list[_Step]:
        prose = self._prose
        if not holds_lists(self._paragraph) or (layout := layout_of(prose, edit)) is None:
            raise UsageError(f"the edit of {edit.old!r} cannot be written as a list")
        run_in = layout.run_in
        number = self._writer.lists.numbering.add(run_in.labels[0] if run_in.labels else "")
        steps: list[_Step] = []
        for gap, (start, end) in zip(run_in.gaps, run_in.items, strict=True):
            steps += self._break(gap, number, before, layout.colon) if not steps else self._break(gap, number)
            steps += [step for own in layout.edits if start <= own.start <= end for step in self._steps(own)]
        last = prose.run_at(run_in.after[0] - 1)
        steps += _marks(last, run_in.after[0] - prose.runs[last].start, after)
        return steps + (self._break(run_in.after, None) if run_in.has_tail else [])

    def _break(self, gap: Span, number: str | None, before: Sequence[Element] = (), new: str = "") -> list[_Step]:
        first, *others = self._prose.spread(*gap, "")
        last = (first, *others)[-1]
        self._breaks[mark := make(self._element, "p")] = number
        steps = ((splice.run, splice) for splice in (first._replace(new=new), *others))
        return [*_marks(first.run, first.start, before), *steps, *_marks(last.run, last.end, [mark])]

    def _outermost(self, element: Element) -> Element:
        """The paragraph's own child that it is in."""
        return [element, *takewhile(lambda ancestor: ancestor is not self._element, element.iterancestors())][-1]

    @cached_property
    def _usual_run(self) -> Element:
        """One with the formatting that most of the paragraph has, links aside."""
        free = [run for run in self._prose.runs if not run.is_nested and not run.is_locked]
        lengths: Counter[object] = Counter()
        for run in free:
            lengths[look_of(run.home)] += len(run.text)
        usual = max(free, key=lambda run: lengths[look_of(run.home)], default=None)
        parent = usual.home.getparent() if usual else None
        return make(self._element, "r") if parent is None else parent


def _marks(run: int, offset: int, elements: Iterable[Element]) -> list[_Step]:
    return [(run, Mark(offset, element)) for element in elements]
