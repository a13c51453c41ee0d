"""Word's numbering definitions: new ones for new lists, and the indents that old ones give a paragraph."""

from collections.abc import Iterator
from itertools import count

from plainer.formats.office import Element, attribute
from plainer.formats.word.elements import make
from plainer.formats.word.paragraphs import value_of
from plainer.formats.word.parts import Parts

STEP = 720
HANG = 480
"""In twentieths of a point: how far items stand in from their lead-in, and how far their labels hang out."""

_FORMATS = {"(a)": "lowerLetter", "(A)": "upperLetter", "(i)": "lowerRoman", "(I)": "upperRoman", "(1)": "decimal"}


class Numbering:
    def __init__(self, parts: Parts) -> None:
        self._root = parts.change_or_add("numbering")
        self._abstract = _by_id(self._root, "abstractNum", "abstractNumId")
        self._lists = _by_id(self._root, "num", "numId")
        self._styles = {
            k: v for p in parts.names("styles") for k, v in _by_id(parts.root(p), "style", "styleId").items()
        }
        self._default_style = next(
            (key for key, s in self._styles.items() if attribute(s, "default") and attribute(s, "type") == "paragraph"),
            "",
        )
        self._free_ids = (key for key in map(str, count(1)) if key not in self._lists and key not in self._abstract)
        self._own: dict[str, str] = {}

    def add(self, first_label: str) -> str:
        """The id of a new list that counts from this label, or has bullets."""
        root, number = self._root, next(self._free_ids)
        if first_label not in self._own:
            self._own[first_label] = number
            level = make(
                root,
                "lvl",
                make(root, "start", val=1),
                make(root, "numFmt", val=_FORMATS.get(first_label, "bullet")),
                make(root, "lvlText", val="(%1)" if first_label else "•"),
                make(root, "lvlJc", val="left"),
                make(root, "pPr", make(root, "ind", left=STEP, hanging=HANG)),
                ilvl=0,
            )
            kind = make(root, "multiLevelType", val="singleLevel")
            self._insert(make(root, "abstractNum", kind, level, abstractNumId=number), "{*}num", "{*}numIdMacAtCleanup")
        restart = make(root, "lvlOverride", make(root, "startOverride", val=1), ilvl=0)
        definition = make(root, "abstractNumId", val=self._own[first_label])
        self._insert(make(root, "num", definition, restart, numId=number), "{*}numIdMacAtCleanup")
        return number

    def is_numbered(self, properties: Element) -> bool:
        numbers = (value_of(layer, "numPr/{*}numId") for layer in self._layers(properties))
        return next(filter(None, numbers), "0") != "0"

    def indent(self, properties: Element) -> int:
        for layer in self._layers(properties):
            for indent in layer.iterfind("{*}ind"):
                if (left := attribute(indent, "left") or attribute(indent, "start") or "").isdecimal():
                    return int(left[:6])
        return 0

    def _layers(self, properties: Element) -> Iterator[Element]:
        """A paragraph's properties, then those that it inherits from its numbering and its styles, nearest first."""
        layers = [properties]
        seen = set()
        key = value_of(properties, "pStyle") or self._default_style
        while key in self._styles and key not in seen:
            seen.add(key)
            layers += self._styles[key].iterfind("{*}pPr")
            key = value_of(self._styles[key], "basedOn")
        for layer in layers:
            yield layer
            if (instance := self._lists.get(value_of(layer, "numPr/{*}numId"))) is not None:
                depth = value_of(layer, "numPr/{*}ilvl") or "0"
                for owner in instance, self._abstract.get(value_of(instance, "abstractNumId"), instance):
                    for level in owner.iter("{*}lvl"):
                        yield from level.iterfind("{*}pPr") if attribute(level, "ilvl") == depth else ()

    def _insert(self, element: Element, *before: str) -> None:
        if (following := next(self._root.iterchildren(*before), None)) is None:
            self._root.append(element)
        else:
            following.addprevious(element)


def _by_id(root: Element, tag: str, key: str) -> dict[str, Element]:
    return {attribute(element, key) or "": element for element in root.iterchildren("{*}" + tag)}
