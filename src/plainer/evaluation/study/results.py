"""From the raters' sheets to the paper's tables."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations, count
from pathlib import Path
from statistics import fmean, median

import numpy as np

from plainer.errors import InputError
from plainer.evaluation.study.design import COUNTS, SCALES, THIRD_RATING, Item, Study
from plainer.evaluation.study.sheets import Rated, read_ratings, sheet_files, write_sheet


@dataclass(frozen=True)
class SystemRow:
    """A row of Tables 5 and 6. Shares are in per cent. None is a figure with nothing, or not yet enough, behind it."""

    system: str
    changed_sentences: float
    total_changes: int | None
    correct_changes: float | None
    grammar: float | None
    meaning: float | None
    simplicity: float
    sari: float | None
    bleu: float | None


@dataclass(frozen=True)
class Agreement:
    """Means over pairs of raters."""

    exact: float
    """In per cent."""
    kappa: float | None
    """Cohen's, with quadratic weights. None if the ratings never vary."""


class Ratings:
    """All of a study's ratings. Every rater's sheet must be complete; third ratings may still be missing."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.study = study = Study.open(folder)
        self._by_rater = {name: read_ratings(study, folder, name, columns) for name, columns in study.raters.items()}
        for name, columns in study.raters.items():
            _check_complete(name, self._by_rater[name], study.items, columns)
        self._third_sheets = {p.stem.lower() for p in sheet_files(folder) if p.stem.lower().startswith(THIRD_RATING)}
        self._third: dict[str, Rated] = {}
        for name in sorted(self._third_sheets):
            self._third |= read_ratings(study, folder, name, COUNTS)

    def values(self, item: Item, column: str) -> list[int]:
        raters = (name for name, columns in self.study.raters.items() if column in columns)
        return [self._by_rater[name][item.id].values[column] for name in raters]

    def settled(self, item: Item, column: str) -> int | None:
        """The count that two raters agree on or, where all three differ, the middle one."""
        first, second = self.values(item, column)
        if first == second:
            return first
        third = self._third[item.id].values.get(column) if item.id in self._third else None
        return None if third is None else int(median([first, second, third]))

    @property
    def disputed(self) -> list[Item]:
        """The items that still need a third rating."""
        return [item for item in self.study.items if any(self.settled(item, column) is None for column in COUNTS)]

    def ask_for_third_ratings(self) -> list[Path]:
        """The sheets that a third rater has to fill in. Existing ones are never overwritten."""
        if unasked := [item for item in self.disputed if item.id not in self._third]:
            names = (THIRD_RATING + f"-{number}" * (number > 1) for number in count(1))
            name = next(name for name in names if name not in self._third_sheets)
            write_sheet(self.study, self.folder, name, unasked, COUNTS)
        third = [path for path in sheet_files(self.folder) if path.stem.lower().startswith(THIRD_RATING)]
        return third if self.disputed else []

    def table(self) -> list[SystemRow]:
        return [self._row(system) for system in self.study.systems]

    def agreement(self) -> dict[str, Agreement]:
        found = {}
        for column in SCALES:
            by_rater = np.array([self.values(item, column) for item in self.study.items], float).T
            if pairs := list(combinations(by_rater, 2)):
                kappas = [kappa for pair in pairs if (kappa := weighted_kappa(*pair)) is not None]
                exact = fmean(100 * np.mean(a == b) for a, b in pairs)
                found[column] = Agreement(exact, fmean(kappas) if kappas else None)
        return found

    def _row(self, system: str) -> SystemRow:
        """G and M cover changed sentences only, so that copying earns nothing. For S a copy scores 0."""
        items = [item for item in self.study.items if system in item.outputs]
        sentences = len(self.study.sources)
        total, correct = (_sum([self.settled(item, column) for item in items]) for column in COUNTS)
        grammar, meaning, simplicity = (
            [fmean(self.values(item, column)) for item in items] for column in ("grammar", "meaning", "simplicity")
        )
        return SystemRow(
            system,
            100 * len(items) / sentences,
            total,
            100 * correct / total if total and correct is not None else None,
            fmean(grammar) if items else None,
            fmean(meaning) if items else None,
            sum(simplicity) / sentences,
            self.study.systems[system].get("sari"),
            self.study.systems[system].get("bleu"),
        )


def weighted_kappa(first: Sequence[float], second: Sequence[float]) -> float | None:
    """One minus the squared disagreement, over what it would be if the ratings were paired at random."""
    a, b = np.asarray(first, float), np.asarray(second, float)
    by_chance = a.var() + b.var() + (a.mean() - b.mean()) ** 2
    return float(1 - np.mean((a - b) ** 2) / by_chance) if by_chance else None


def _sum(counts: Sequence[int | None]) -> int | None:
    return None if None in counts else sum(filter(None, counts))


def _check_complete(rater: str, ratings: Mapping[str, Rated], items: Sequence[Item], columns: Sequence[str]) -> None:
    gaps = [(rated.where, column) for rated in ratings.values() for column in columns if column not in rated.values]
    if gaps:
        raise InputError(f"{gaps[0][0]}: {gaps[0][1]} is empty ({len(gaps)} of this sheet's ratings are missing)")
    if absent := [item.id for item in items if item.id not in ratings]:
        raise InputError(f"the sheet for {rater} has lost {len(absent)} of its rows, such as that of item {absent[0]}")
