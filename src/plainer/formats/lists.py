"""A list edit taken apart again, into the gaps between its items and the small edits inside them."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from plainer.edits import Edit
from plainer.formats.prose import Prose, differences
from plainer.text.list_edits import items_of
from plainer.text.lists import RunIn


class Layout(NamedTuple):
    run_in: RunIn
    colon: str
    edits: list[Edit]


def layout_of(prose: Prose[Any], edit: Edit) -> Layout | None:
    """None unless the edit lays out one of the paragraph's lists, and no link or other inline element spans a gap."""
    run_in = prose.run_ins.get((edit.start, edit.end))
    if run_in is None or (items := items_of(run_in, edit.new)) is None:
        return None
    if any(prose.is_locked(*gap) or any(run.is_nested for run in prose.runs_in(*gap)) for gap in run_in.breaks):
        return None
    edits: list[Edit] = []
    for (start, end), new in zip(run_in.items, items, strict=True):
        old = edit.old[start - edit.start : end - edit.start]
        if new.count("\n") > old.count("\n"):
            return None
        edits += _small_edits(old, new, start)
    return Layout(run_in, edit.new.partition("\n")[0], edits)


def _small_edits(old: str, new: str, offset: int) -> Iterator[Edit]:
    """Line by line if the lines still match, so that no hard wrap has to move."""
    same_lines = old.count("\n") == new.count("\n")
    for before, after in zip(old.split("\n"), new.split("\n"), strict=True) if same_lines else [(old, new)]:
        for start, end, text in differences(before, after):
            yield Edit(offset + start, offset + end, before[start:end], text)
        offset += len(before) + 1
