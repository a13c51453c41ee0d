"""Choosing a file's format. Each format's module is imported only when a file needs it."""

from collections.abc import Sequence
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

from plainer.errors import InputError, UsageError
from plainer.files import StrPath
from plainer.formats.source import InputFile, Options, Source


class Format(NamedTuple):
    reader: str
    suffixes: tuple[str, ...]
    is_table: bool = False


FORMATS = {
    "text": Format("text.TextSource", (".txt", ".text")),
    "markdown": Format("markdown.MarkdownSource", (".md", ".markdown", ".mdown", ".mkd")),
    "html": Format("html.HtmlSource", (".html", ".htm", ".xhtml")),
    "srt": Format("subtitles.SrtSource", (".srt",)),
    "vtt": Format("subtitles.VttSource", (".vtt",)),
    "csv": Format("delimited.DelimitedSource", (".csv",), is_table=True),
    "tsv": Format("delimited.DelimitedSource", (".tsv", ".tab"), is_table=True),
    "jsonl": Format("jsonlines.JsonLinesSource", (".jsonl", ".ndjson"), is_table=True),
    "xlsx": Format("excel.ExcelSource", (".xlsx", ".xlsm"), is_table=True),
    "docx": Format("word.source.WordSource", (".docx", ".docm", ".dotx")),
    "pdf": Format("pdf.PdfSource", (".pdf",)),
}
_BY_SUFFIX = {suffix: name for name, format in FORMATS.items() for suffix in format.suffixes}
_SAVE_AS = {
    **dict.fromkeys((".doc", ".odt", ".rtf", ".pages", ".wpd"), ".docx"),
    **dict.fromkeys((".xls", ".ods", ".numbers"), ".xlsx"),
    **dict.fromkeys((".ppt", ".pptx", ".odp", ".epub"), ".pdf"),
    ".json": "JSON Lines (.jsonl)",
}


def is_document(path: Path) -> bool:
    """Whether a file found in a folder is one to simplify, or to report as being in the wrong format."""
    suffix = path.suffix.lower()
    return suffix in _BY_SUFFIX or _SAVE_AS.get(suffix) in (".docx", ".xlsx")


def format_of(name: StrPath, options: Options) -> str:
    """An ending that plainer does not know means plain text."""
    if options.format is None:
        return _BY_SUFFIX.get(Path(name).suffix.lower(), "text")
    chosen = options.format.lower().lstrip(".")
    if (format := chosen if chosen in FORMATS else _BY_SUFFIX.get(f".{chosen}")) is None:
        raise UsageError(f"unknown format {options.format!r}: choose from {', '.join(FORMATS)}")
    return format


def check_options(names: Sequence[StrPath], options: Options) -> None:
    """Refuse an option that applies to none of the files, since it would silently do nothing."""
    formats = {format_of(name, options) for name in names}
    if options.lines and formats != {"text"}:
        raise UsageError("--lines is for plain text: add --format text to read other files as lines")
    if options.columns and not any(FORMATS[format].is_table for format in formats):
        raise UsageError("--column is for CSV, TSV, Excel and JSON Lines files: name the format with --format")
    if options.track_changes and "docx" not in formats:
        raise UsageError("--track-changes is for Word files")
    if options.comments and "docx" not in formats:
        raise UsageError("--comments is for Word files: for other formats, plainer check gives each edit's reason")


def check_output_name(path: StrPath, binary_suffix: str | None) -> None:
    """plainer does not convert between formats, so it will not write a file under a misleading name."""
    suffix = Path(path).suffix.lower()
    named, written = _BY_SUFFIX.get(suffix), _BY_SUFFIX.get(binary_suffix or "")
    if named != written and (
        suffix in _SAVE_AS.keys() - {".json"} or named in ("docx", "xlsx", "pdf") or (named and written)
    ):
        what = f"a {binary_suffix} file" if binary_suffix else "text"
        raise UsageError(f"the result is {what}, so it cannot be saved as {Path(path).name}")


def open_source(file: InputFile, options: Options) -> Source:
    suffix = Path(file.name).suffix.lower()
    if options.format is None and suffix in _SAVE_AS:
        raise InputError(f"{file.name}: {suffix} files cannot be read: save it as {_SAVE_AS[suffix]}")
    module, _, name = FORMATS[format_of(file.name, options)].reader.rpartition(".")
    source: Source = getattr(import_module(f"plainer.formats.{module}"), name)(file, options)
    return source
