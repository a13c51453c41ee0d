"""A run-in list as one edit, whose new text has a line for each item. The format turns the lines into its own list."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence

from plainer.edits import Edit, apply_edits
from plainer.text.lists import RunIn, find_lists
from plainer.text.passage import Passage
from plainer.text.reasons import REASONS
from plainer.text.spans import Spans

_BULLET = "\n- "
_NEW_PARAGRAPH = "\n\n"


def is_list_edit(edit: Edit) -> bool:
    """Told from the text alone, because an edit that comes back from a reviewer has nothing else."""
    return edit.new.count(_BULLET) > edit.old.count(_BULLET)


def writable_lists(passage: Passage, keep: re.Pattern[str] | None = None) -> list[RunIn]:
    if not passage.holds_lists or not (found := list(find_lists(passage.text))):
        return []
    ignored = Spans(passage.ignored)
    kept = Spans(match.span() for match in keep.finditer(passage.text)) if keep else Spans(())
    return [
        run_in
        for run_in in found
        if not ignored.within(*run_in.span)
        and not any(kept.within(*gap) for gap in run_in.gaps)
        and _can_write(passage, _list_edit(passage.text, run_in, []))
    ]


def beside_lists(lists: Sequence[RunIn], edits: Sequence[Edit]) -> list[Edit]:
    """Without the edits that a list rules out: only changes of wording go along inside an item."""
    spans, breaks = Spans(run_in.span for run_in in lists), Spans(gap for run_in in lists for gap in run_in.breaks)
    return [
        edit
        for edit in edits
        if not spans.within(edit.start, edit.end)
        or (edit.kind in ("swap", "trim", "explain") and not breaks.within(edit.start, edit.end))
    ]


def with_lists(passage: Passage, lists: Sequence[RunIn], edits: Sequence[Edit]) -> list[Edit]:
    """Each list takes the place of the edits in its items. The edits are sorted, and have passed `beside_lists`."""
    merged: list[Edit] = []
    done = 0
    for run_in in lists:
        first = bisect_left(edits, run_in.gaps[0][1], key=lambda edit: edit.start)
        stop = bisect_right(edits, run_in.after[0], key=lambda edit: edit.start)
        edit = _list_edit(passage.text, run_in, edits[first:stop])
        merged += [*edits[done:first], *([edit] if _can_write(passage, edit) else edits[first:stop])]
        done = stop
    return [*merged, *edits[done:]]


def items_of(run_in: RunIn, new: str) -> list[str] | None:
    """The items' words in a list edit's new text, or None unless it has the same items under the same labels."""
    lead, *lines = new.removesuffix(_NEW_PARAGRAPH).split(_BULLET)
    if lead not in (run_in.colon, "") or len(lines) != len(run_in.gaps):
        return None
    labelled = list(zip(_labels(run_in), lines, strict=True))
    items = [line.removeprefix(label).strip() for label, line in labelled if line.startswith(label)]
    return items if len(items) == len(lines) and all(items) else None


def _list_edit(text: str, run_in: RunIn, carried: Sequence[Edit]) -> Edit:
    def written(edits: Sequence[Edit]) -> str:
        lines = (
            _BULLET + label + apply_edits(text[a:b], (e.shifted(-a) for e in edits if a <= e.start <= b)).strip()
            for label, (a, b) in zip(_labels(run_in), run_in.items, strict=True)
        )
        return run_in.colon + "".join(lines) + _NEW_PARAGRAPH * run_in.has_tail

    start, end = run_in.span
    in_own_words = (written([]),) if carried else ()
    return Edit(start, end, text[start:end], written(carried), "rewrite", None, in_own_words, REASONS["list"])


def _labels(run_in: RunIn) -> Iterator[str]:
    return (f"{run_in.labels[index]} " if run_in.labels else "" for index in range(len(run_in.gaps)))


def _can_write(passage: Passage, edit: Edit) -> bool:
    return passage.can_write is None or passage.can_write(edit)
