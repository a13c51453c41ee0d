"""Edits as tracked changes: `w:del` and `w:ins` around runs that keep their formatting."""

from collections.abc import Iterable, Sequence
from copy import deepcopy
from datetime import UTC, datetime
from itertools import count

from plainer.formats.office import Element, attribute, local_name, set_text
from plainer.formats.prose import Splice

AUTHOR = "plainer"


class Reviser:
    def __init__(self, parts: Iterable[Element]) -> None:
        """Revisions, bookmarks and comments share one series of ids across all parts."""
        ids = (attribute(element, "id") or "" for part in parts for element in part.iter() if _is_word(element))
        used = {int(text) for text in ids if text.isdecimal() and len(text) < 12}
        self._ids = (str(number) for number in count(1) if number not in used)
        self._date = datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")

    def revise(self, text: Element, splices: Sequence[Splice]) -> None:
        """Split the run at one of its `w:t` elements into kept, deleted and inserted runs."""
        run = text.getparent()
        assert run is not None
        old = text.text or ""
        made = []
        done = 0
        for splice in splices:
            made += self._runs(run, old[done : splice.start])
            made += self._runs(run, old[splice.start : splice.end], "del")
            made += self._runs(run, splice.new, "ins")
            done = splice.end
        made += self._runs(run, old[done:])
        if following := list(text.itersiblings()):
            made.append(self._run_like(run))
            made[-1].extend(following)
        run.remove(text)
        for element in reversed(made):
            run.addnext(element)
        if all(local_name(child) == "rPr" for child in run) and (parent := run.getparent()) is not None:
            parent.remove(run)

    def _runs(self, model: Element, text: str, revision: str | None = None) -> list[Element]:
        if not text:
            return []
        run = self._run_like(model)
        run.append(content := model.makeelement(_named(model, "delText" if revision == "del" else "t")))
        set_text(content, text)
        if revision is None:
            return [run]
        details = {"id": next(self._ids), "author": AUTHOR, "date": self._date}
        wrapper = model.makeelement(_named(model, revision), {_named(model, k): v for k, v in details.items()})
        wrapper.append(run)
        return [wrapper]

    def _run_like(self, model: Element) -> Element:
        run = model.makeelement(model.tag, dict(model.attrib))
        run.extend(deepcopy(properties) for properties in model.iterchildren("{*}rPr"))
        for change in run.iter("{*}rPrChange"):
            change.set(_named(model, "id"), next(self._ids))
        return run


def _is_word(element: Element) -> bool:
    return "wordprocessingml" in str(element.tag)


def _named(like: Element, name: str) -> str:
    return str(like.tag).removesuffix(local_name(like)) + name
