"""An uploaded document: its passages with their edits, and the file with a chosen subset of those made."""

import io
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import asdict, replace
from operator import attrgetter
from pathlib import PurePosixPath
from typing import Any

from starlette.exceptions import HTTPException

from plainer.edits import Edit, apply_edits
from plainer.errors import UsageError
from plainer.findings import hard_sentences
from plainer.formats.registry import check_options, format_of, open_source
from plainer.formats.source import InputFile, Options
from plainer.results import Result
from plainer.server import limits
from plainer.server.responses import safe_name
from plainer.server.schemas import ChosenEdit, Replacement, Upload
from plainer.text.list_edits import is_list_edit
from plainer.text.passage import Passage
from plainer.text.readability import count
from plainer.text.spans import touches

_NOT_TEXT = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f\ud800-\udfff\ufffe\uffff]")
_LINE_END = re.compile(r"\r\n?|\n|\t")
_NOT_IN_LISTS = re.compile(r"[\r\t]")


class Document:
    def __init__(self, upload: Upload, *, track_changes: bool = False, comments: bool = False) -> None:
        if (upload.file.size or 0) > limits.MAX_UPLOAD_BYTES:
            raise HTTPException(413, limits.UPLOAD_TOO_LARGE)
        self.name = safe_name(upload.file.filename)
        options = Options(columns=upload.column, track_changes=track_changes, comments=comments)
        check_options([self.name], options)
        self.format = format_of(self.name, options)
        data = upload.file.file.read()
        if self.format == "text":
            limits.check_text_size(len(data) // 2)  # in any encoding it is too long, so it need not be parsed
        self._source = open_source(InputFile.of(data, self.name), options)
        self.documents: list[Sequence[Passage]] = []
        self.characters = 0
        for passages in self._source.documents():
            self.documents += [passages] * bool(passages)
            self.characters += sum(len(passage.text) for passage in passages)
            limits.check_text_size(self.characters)

    def written(self, chosen: Iterable[ChosenEdit], *, as_text: bool) -> tuple[bytes, str]:
        """The new file, and a name for it."""
        results = self._results(chosen)
        name = PurePosixPath(self.name)
        suffix = ".txt" if as_text or self.format == "pdf" else name.suffix
        stream = io.BytesIO()
        if as_text:
            stream.write(apply_edits(*self._source.whole(results)).encode(errors="replace"))
        else:
            self._source.write(results, stream)
        return stream.getvalue(), f"{name.stem}-plain{suffix}"

    def _results(self, chosen: Iterable[ChosenEdit]) -> list[Result]:
        passages = [passage for passages in self.documents for passage in passages]
        edits = defaultdict(list)
        for choice in chosen:
            if choice.passage >= len(passages):
                raise UsageError(f"{self.name} has {len(passages)} passages, so it has no passage {choice.passage}")
            passage = passages[choice.passage]
            if not _fits(passage, edit := edit_of(passage.text, choice)):
                raise UsageError(f"{edit.new!r} in place of {edit.old!r} would damage the formatting there")
            edits[choice.passage].append(edit)
        in_order = attrgetter("start", "end")  # an insertion goes before an edit that starts at the same place
        results = [Result(passage, sorted(edits[i], key=in_order)) for i, passage in enumerate(passages)]
        for result in results:
            whole = Edit(0, len(result.source), result.source, result.text)  # refuses edits that overlap
            veto = result.passage.can_write if result.place and result.place.unit == "cell" else None
            if veto and whole.new.lstrip()[:1] != whole.old.lstrip()[:1] and not veto(whole):
                raise UsageError(f"together, the edits of {result.place} would turn the cell into a formula")
        return results


def edit_of(source: str, choice: Replacement) -> Edit:
    old = source[choice.start : choice.end]
    if not choice.start <= choice.end <= len(source) or choice.old not in (None, old):
        raise UsageError(f"the edit at {choice.start}-{choice.end} was not made for this text")
    return Edit(choice.start, choice.end, old, choice.new, choice.kind, reason=_NOT_TEXT.sub("", choice.reason))


def described(index: int, result: Result) -> dict[str, Any]:
    """A passage, with only those alternatives that its format can write."""
    passage = result.passage
    edits = [
        asdict(edit)
        | {
            "passage": index,
            "alternatives": [new for new in edit.alternatives if _fits(passage, replace(edit, new=new))],
        }
        for edit in result.edits
    ]
    return {
        "source": passage.text,
        "place": str(passage.place or ""),
        "heading": passage.heading,
        "edits": edits,
        "skipped": result.skipped,
        "readability": readability_of(passage.text),
    }


def readability_of(paragraph: str) -> dict[str, Any]:
    hard = [
        {"start": start, "end": end, "words": counts.words, "grade": counts.grade}
        for (start, end), counts in hard_sentences(paragraph)
    ]
    return asdict(count(paragraph, one_paragraph=True)) | {"hard": hard}


def _fits(passage: Passage, edit: Edit) -> bool:
    """A client may send any replacement, so this asks all that the pipeline would have."""
    is_list = passage.holds_lists and is_list_edit(edit)  # the format checks its lines, and the locks in each
    breaks = _NOT_IN_LISTS if is_list else _LINE_END
    adds_break = len(breaks.findall(edit.new)) > len(breaks.findall(edit.old))
    if adds_break or _NOT_TEXT.search(edit.new) or (not is_list and touches((edit.start, edit.end), passage.locked)):
        return False
    return passage.can_write is None or passage.can_write(edit)
