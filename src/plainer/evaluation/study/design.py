"""A study: what is rated, by whom, and which system each blind item came from."""

import json
import random
import re
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

from plainer.errors import InputError, UsageError
from plainer.evaluation.bleu import BLEU, NTS_BLEU
from plainer.evaluation.normalise import detokenise, normalise
from plainer.evaluation.nts_sari import NTS_SARI
from plainer.evaluation.sari import SARI
from plainer.evaluation.scoring import evaluate
from plainer.evaluation.test_sets import TestSet
from plainer.files import read_text, write_bytes

FORMAT_VERSION = 1
KEY_FILE = "study.json"
THIRD_RATING = "third-rating"

SCALES = {"changes": (0, 99), "correct": (0, 99), "grammar": (1, 5), "meaning": (1, 5), "simplicity": (-2, 2)}
COUNTS = ("changes", "correct")

_RATER_NAME = re.compile(r"\w[\w .-]{0,59}")


@dataclass(frozen=True)
class Item:
    """An output that differs from its source. Systems that wrote the same one share it."""

    id: str
    sentence: int
    original: str
    rewritten: str
    outputs: dict[str, str]
    """By system, as the system wrote it."""


@dataclass(frozen=True)
class Study:
    test_set: str
    sources: list[str]
    references: list[list[str]]
    systems: dict[str, dict[str, float]]
    """Each system's SARI and BLEU on the whole test set."""
    signatures: list[str]
    raters: dict[str, list[str]]
    """The columns that each rater fills in."""
    items: list[Item]
    sheet_format: str
    seed: int
    model_labelled: bool

    def save(self, folder: Path) -> None:
        text = json.dumps({"format_version": FORMAT_VERSION, **asdict(self)}, indent=1)
        write_bytes(folder / KEY_FILE, text.encode() + b"\n")

    @classmethod
    def open(cls, folder: Path) -> "Study":
        path = folder / KEY_FILE
        try:
            stored = json.loads(read_text(path))
            if (version := stored.pop("format_version")) > FORMAT_VERSION:
                raise InputError(f"{path} has format version {version}, but this plainer reads up to {FORMAT_VERSION}")
            return cls(**stored | {"items": [Item(**item) for item in stored["items"]]})
        except (ValueError, KeyError, TypeError, AttributeError) as error:
            raise InputError(f"{path} is damaged: {error!r}") from None


def design_study(
    test_set: TestSet,
    systems: Mapping[str, Sequence[str]],
    raters: Sequence[str],
    simplicity_raters: Sequence[str] = (),
    *,
    sentences: int = 70,
    sheet_format: str = "xlsx",
    seed: int = 0,
    model_labelled: bool = False,
) -> Study:
    """The first two raters also count changes. With `simplicity_raters`, only they rate simplicity."""
    _check_names([*raters, *simplicity_raters])
    if len(raters) < 2:
        raise UsageError("a study needs at least two raters; the paper has three")
    scales = ["grammar", "meaning", *["simplicity"] * (not simplicity_raters)]
    columns = {name: [*COUNTS * (index < 2), *scales] for index, name in enumerate(raters)}
    columns |= {name: ["simplicity"] for name in simplicity_raters}

    automatic: dict[str, dict[str, float]] = {}
    signatures: list[str] = []
    for name, outputs in systems.items():
        test_set.check_length(outputs, name)
        automatic[name] = {}
        if all(test_set.references):
            metrics = [NTS_SARI, NTS_BLEU] if test_set.name == "nts-test" else [SARI, BLEU]
            scored = evaluate(test_set, outputs, metrics, resamples=1)
            automatic[name] = {key: scored[m.keys[0]].value for key, m in zip(("sari", "bleu"), metrics, strict=True)}
            signatures = [metric.signature for metric in metrics]

    rated = test_set.first(sentences)
    items = _items(rated.sources, systems, random.Random(seed))
    references = [list(row) for row in rated.references]
    return Study(
        test_set.name,
        list(rated.sources),
        references,
        automatic,
        signatures,
        columns,
        items,
        sheet_format,
        seed,
        model_labelled,
    )


def _items(sources: Sequence[str], systems: Mapping[str, Sequence[str]], rng: random.Random) -> list[Item]:
    # One system in lower case would stand out, so then all are shown that way.
    lower = any(all(line == line.lower() for line in outputs) for outputs in systems.values())

    def shown(line: str) -> str:
        return detokenise(line).lower() if lower else detokenise(line)

    items: dict[tuple[int, tuple[str, ...]], Item] = {}
    ids = iter(rng.sample(range(20**5), len(sources) * len(systems)))
    for index, source in enumerate(sources):
        for name, outputs in systems.items():
            if (words := normalise(shown(outputs[index]))) != normalise(shown(source)):
                item = Item(_letters(next(ids)), index, shown(source), shown(outputs[index]), {})
                items.setdefault((index, words), item).outputs[name] = outputs[index]
    if not items:
        raise InputError(f"no system changed any of the first {len(sources)} sentences, so there is nothing to rate")
    return list(items.values())


def _letters(number: int) -> str:
    """An id that no spreadsheet takes for a number or a date."""
    return "".join("bcdfghjklmnpqrstvwxz"[number // 20**place % 20] for place in range(5))


def _check_names(names: Sequence[str]) -> None:
    for name in names:
        if not _RATER_NAME.fullmatch(name) or name.lower().startswith(THIRD_RATING):
            raise UsageError(f"{name!r} cannot name a rater's sheet: use letters, digits, spaces, dots and hyphens")
    if len({name.casefold() for name in names}) < len(names):
        raise UsageError("each rater needs a different name")
