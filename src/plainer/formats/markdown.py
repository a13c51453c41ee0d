"""Markdown: CommonMark with GitHub's extensions, front matter, maths and template tags."""

import re
from collections.abc import Iterator
from typing import Any

import numpy as np
import pyromark
from pyromark import Options

from plainer.formats.html import HtmlStack
from plainer.formats.markup import MarkupSource
from plainer.formats.prose import Prose
from plainer.formats.source import check_depth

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


class MarkdownSource(MarkupSource):
    def read_prose(self) -> Iterator[tuple[Prose[int], bool]]:
        linked = set(_FRAGMENT.findall(self.text))
        prose: Prose[int] = Prose()
        html = HtmlStack(self.file.name)
        opened: list[tuple[str, bool]] = []  # each open element, and whether its text is fixed
        for kind, value, start, end in self._events():
            parent, fixed = opened[-1] if opened else ("", False)
            if kind in ("Start", "End"):
                name, details = _name_and_value(value)
                if kind == "Start":
                    is_target = name == "Link" and str(details["link_type"]) not in _LINKS_WITH_OWN_TEXT
                    opened.append((name, fixed or is_target or name == "Image"))
                    check_depth(len(opened), self.file.name)
                else:
                    opened.pop()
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
                prose.add(value, start, locked=fixed or html.is_locked or value != self.text[start:end])
            elif kind in ("Code", "InlineMath", "DisplayMath"):
                prose.add(value, start, locked=True)
            elif kind == "SoftBreak":
                prose.add_break(start)
            elif kind == "HardBreak":
                prose.add("\n", start, locked=True)
            elif kind in ("InlineHtml", "Html"):
                html.read_tags(value)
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


def _anchor(heading: str) -> str:
    return re.sub(r"[^\w\- ]", "", heading.strip().lower()).replace(" ", "-")


def _kind(character: str) -> str:
    if character.isspace():
        return " "
    return "a" if character.isalnum() else "." if character in ".,;" else character
