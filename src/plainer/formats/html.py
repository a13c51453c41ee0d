"""HTML: only the English prose that a visitor sees."""

import html
import re
from collections import Counter
from collections.abc import Iterator, Mapping
from html.parser import HTMLParser
from itertools import accumulate
from typing import NamedTuple

from plainer.errors import InputError
from plainer.formats.markup import MarkupSource
from plainer.formats.prose import Prose
from plainer.formats.source import check_depth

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
_TAG = re.compile(r"<(/?)([a-zA-Z][\w-]*)")
_NEARLY_MARKUP = re.compile(r"[<&]\W*")


class _Element(NamedTuple):
    tag: str = ""
    unseen: bool = False
    verbatim: bool = False
    untranslated: bool = False
    foreign: bool = False
    heading: bool = False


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
        self._open.append(
            _Element(
                tag,
                parent.unseen or tag in _UNSEEN or hidden,
                parent.verbatim or tag in _VERBATIM or (tag == "blockquote" and "cite" in value),
                parent.untranslated if translate is None else translate == "no",
                parent.foreign if language is None else re.split("[-_]", language)[0] not in ("en", "eng", ""),
                parent.heading or tag in _HEADINGS,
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
        elif tag not in _FORMATTING:
            self._prose.add_barrier()

    def _add(self, text: str, *, locked: bool) -> None:
        if not self.stack.top.unseen:
            self._prose.add(text, self._offset(), locked=locked or self.stack.is_locked)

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
