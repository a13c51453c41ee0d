"""HTML: only the English prose that a visitor sees."""

import html
import re
from collections import Counter
from collections.abc import Iterator, Mapping
from html.parser import HTMLParser
from itertools import accumulate
from typing import NamedTuple

from plainer.edits import Edit
from plainer.errors import InputError
from plainer.formats.lists import Layout
from plainer.formats.markup import MarkupSource
from plainer.formats.prose import Prose
from plainer.formats.source import check_depth
from plainer.text.words import Span

Attributes = list[tuple[str, str | None]]

_FORMATTING = frozenset("b bdi bdo big em font i mark nobr s small span strike strong u wbr".split())
_INLINE = _FORMATTING | frozenset(
    "a abbr acronym br cite code data del dfn img input ins kbd math q ruby samp script sub sup svg time tt var".split()
)
_VOID = frozenset("area base br col embed hr img input link meta param source track wbr".split())
_UNSEEN = frozenset("head iframe math noembed noframes script select style svg template textarea title".split())
_VERBATIM = frozenset("abbr acronym cite code del kbd listing plaintext pre q samp sub sup time tt var xmp".split())
_HEADINGS = frozenset("h1 h2 h3 h4 h5 h6 caption summary legend dt th".split())
# A start tag closes an open element whose end tag is optional, unless a container lies between them.
_CELLS = {"td", "th"}
_CLOSES = {
    "li": ({"li"}, {"ul", "ol", "menu"}),
    **dict.fromkeys(("dt", "dd"), ({"dt", "dd"}, {"dl"})),
    **dict.fromkeys(_CELLS, (_CELLS, {"table"})),
    "tr": ({"tr"}, {"table"}),
    **dict.fromkeys(("tbody", "tfoot"), ({"thead", "tbody"}, {"table"})),
    **dict.fromkeys(("option", "optgroup"), ({"option"}, {"select", "datalist"})),
    "a": ({"a"}, {"table"}),
}
_IN_HEAD = frozenset("base link meta noscript script style template title".split())
_HOLD_LISTS = frozenset(
    "html body main article section aside header footer div details form fieldset ul ol li dl dd p".split()
)
_PARAGRAPH_END = re.compile(r"\s*</p\s*>|(?=\s*<p[\s>])", re.IGNORECASE)
_TAG = re.compile(r"<(/?)([a-zA-Z][\w-]*)")
_NEARLY_MARKUP = re.compile(r"[<&]\W*")


class _Element(NamedTuple):
    tag: str = ""
    unseen: bool = False
    verbatim: bool = False
    untranslated: bool = False
    foreign: bool = False
    heading: bool = False
    holds_lists: bool = True
    resume: str | None = ""
    """For the block that it is or is in, as in `Prose.resume`."""


class HtmlStack:
    """The open elements, and what they say about the text inside them."""

    def __init__(self, name: str) -> None:
        self._name = name
        self._open = [_Element()]
        self._counts: Counter[str] = Counter()

    @property
    def top(self) -> _Element:
        return self._open[-1]

    @property
    def is_locked(self) -> bool:
        return self.top.unseen or self.top.verbatim or self.top.untranslated or self.top.foreign

    def start(self, tag: str, attributes: Mapping[str, str | None]) -> None:
        if self.top.tag == "head" and tag not in _IN_HEAD:
            self.end("head")
        if tag not in _INLINE and "-" not in tag and tag not in ("button", "label", "select", "textarea"):
            self._close_implied({"p"}, {"table", "button"})
        if tag in _CLOSES:
            self._close_implied(*_CLOSES[tag])
        if tag in _VOID:
            return
        parent = self.top
        value = {name: (text or "").lower() for name, text in attributes.items()}
        language = value.get("lang", value.get("xml:lang"))
        translate = "no" if "notranslate" in value.get("class", "").split() else value.get("translate")
        hidden = "hidden" in value or "display:none" in value.get("style", "").replace(" ", "")
        holds_lists = parent.holds_lists and tag in _HOLD_LISTS and value.get("role") != "heading"
        resume = _resumed(tag, attributes) if holds_lists else parent.resume if tag in _INLINE else None
        self._open.append(
            _Element(
                tag,
                parent.unseen or tag in _UNSEEN or hidden,
                parent.verbatim or tag in _VERBATIM or (tag == "blockquote" and "cite" in value),
                parent.untranslated if translate is None else translate == "no",
                parent.foreign if language is None else re.split("[-_]", language)[0] not in ("en", "eng", ""),
                parent.heading or tag in _HEADINGS,
                holds_lists,
                resume,
            )
        )
        self._counts[tag] += 1
        check_depth(len(self._open) - 1, self._name)

    def end(self, tag: str) -> None:
        open_before = self._counts[tag]
        while open_before and self._counts[tag] == open_before:
            self._counts[self._open.pop().tag] -= 1

    def read_tags(self, fragment: str) -> None:
        """Follow the tags in a piece of HTML inside another format."""
        _TagFollower(self).feed(fragment)

    def _close_implied(self, tags: set[str], containers: set[str]) -> None:
        if any(self._counts[tag] for tag in tags):
            nearest = next(e.tag for e in reversed(self._open) if e.tag in tags or e.tag in containers)
            if nearest in tags:
                self.end(nearest)


def _resumed(tag: str, attributes: Mapping[str, str | None]) -> str | None:
    """A list cannot sit in a `p`, so text after it needs a new one: the same again, but for its id."""
    if tag != "p":
        return None if tag in ("ul", "ol", "dl") else ""
    kept = (f' {name}="{html.escape(value or "")}"' for name, value in attributes.items() if name != "id")
    return f"<p{''.join(kept)}>".encode("ascii", "xmlcharrefreplace").decode()


class _TagFollower(HTMLParser):
    def __init__(self, stack: HtmlStack) -> None:
        super().__init__(convert_charrefs=False)
        self.stack = stack

    def handle_starttag(self, tag: str, attrs: Attributes) -> None:
        self.stack.start(tag, dict(attrs))

    def handle_endtag(self, tag: str) -> None:
        self.stack.end(tag)


class _Reader(_TagFollower):
    def __init__(self, text: str, name: str) -> None:
        super().__init__(HtmlStack(name))
        self.blocks: list[tuple[Prose[int], bool]] = []
        self._text = text
        self._line_starts = list(accumulate((len(line) + 1 for line in text.split("\n")), initial=0))
        self._prose: Prose[int] = Prose()

    def handle_starttag(self, tag: str, attrs: Attributes) -> None:
        self._boundary(tag)
        if tag == "br":
            self._add("\n", locked=True)
        super().handle_starttag(tag, attrs)

    def handle_endtag(self, tag: str) -> None:
        self._boundary(tag)
        if tag in _INLINE and tag not in _VOID:
            self._prose.add_seam(self._text.find(">", self._offset()) + 1)
        super().handle_endtag(tag)

    def handle_data(self, data: str) -> None:
        if not self.stack.top.unseen:
            length = self._prose.length
            self._prose.locked += [(length + m.start(), length + m.end()) for m in _NEARLY_MARKUP.finditer(data)]
            self._add(data, locked=not self._text.startswith(data, self._offset()))

    def handle_entityref(self, name: str) -> None:
        end = self._offset() + len(name) + 1
        self._add(html.unescape(f"&{name}{';' * self._text.startswith(';', end)}"), locked=True)

    def handle_charref(self, name: str) -> None:
        self._add(html.unescape(f"&#{name[:20]};"), locked=True)

    def handle_comment(self, data: str) -> None:
        self._prose.add_barrier()

    handle_pi = handle_comment

    def flush(self) -> None:
        if self._prose.runs:
            self.blocks.append((self._prose, self.stack.top.heading))
        self._prose = Prose()

    def _boundary(self, tag: str) -> None:
        if tag not in _INLINE:
            self.flush()
            return
        self._prose.add_seam()
        if tag not in _FORMATTING:
            self._prose.add_barrier()

    def _add(self, text: str, *, locked: bool) -> None:
        if not (top := self.stack.top).unseen:
            self._prose.resume = top.resume
            self._prose.add(text, self._offset(), locked=locked or self.stack.is_locked, nested=not top.holds_lists)

    def _offset(self) -> int:
        line, column = self.getpos()
        return self._line_starts[line - 1] + column


class HtmlSource(MarkupSource):
    def read_prose(self) -> Iterator[tuple[Prose[int], bool]]:
        reader = _Reader(self.text, self.file.name)
        # html.parser rescans the rest of the text for each tag that is never closed.
        end = self.text.rfind(">") + 1
        if unclosed := _TAG.search(self.text, end):
            end = unclosed.start()
        try:
            reader.feed(self.text[:end] if unclosed else self.text)
            reader.close()
        except AssertionError as error:  # how html.parser reports a declaration that it cannot read
            raise InputError(f"{self.file.name}:{reader.getpos()[0]}: cannot read the HTML: {error}") from None
        reader.flush()
        return iter(reader.blocks)

    def escape(self, text: str) -> str:
        """Character references are right whatever encoding the page declares."""
        return html.escape(text, quote=False).encode("ascii", "xmlcharrefreplace").decode()

    def list_marks(self, prose: Prose[int], layout: Layout, gaps: list[Span]) -> list[Edit] | None:
        """An item's style shows its label in brackets; where styles are off, `type` still gives the same letter."""
        run_in, resume, new_line = layout.run_in, prose.resume or "", self.line_end
        if not run_in.has_tail:
            (run,) = prose.runs_in(run_in.after[0] - 1, run_in.after[0])
            end = run.home + run_in.after[0] - run.start
            closing = _PARAGRAPH_END.match(self.text, end) if resume else None
            if run.is_nested or run.is_locked or (resume and not closing):
                return None
            gaps = [*gaps, (end, closing.end() if closing else end)]
        tag, kind = ("ol", f' type="{run_in.labels[0][1]}"') if run_in.labels else ("ul", "")
        opening, close = f"<{tag}{kind}{resume.removeprefix('<p') or '>'}", f"</{tag}>"  # with the p's attributes
        items = [f"""<li style="list-style-type: '{label} '">""" for label in run_in.labels]
        first, *others = items or ["<li>"] * len(run_in.gaps)
        marks = [
            f"{layout.colon}{'</p>' * bool(resume)}{new_line}{opening}{new_line}{first}",
            *(f"</li>{new_line}{item}" for item in others),
            f"</li>{new_line}{close}" + (new_line + resume) * run_in.has_tail,
        ]
        return [self.replacing(*gap, mark) for gap, mark in zip(gaps, marks, strict=True)]
