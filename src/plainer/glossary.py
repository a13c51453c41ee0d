"""Glossaries: terms to keep, house replacements, and explanations."""

import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from plainer.errors import InputError, UsageError
from plainer.files import StrPath, read_lines, read_text
from plainer.formats.sheets import read_sheet

PROJECT_FILE = "plainer.toml"


@dataclass(frozen=True)
class Glossary:
    keep: Sequence[str] = ()
    replace: Mapping[str, str] = field(default_factory=dict)
    """From a term's base form to its replacement's. An empty replacement deletes the term."""
    explain: Mapping[str, str] = field(default_factory=dict)
    """From a term to a few plain words, in place of the dictionary's. With none, the term is not explained."""

    def __post_init__(self) -> None:
        if not isinstance(self.keep, list | tuple) or not all(isinstance(term, str) for term in self.keep):
            raise UsageError('keep must be a list of terms, such as keep = ["annual leave"]')
        if not isinstance(self.replace, Mapping) or not all(isinstance(new, str) for new in self.replace.values()):
            raise UsageError('replace must be a table of terms, such as "commence" = "start"')
        if not isinstance(self.explain, Mapping) or not all(isinstance(new, str) for new in self.explain.values()):
            raise UsageError('explain must be a table of terms, such as "excess" = "the part that you pay"')
        if not all(term.strip() for term in self.explain):
            raise UsageError("a term to explain is empty")
        kept = {term.strip().lower() for term in self.keep}
        for term in self.replace:
            if not term.strip():
                raise UsageError("a term to replace is empty")
            if term.strip().lower() in kept:
                raise UsageError(f"{term!r} is listed both to keep and to replace")


def read_glossary(path: StrPath) -> Glossary:
    """TOML; a spreadsheet with the columns `term`, `replacement` and optionally `explanation`; or a .txt list."""
    suffix = Path(path).suffix.lower()
    try:
        if suffix in (".csv", ".tsv", ".xlsx"):
            return _from_sheet(path)
        if suffix == ".txt":
            return Glossary([line for line in read_lines(path) if line and not line.startswith("#")])
        return _from_toml(path)
    except UsageError as error:
        raise InputError(f"{path}: {error}") from None


def find_project_glossary(start: Path) -> Path | None:
    """The nearest plainer.toml in a folder or above it."""
    return next((path for folder in (start, *start.parents) if (path := folder / PROJECT_FILE).is_file()), None)


def _from_toml(path: StrPath) -> Glossary:
    try:
        settings = tomllib.loads(read_text(path))
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise InputError(f"{path} is not valid TOML: {error}") from None
    if isinstance(settings.get("glossary"), dict):
        settings |= settings.pop("glossary")
    if unknown := settings.keys() - {"keep", "replace", "explain"}:
        raise UsageError(f"unknown key {min(unknown)!r}: a glossary has 'keep', 'replace' and 'explain'")
    return Glossary(**settings)


def _from_sheet(path: StrPath) -> Glossary:
    keep = []
    replace: dict[str, str] = {}
    explain = {}
    for number, row in read_sheet(path, ["term", "replacement"], optional=["explanation"]):
        term, replacement = row["term"], row["replacement"]
        if row.get("explanation"):
            explain[term] = row["explanation"]
        if not replacement:
            keep.append(term)
        elif not term:
            raise UsageError(f"row {number} has a replacement but no term")
        elif replace.setdefault(term, replacement) != replacement:
            raise UsageError(f"row {number} gives {term!r} a second replacement")
    return Glossary(keep, replace, explain)
