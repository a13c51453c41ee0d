"""The zip archives of XML parts that Word and Excel files are."""

import posixpath
import shutil
import zipfile
import zlib
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import IO, BinaryIO

from lxml import etree

from plainer.errors import InputError
from plainer.formats.source import InputFile, check_depth, too_deep

Element = etree._Element
XML_SPACE = "{http://www.w3.org/XML/1998/namespace}space"
MAX_UNPACKED_BYTES = 500_000_000

_OLE_SIGNATURE = bytes.fromhex("d0cf11e0a1b11ae1")
_DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    EOFError,
    NotImplementedError,
    UnicodeDecodeError,
    etree.XMLSyntaxError,
)


def local_name(element: Element) -> str:
    return str(element.tag).rpartition("}")[2]


def attribute(element: Element, name: str) -> str | None:
    """By its local name, because the strict and transitional formats differ in their namespaces."""
    return next((value for key, value in element.attrib.items() if str(key).rpartition("}")[2] == name), None)


def set_text(element: Element, text: str) -> None:
    element.text = text
    element.set(XML_SPACE, "preserve")


def listing_of(part: str) -> str:
    """The part that lists this one's relationships."""
    folder, name = posixpath.split(part)
    return posixpath.join(folder, "_rels", f"{name}.rels")


def look_of(text: Element) -> frozenset[object]:
    """The formatting of the run that holds this text, apart from what only a spelling checker sees."""
    run = text.getparent()
    properties = () if run is None else run.iterfind("{*}rPr/*")
    shown = (item for item in properties if local_name(item) not in ("lang", "noProof"))
    return frozenset((item.tag, frozenset(item.attrib.items())) for item in shown)


class Package:
    def __init__(self, archive: zipfile.ZipFile, name: str) -> None:
        self._archive = archive
        self._name = name
        self._parts = {info.filename.lower(): info for info in archive.infolist()}

    def __contains__(self, part: str) -> bool:
        return part.lower() in self._parts

    def related(self, part: str, kind: str) -> dict[str, str]:
        """By relationship id, the parts of one kind that a part refers to. The package itself is ""."""
        folder, listing = posixpath.dirname(part), listing_of(part)
        return {
            link.get("Id", ""): posixpath.normpath(posixpath.join("/", folder, link.get("Target", ""))).lstrip("/")
            for link in (self.parse(listing) if listing in self else ())
            if link.get("Type", "").endswith(f"/{kind}") and link.get("TargetMode") != "External"
        }

    def main_part(self, root: str, description: str) -> tuple[str, Element]:
        for part in self.related("", "officeDocument").values():
            if local_name(element := self.parse(part)) == root:
                return part, element
        raise InputError(f"{self._name} is not {description}")

    def walk(self, part: str) -> Iterator[tuple[str, Element, int]]:
        """The start and end of each element, with its depth, as the part is read."""
        if part not in self:
            raise InputError(f"{self._name} is corrupt: it has no {part}")
        depth = 0
        with self._archive.open(self._parts[part.lower()]) as stream:
            events = etree.iterparse(
                stream,
                ("start", "end"),
                huge_tree=True,
                resolve_entities=False,
                remove_comments=True,
                remove_pis=True,
            )
            for event, element in events:
                if event == "start":
                    if not depth and element.getroottree().docinfo.doctype:
                        raise InputError(f"{self._name} is corrupt: {part} declares a document type")
                    check_depth(depth := depth + 1, self._name)
                yield event, element, depth
                depth -= event == "end"

    def parse(self, part: str) -> Element:
        (root,) = (element for event, element, depth in self.walk(part) if depth == 1 and event == "end")
        return root

    def copy(self, out: BinaryIO, writers: Mapping[str, Callable[[IO[bytes]], object]]) -> None:
        """The package with some parts written anew or added, in the order given. The rest are copied byte for byte."""
        rewritten = {self._parts.get(part.lower()) or zipfile.ZipInfo(part): write for part, write in writers.items()}
        with zipfile.ZipFile(out, "w") as copy:
            for info in [*(info for info in self._archive.infolist() if info not in rewritten), *rewritten]:
                entry = zipfile.ZipInfo(info.filename, info.date_time)
                entry.compress_type = zipfile.ZIP_DEFLATED
                with copy.open(entry, "w") as stream:
                    if info in rewritten:
                        rewritten[info](stream)
                    else:
                        with self._archive.open(info) as original:
                            shutil.copyfileobj(original, stream)


@contextmanager
def open_package(file: InputFile) -> Iterator[Package]:
    with file.open() as stream:
        protected = InputError(
            f"{file.name} is password-protected or in an old binary format: save it again as .docx or .xlsx, "
            "without a password"
        )
        if stream.read(len(_OLE_SIGNATURE)) == _OLE_SIGNATURE:
            raise protected
        try:
            with zipfile.ZipFile(stream) as archive:
                if any(info.flag_bits & 1 for info in archive.infolist()):
                    raise protected
                if any(info.header_offset < 0 for info in archive.infolist()):
                    raise InputError(f"{file.name} is corrupt: some of its bytes are missing")
                # zipfile never reads past a declared size, so the declared sizes can be trusted.
                if sum(info.file_size for info in archive.infolist()) > MAX_UNPACKED_BYTES:
                    raise InputError(f"{file.name} unpacks to more than {MAX_UNPACKED_BYTES // 1_000_000} MB")
                yield Package(archive, file.name)
        except _DAMAGE as error:
            if "depth" in str(error):  # the parser reads ahead of the walk, and has a limit of its own
                raise too_deep(file.name) from None
            raise InputError(f"{file.name} is corrupt: {error}") from None
