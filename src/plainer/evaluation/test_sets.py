"""Test sets: the published ones by name, or a user's own files."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from platformdirs import user_cache_path

from plainer.errors import InputError, UsageError
from plainer.files import StrPath, read_lines


@dataclass(frozen=True)
class TestSet:
    __test__ = False  # not one of pytest's

    name: str
    sources: Sequence[str]
    references: Sequence[Sequence[str]]
    """`references[i]` are all the references of `sources[i]`. They may be none."""

    def first(self, count: int | None) -> "TestSet":
        if count is None or count >= len(self.sources):
            return self
        return TestSet(f"{self.name}[:{count}]", self.sources[:count], self.references[:count])

    def check_length(self, lines: Sequence[str], name: StrPath) -> None:
        if len(lines) != len(self.sources):
            raise InputError(f"{name} has {len(lines)} lines, but {self.name} has {len(self.sources)}")

    def read_outputs(self, path: StrPath) -> list[str]:
        return self.outputs_of(read_lines(path), path)

    def outputs_of(self, lines: list[str], name: StrPath) -> list[str]:
        """A line for each source. Blank lines past that number are not outputs."""
        while len(lines) > len(self.sources) and not lines[-1]:
            lines.pop()
        self.check_length(lines, name)
        return lines


@dataclass(frozen=True)
class Published:
    """A published test set. Paths are under `test-sets/` in the data folder."""

    source: str
    references: tuple[str, ...]
    credit: str
    licence: str

    @property
    def files(self) -> tuple[str, ...]:
        return self.source, *self.references


def _numbered(stem: str, numbers: range) -> tuple[str, ...]:
    return tuple(f"{stem}.{number}" for number in numbers)


def _asset(split: str) -> Published:
    stem = f"asset/asset.{split}"
    return Published(f"{stem}.orig", _numbered(f"{stem}.simp", range(10)), "Alva-Manchego et al. 2020", "CC BY-NC 4.0")


def _turk(stem: str, source: str, references: str) -> Published:
    stem = f"turkcorpus/{stem}"
    return Published(f"{stem}.{source}", _numbered(f"{stem}.{references}", range(8)), "Xu et al. 2016", _WIKIPEDIA)


def _single(stem: str, credit: str, licence: str) -> Published:
    return Published(f"{stem}.orig", (f"{stem}.simp",), credit, licence)


_WIKIPEDIA = "Wikipedia text CC BY-SA; copy from EASSE, GPL-3.0"
PUBLISHED = {
    "asset-test": _asset("test"),
    "asset-valid": _asset("valid"),
    "turk-test": _turk("test.truecase.detok", "orig", "simp"),
    "turk-valid": _turk("tune.truecase.detok", "orig", "simp"),
    "turk-test-legacy": _turk("legacy/test.8turkers.tok", "norm", "turk"),
    "turk-valid-legacy": _turk("legacy/tune.8turkers.tok", "norm", "turk"),
    "pwkp-test": _single("pwkp/pwkp.test", "Zhu et al. 2010", _WIKIPEDIA),
    "pwkp-valid": _single("pwkp/pwkp.valid", "Zhu et al. 2010", _WIKIPEDIA),
    "hsplit-test": Published(
        "hsplit/hsplit.tok.src", _numbered("hsplit/hsplit.tok", range(1, 5)), "Sulem et al. 2018", _WIKIPEDIA
    ),
    "medeasi-test": _single("medeasi/medeasi.test", "Basu et al. 2023", "not stated in the copy from BLESS"),
    "nts-test": Published(
        "nts_test/test.en",
        ("nts_test/references.tsv",),
        "Xu et al. 2016; Nisioi et al. 2017",
        "Wikipedia text CC BY-SA",
    ),
}


def data_folder() -> Path:
    return Path(os.environ.get("PLAINER_DATA") or user_cache_path("plainer", appauthor=False))


def local_path(file: str) -> Path:
    return data_folder() / "test-sets" / file


def canonical_name(name: str) -> str:
    """Takes EASSE's names too, such as turkcorpus_test."""
    canonical = name.lower().replace("_", "-").replace("turkcorpus", "turk")
    if canonical not in PUBLISHED:
        raise UsageError(f"unknown test set {name!r}: the known ones are {', '.join(PUBLISHED)}")
    return canonical


def load_test_set(name: str) -> TestSet:
    name = canonical_name(name)
    source, *references = paths = [local_path(file) for file in PUBLISHED[name].files]
    if not all(path.is_file() for path in paths):
        raise InputError(f"{name} is not in {data_folder()}: run 'plainer data {name}', or set PLAINER_DATA")
    return read_test_set(source, references, name)


def read_test_set(source: StrPath, references: Sequence[StrPath], name: str | None = None) -> TestSet:
    """One example a line. A `.tsv` reference file holds several references a line."""
    sources = read_lines(source)
    while sources and not sources[-1]:
        sources.pop()
    if not sources:
        raise InputError(f"{source} has no sentences")
    bare = TestSet(name or str(source), sources, [])
    columns = [
        [line.split("\t") if Path(path).suffix.lower() == ".tsv" else [line] for line in bare.read_outputs(path)]
        for path in references
    ]
    rows = [[cell.strip() for column in columns for cell in column[i]] for i in range(len(sources))]
    return TestSet(bare.name, sources, rows)
