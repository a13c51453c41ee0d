"""The parts of a Word file that have been parsed, and which of them must be written again."""

import posixpath
from functools import partial
from itertools import count
from typing import IO, BinaryIO

from lxml import etree

from plainer.formats.office import Element, Package, listing_of
from plainer.formats.word.elements import is_strict, named

_CONTENT_TYPES = "[Content_Types].xml"
_RELATIONSHIPS = "http://schemas.openxmlformats.org/package/2006/relationships"


class Parts:
    def __init__(self, package: Package) -> None:
        self._package = package
        self.main, self.body = package.main_part("document", "a Word document")
        self._roots = {self.main: self.body}
        self._changed: dict[str, Element] = {}

    def names(self, kind: str) -> list[str]:
        return sorted(self._package.related(self.main, kind).values())

    def root(self, part: str) -> Element:
        if part not in self._roots:
            self._roots[part] = self._package.parse(part)
        return self._roots[part]

    def change(self, part: str) -> Element:
        return self._changed.setdefault(part, self.root(part))

    def change_or_add(self, kind: str) -> Element:
        """The document's "comments" or "numbering", which is added if it has none. Call it once for each."""
        if existing := self.names(kind):
            return self.change(existing[0])
        names = (posixpath.join(posixpath.dirname(self.main), f"{kind}{number or ''}.xml") for number in count())
        part = next(name for name in names if name not in self._package)
        tag = named(self.body, kind)
        self._roots[part] = etree.Element(tag, nsmap={"w": etree.QName(tag).namespace or ""})
        types = self.change(_CONTENT_TYPES)
        content_type = f"application/vnd.openxmlformats-officedocument.wordprocessingml.{kind}+xml"
        etree.SubElement(types, named(types, "Override"), PartName=f"/{part}", ContentType=content_type)
        self._relate(part, kind)
        return self.change(part)

    def save(self, out: BinaryIO) -> None:
        self._package.copy(out, {part: partial(_write, root) for part, root in self._changed.items()})

    def _relate(self, part: str, kind: str) -> None:
        if (listing := listing_of(self.main)) not in self._package:
            empty = etree.fromstring(f'<Relationships xmlns="{_RELATIONSHIPS}"/>')
            self._roots.setdefault(listing, empty)
        links = self.change(listing)
        used = {link.get("Id") for link in links}
        family = (
            "http://purl.oclc.org/ooxml/officeDocument/relationships"
            if is_strict(self.body)
            else "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
        )
        link = next(name for number in count(1) if (name := f"rId{number}") not in used)
        details = {"Id": link, "Type": f"{family}/{kind}", "Target": posixpath.basename(part)}
        etree.SubElement(links, named(links, "Relationship"), details)


def _write(root: Element, stream: IO[bytes]) -> None:
    stream.write(etree.tostring(root, xml_declaration=True, encoding="UTF-8", standalone=True))
