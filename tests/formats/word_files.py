"""Making and reading Word files in tests."""

import io
import zipfile

import docx
from docx.oxml import parse_xml
from lxml import etree

W = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
NAMESPACES = f'xmlns:w="{W}" xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006"'


def run(text, properties=""):
    return f'<w:r><w:rPr>{properties}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def field(kind):
    return f'<w:r><w:fldChar w:fldCharType="{kind}"/></w:r>'


def saved(document):
    document.save(data := io.BytesIO())
    return data.getvalue()


def with_paragraphs(*contents):
    document = docx.Document()
    for index, content in enumerate(contents):
        document.element.body.insert(index, parse_xml(f"<w:p {NAMESPACES}>{content}</w:p>"))
    return saved(document)


def parts(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def characters(data, without=None):
    """Each character with its formatting, and each other element, once plainer's insertions or deletions are gone."""
    found = []
    for name, content in sorted(parts(data).items()):
        if name.startswith(("word/document", "word/header", "word/foot", "word/endnotes")):
            root = etree.fromstring(content)
            for revision in root.xpath(f"//w:{without}[@w:author='plainer']", namespaces={"w": W}) if without else ():
                revision.getparent().remove(revision)
            for element in root.iter():
                tag = etree.QName(element).localname
                if tag in ("t", "delText"):
                    style = [(p.tag, dict(p.attrib)) for p in element.getparent().iterfind("{*}rPr/*")]
                    found += [(character, style) for character in element.text or ""]
                elif (
                    tag != "r"
                    and element.get(f"{{{W}}}author") != "plainer"
                    and not element.xpath("ancestor-or-self::*[local-name()='rPr']")
                ):
                    found.append((f"<{tag}>", dict(element.attrib)))
    return found


def text_of(data):
    return "|".join(
        "".join(t.text or "" for t in p.iterfind("{*}r/{*}t"))
        for p in docx.Document(io.BytesIO(data)).element.iter("{*}p")
    )
