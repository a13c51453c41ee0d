"""PDF, as input only: the result is its text."""

import re
import threading
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import replace
from itertools import accumulate

import pypdfium2

from plainer.errors import InputError
from plainer.files import Encoding, check_size
from plainer.formats.text import TextSource
from plainer.text.passage import Passage, Place

# PDFium puts one of these in place of a hyphen that it takes to be a break at the end of a line.
_LINE_END_HYPHEN = re.compile(r"(?<!\w)(\w*+)[\x02\ufffe]\n?(\w*)")
_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f]")
_PDFIUM = threading.Lock()  # PDFium is not thread-safe, even between documents


class PdfSource(TextSource):
    def read_text(self) -> tuple[str, Encoding]:
        pages = list(self._pages())
        if not any(page.strip() for page in pages):
            raise InputError(f"{self.file.name} has no text (is it a scan?): run it through OCR first")
        words = set(re.findall(r"\w+(?:-\w+)?", " ".join(pages).lower()))

        def rejoin(match: re.Match[str]) -> str:
            """The hyphen stays if the word is a compound by the document's own evidence, or holds a digit."""
            left, right = match.groups()
            is_compound = f"{left}-{right}".lower() in words or not (
                left.isalpha() and right.islower() and right.isalpha()
            )
            return f"{left}-{right}" if is_compound else left + right

        pages = [_CONTROLS.sub("", _LINE_END_HYPHEN.sub(rejoin, page)).rstrip() + "\n" for page in pages]
        self._page_starts = list(accumulate(map(len, pages), initial=0))
        return "".join(pages), Encoding()

    def read_passages(self) -> Iterator[Passage]:
        return (replace(passage, locate=None) for passage in super().read_passages())

    def place_of(self, offset: int) -> Place:
        return Place("page", bisect_right(self._page_starts, offset))

    def _pages(self) -> Iterator[str]:
        size = 0
        try:
            with _PDFIUM, pypdfium2.PdfDocument(self.file.read()) as document:
                for page in document:
                    text = page.get_textpage().get_text_range().replace("\r\n", "\n")
                    page.close()
                    check_size(size := size + len(text), f"the text of {self.file.name}")
                    yield text
        except pypdfium2.PdfiumError as error:
            if error.err_code == pypdfium2.raw.FPDF_ERR_PASSWORD:
                raise InputError(f"{self.file.name} is password-protected: save a copy without the password") from None
            raise InputError(f"{self.file.name} is corrupt or is not a PDF file") from None
