"""Cutting a Word paragraph into a lead-in, list items and the text that follows."""

from collections.abc import Mapping
from functools import cached_property

from plainer.formats.office import Element, local_name
from plainer.formats.word.elements import is_strict, make
from plainer.formats.word.numbering import HANG, STEP, Numbering
from plainer.formats.word.paragraphs import Paragraph
from plainer.formats.word.parts import Parts
from plainer.formats.word.revisions import Reviser

# The schema fixes the order of a paragraph's properties.
_BEFORE_NUMBER = frozenset("pStyle keepNext keepLines pageBreakBefore framePr widowControl".split())
_BEFORE_INDENT = _BEFORE_NUMBER | frozenset(
    """numPr suppressLineNumbers pBdr shd tabs suppressAutoHyphens kinsoku wordWrap overflowPunct topLinePunct
    autoSpaceDE autoSpaceDN bidi adjustRightInd snapToGrid spacing""".split()
)
_NOT_TO_COPY = frozenset("sectPr framePr pPrChange numberingChange ins del moveFrom moveTo".split())


def holds_lists(paragraph: Paragraph) -> bool:
    """Only in the body itself, and not where the paragraph's mark ends a section or is part of a revision."""
    element = paragraph.element
    if element is None or paragraph.heading or is_strict(element):
        return False
    around = {local_name(ancestor) for ancestor in element.iterancestors()}
    return around == {"body", "document"} and _NOT_TO_COPY.isdisjoint(map(local_name, element.iterfind("{*}pPr//*")))


class Lists:
    def __init__(self, parts: Parts, reviser: Reviser) -> None:
        self._parts = parts
        self._reviser = reviser

    @cached_property
    def numbering(self) -> Numbering:
        return Numbering(self._parts)

    def cut(self, paragraph: Element, breaks: Mapping[Element, str | None]) -> None:
        """At each of these children starts an item of the list with that id or, with None, ordinary text.

        The last piece keeps the paragraph's own mark, so rejecting the inserted marks joins the rest to it again.
        """
        if (found := paragraph.find("{*}pPr")) is not None:
            paragraph.remove(found)
        original = make(paragraph, "pPr") if found is None else found
        properties = self._reviser.copy(original)
        content: list[Element] = []
        for child in list(paragraph):
            if child not in breaks:
                content.append(child)
                continue
            if self._reviser.tracks:
                self._mark_as_inserted(properties)
            paragraph.addprevious(make(paragraph, "p", properties, *content))
            paragraph.remove(child)
            properties, content = self._properties(original, breaks[child]), []
        paragraph.insert(0, properties)

    def _properties(self, original: Element, number: str | None) -> Element:
        properties = self._reviser.copy(original)
        left = self.numbering.indent(original)
        changes = properties.findall("{*}pageBreakBefore")
        for page_break in changes:
            properties.remove(page_break)
        if number or self.numbering.is_numbered(original):  # text after the list must not take a number of its own
            numbered = make(original, "numPr", make(original, "ilvl", val=0), make(original, "numId", val=number or 0))
            indent = {"left": left + STEP, "hanging": HANG} if number else {"left": left, "firstLine": 0}
            changes += [
                _put(properties, numbered, _BEFORE_NUMBER),
                _put(properties, make(original, "ind", **indent), _BEFORE_INDENT),
            ]
        if changes and self._reviser.tracks:
            before = (self._reviser.copy(item) for item in original if local_name(item) != "rPr")
            properties.append(self._reviser.signed(original, "pPrChange", make(original, "pPr", *before)))
        return properties

    def _mark_as_inserted(self, properties: Element) -> None:
        if (mark := properties.find("{*}rPr")) is None:
            mark = make(properties, "rPr")
            properties.insert(len(properties) - len(properties.findall("{*}pPrChange")), mark)
        mark.insert(0, self._reviser.signed(properties, "ins"))


def _put(properties: Element, element: Element, earlier: frozenset[str]) -> Element:
    for old in properties.findall(str(element.tag)):
        properties.remove(old)
    properties.insert(sum(local_name(item) in earlier for item in properties), element)
    return element
