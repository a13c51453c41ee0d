"""Markdown: CommonMark with GitHub's extensions, front matter, maths and template tags."""

import re
from collections.abc import Iterator
from typing import Any

import numpy as np
import pyromark
from pyromark import Options

from plainer.edits import Edit
from plainer.formats.html import HtmlStack
from plainer.formats.lists import Layout
from plainer.formats.markup import MarkupSource
from plainer.formats.prose import Prose
from plainer.formats.source import check_depth
from plainer.text.words import Span

_OPTIONS = (
    Options.ENABLE_TABLES
    | Options.ENABLE_FOOTNOTES
    | Options.ENABLE_STRIKETHROUGH
    | Options.ENABLE_TASKLISTS
    | Options.ENABLE_MATH
    | Options.ENABLE_GFM
    | Options.ENABLE_WIKILINKS
)
_FRONT_MATTER = re.compile(r"\s*(---|\+\+\+)[ \t]*[\r\n].*?[\r\n](?:\1|\.\.\.)[ \t]*(?![^\r\n])", re.DOTALL)
_EMPHASIS = frozenset(["Emphasis", "Strong", "Strikethrough"])
_LINKS_WITH_OWN_TEXT = frozenset(["Inline", "Reference"])  # in the others, the text is the target or its label
# Whether these characters are text depends on their neighbours, so both stay as they are.
_NEARLY_MARKUP = re.compile(r"[\W\d]?[\\*_`\[\]<>|~$&#]+\W?")
_MARKUP = re.compile(r"[\\*_`\[\]<>|~$&#]")
_STARTS_BLOCK = re.compile(r"\d+[.)]|[-=+:\s]+\Z|[-+]\s")
_FRAGMENT = re.compile(r"#([\w-]+)")
_HOLD_LISTS = frozenset(["Paragraph", "List", "Item"])
_OPENS_BLOCK = re.compile(
    r"\d+[.)]\s|[-+*]\s|[#>|=]|<(?!(?:a|b|i|em|strong|code)\b)|~~~|```|\$\$|\[[^\]]*\]:|\[[ xX]\]"
)
_REST_OF_WRAP = re.compile(r"(?:(?<=\r)\n)?(?P<indent>[ \t]*)")
_NEXT_LINE = re.compile(r"[^\r\n]*(?P<space>\s*)(?P<text>[^\r\n]*)")


class MarkdownSource(MarkupSource):
    def read_prose(self) -> Iterator[tuple[Prose[int], bool]]:
        linked = set(_FRAGMENT.findall(self.text))
        prose: Prose[int] = Prose()
        begun = None
        html = HtmlStack(self.file.name)
        opened: list[tuple[str, bool]] = []  # each open element, and whether its text is fixed
        for kind, value, start, end in self._events():
            parent, fixed = opened[-1] if opened else ("", False)
            nested = parent not in _HOLD_LISTS or not html.top.holds_lists
            if prose is not begun and kind != "End" and _is_inline(kind, value):
                begun = prose
                prose.resume = None if kind == "TaskListMarker" else self._indent(opened, start)
            if kind in ("Start", "End"):
                name, details = _name_and_value(value)
                if kind == "Start":
                    is_target = name == "Link" and str(details["link_type"]) not in _LINKS_WITH_OWN_TEXT
                    opened.append((name, fixed or is_target or name == "Image"))
                    check_depth(len(opened), self.file.name)
                else:
                    opened.pop()
                if name in _EMPHASIS or name == "Link":
                    prose.add_seam(end if kind == "End" else None)
                if name in ("Link", "Image"):
                    prose.add_barrier()
                elif name not in _EMPHASIS:
                    if name == "Heading" and _anchor(prose.text) in linked:  # new words would break the links
                        prose.locked.append((0, prose.length))
                    yield prose, kind == "End" and name == "Heading"
                    prose = Prose()
            elif kind == "Text" and parent not in ("CodeBlock", "HtmlBlock"):
                prose.locked += [
                    (prose.length + m.start(), prose.length + m.end()) for m in _NEARLY_MARKUP.finditer(value)
                ]
                if self.text[start - 1 : start] == "\\":
                    prose.locked.append((prose.length, prose.length + 1))
                prose.add(value, start, locked=fixed or html.is_locked or value != self.text[start:end], nested=nested)
            elif kind in ("Code", "InlineMath", "DisplayMath"):
                prose.add(value, start, locked=True)
            elif kind == "SoftBreak":
                prose.add_break(start, nested=nested)
            elif kind == "HardBreak":
                prose.add("\n", start, locked=True)
            elif kind in ("InlineHtml", "Html"):
                html.read_tags(value)
                prose.add_seam(end if kind == "InlineHtml" and value.startswith("</") else None)
                prose.add_barrier()
            elif kind == "Rule":
                yield prose, False
                prose = Prose()
            else:
                prose.add_barrier()

    def escape(self, text: str) -> str:
        return _MARKUP.sub(r"\\\g<0>", text)

    def is_safe(self, old: str, new: str) -> bool:
        """Emphasis, links and list markers all depend on the kind of character at a run's two ends."""
        if not new or any(_kind(old[end]) != _kind(new[end]) for end in (0, -1)):
            return False
        return super().is_safe(old, new) and (not _STARTS_BLOCK.match(new) or bool(_STARTS_BLOCK.match(old)))

    def list_marks(self, prose: Prose[int], layout: Layout, gaps: list[Span]) -> list[Edit] | None:
        """Markdown has no lettered lists, so a label stays as text after the bullet."""
        run_in, indent = layout.run_in, prose.resume or ""
        # The parser passes over the spaces on both sides of a hard wrap.
        gaps = [(start - (self.text[start - 1] == " "), self._wrap_at(end).end()) for start, end in gaps]
        bullet = "-" if run_in.has_tail else self._last_bullet(prose, len(indent))
        openings = gaps[len(run_in.labels) :]
        if not bullet or any(_OPENS_BLOCK.match(self.text, end) for _, end in openings):
            return None
        if any(_STARTS_BLOCK.match(edit.new) for edit in layout.edits if edit.start in dict(run_in.items)):
            return None
        labels = [f"{label} " for label in run_in.labels] or [""] * len(run_in.gaps)
        marks = [f"{self.line_end}{indent}{bullet} {label}" for label in labels]
        marks[0] = layout.colon + self.line_end * (not indent) + marks[0]
        marks += [self.line_end * 2 + indent] * run_in.has_tail
        wraps = (run for item in run_in.items for run in prose.runs_in(*item) if run.is_break)
        margins = [self._wrap_at(run.home + 1).start("indent") for run in wraps]
        return [
            *(self.replacing(margin, margin, "  ") for margin in margins),
            *(self.replacing(*gap, mark) for gap, mark in zip(gaps, marks, strict=True)),
        ]

    def _wrap_at(self, offset: int) -> re.Match[str]:
        return next(_REST_OF_WRAP.finditer(self.text, offset))

    def _last_bullet(self, prose: Prose[int], indent: int) -> str | None:
        """One that keeps a list apart from a list that follows it. None if it would swallow the next block."""
        following = next(_NEXT_LINE.finditer(self.text, prose.runs[-1].home))
        lines = re.split(r"\r\n?|\n", following["space"])
        depth = len(lines[-1].expandtabs(4)) - indent
        if following["text"] and (depth > 1 or (len(lines) == 2 and "|" in following["text"])):
            return None
        return "*" if depth >= 0 and following["text"].startswith("-") else "-"

    def _indent(self, opened: list[tuple[str, bool]], start: int) -> str | None:
        """That of a paragraph which starts here, unless it is in a quotation, table, heading or footnote."""
        if not opened or any(name not in _HOLD_LISTS for name, _ in opened):
            return None
        before = self.text[start - self.position(start)[1] + 1 : start].removesuffix("\\")
        return " " * len(before.expandtabs(4)) if opened[0][0] == "List" else ""

    def _events(self) -> Iterator[tuple[str, Any, int, int]]:
        """The parser's events after any front matter, with its byte ranges turned into characters."""
        skipped = match.end() if (match := _FRONT_MATTER.match(self.text)) else 0
        body = re.sub(r"\r(?!\n)", "\n", self.text[skipped:])
        is_first_byte = np.frombuffer(body.encode() + b" ", np.uint8) & 0xC0 != 0x80
        characters = np.cumsum(is_first_byte, dtype=np.int32) + (skipped - 1)
        for event, where in pyromark.events_with_range(body, options=_OPTIONS):
            yield *_name_and_value(event), int(characters[where["start"]]), int(characters[where["end"]])


def _name_and_value(event: Any) -> tuple[str, Any]:
    return (event, None) if isinstance(event, str) else next(iter(event.items()))


def _is_inline(kind: str, value: Any) -> bool:
    return kind != "Start" or _name_and_value(value)[0] in (*_EMPHASIS, "Link", "Image")


def _anchor(heading: str) -> str:
    return re.sub(r"[^\w\- ]", "", heading.strip().lower()).replace(" ", "-")


def _kind(character: str) -> str:
    if character.isspace():
        return " "
    return "a" if character.isalnum() else "." if character in ".,;" else character
