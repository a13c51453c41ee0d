"""The prose of a Word part, paragraph by paragraph. A run's home is its `w:t` element."""

import re
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import islice

from plainer.formats.office import Element, attribute, local_name, look_of
from plainer.formats.prose import Prose

_CODE_STYLE = re.compile(r"\bcode|code\b|verbatim|preformatted|macro|keyboard|typewriter|^(?:intense )?quote$")
_HEADING_STYLE = re.compile(r"heading|title|caption")
_CHARACTERS = {
    "tab": "\t",
    "ptab": "\t",
    "br": "\n",
    "cr": "\n",
    "noBreakHyphen": "-",
    "softHyphen": "\u00ad",
}
_STAND_INS = {"oMath": "□", "oMathPara": "□", "sym": "□"}
_FIXED = frozenset(["fldSimple", "ins", "moveTo", "ruby"])
_BOUNDED = _FIXED | {"hyperlink", "sdt"}
_UNSEEN = frozenset(["del", "moveFrom", "instrText", "footnoteReference", "endnoteReference", "commentReference"])
_PROPERTIES = frozenset(["pPr", "rPr", "sdtPr", "tblPr", "trPr", "tcPr", "sectPr"])
_FIXED_CONTROLS = frozenset("dataBinding showingPlcHdr dropDownList comboBox date citation bibliography".split())
_EMBEDDED = frozenset(["drawing", "pict", "object", "AlternateContent"])


@dataclass
class Paragraph:
    prose: Prose[Element] = field(default_factory=Prose)
    heading: bool = False
    is_fallback: bool = False
    element: Element | None = None
    copies: list["Paragraph"] = field(default_factory=list)
    """Word stores a text box twice, the second time for older programs. Both get the same edits."""


def style_names(styles: Element) -> dict[str, str]:
    """Style ids are translated into the author's language, and their built-in names are not."""
    return {
        attribute(style, "styleId") or "": value_of(style, "name").lower() for style in styles.iterchildren("{*}style")
    }


def read_paragraphs(root: Element, styles: Mapping[str, str]) -> list[Paragraph]:
    """In document order, empty ones included."""
    paragraphs = []
    open_fields = 0  # a field such as a table of contents runs over many paragraphs
    todo: list[tuple[Element | None, Paragraph, bool, bool]] = [(root, Paragraph(), False, False)]
    while todo:
        element, paragraph, fixed, in_fallback = todo.pop()
        prose = paragraph.prose
        if element is None:  # the end of a bounded element
            prose.add_barrier()
            continue
        name = local_name(element)
        if name == "p" and "wordprocessingml" in str(element.tag):
            style = styles.get(value_of(element, "pPr/{*}pStyle"), "")
            is_heading = bool(_HEADING_STYLE.search(style)) or value_of(element, "pPr/{*}outlineLvl") not in (
                "",
                "9",
            )
            paragraph = Paragraph(heading=is_heading, is_fallback=in_fallback, element=element)
            paragraphs.append(paragraph)
            fixed |= bool(_CODE_STYLE.search(style))
        elif name == "r":
            if _is_on(element, "rPr/{*}vanish"):
                prose.add_barrier()
                paragraph = Paragraph()  # hidden text goes nowhere, but its field marks still count
            fixed |= bool(_CODE_STYLE.search(styles.get(value_of(element, "rPr/{*}rStyle"), "")))
            fixed |= value_of(element, "rPr/{*}vertAlign") in ("superscript", "subscript")
        elif name == "t" and "wordprocessingml" in str(element.tag):
            nested = next(islice(element.iterancestors(), 1, None), None) is not paragraph.element
            prose.add(
                element.text or "", element, locked=fixed or open_fields > 0, nested=nested, look=look_of(element)
            )
        elif name == "fldChar":
            open_fields = max(open_fields + {"begin": 1, "end": -1}.get(attribute(element, "fldCharType") or "", 0), 0)
            prose.add_barrier()
        elif name in _CHARACTERS or name in _STAND_INS:
            prose.add(_CHARACTERS.get(name) or _STAND_INS[name], element, locked=True)
            continue
        elif name in _UNSEEN or name in _PROPERTIES:
            if name in _UNSEEN:
                prose.add_barrier()
            continue
        elif name in _BOUNDED or name in _EMBEDDED:
            prose.add_barrier()
            todo.append((None, paragraph, fixed, in_fallback))
            fixed |= name in _FIXED or (name == "sdt" and _is_fixed_control(element))
        todo += [(child, paragraph, fixed, in_fallback or name == "Fallback") for child in reversed(element)]
    return _with_copies(paragraphs)


def _with_copies(paragraphs: list[Paragraph]) -> list[Paragraph]:
    waiting: defaultdict[str, list[Paragraph]] = defaultdict(list)
    kept = []
    for paragraph in paragraphs:
        twins = waiting[paragraph.prose.text]
        if paragraph.is_fallback and twins:
            twins.pop().copies.append(paragraph)
        else:
            kept.append(paragraph)
            twins.append(paragraph)
    return kept


def value_of(element: Element, path: str) -> str:
    found = element.find("{*}" + path)
    return "" if found is None else attribute(found, "val") or ""


def _is_on(element: Element, path: str) -> bool:
    return element.find("{*}" + path) is not None and value_of(element, path) not in ("0", "false", "off")


def _is_fixed_control(control: Element) -> bool:
    """A content control whose text is filled in for it, or is locked by its author."""
    settings = {local_name(setting) for setting in control.iterfind("{*}sdtPr/*")}
    return bool(settings & _FIXED_CONTROLS) or "contentlocked" in value_of(control, "sdtPr/{*}lock").lower()
