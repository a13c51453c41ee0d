"""How well each metric, on single sentences, agrees with ratings."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean, pstdev
from typing import NamedTuple

import numpy as np

from plainer.errors import InputError
from plainer.evaluation.metric import Floats
from plainer.evaluation.scoring import choose_metrics, evaluate
from plainer.evaluation.study.results import Ratings
from plainer.evaluation.test_sets import TestSet
from plainer.formats.sheets import read_sheet

_COLUMNS = ("original", "simplification", "aspect", "worker_id", "rating")


@dataclass(frozen=True)
class RatedOutput:
    source: str
    output: str
    references: Sequence[str]
    ratings: Mapping[str, float]
    """The mean for each aspect."""


class Correlation(NamedTuple):
    pearson: float
    spearman: float
    outputs: int


def from_study(ratings: Ratings) -> list[RatedOutput]:
    study = ratings.study
    return [
        RatedOutput(
            study.sources[item.sentence],
            next(iter(item.outputs.values())),
            study.references[item.sentence],
            {aspect: fmean(ratings.values(item, aspect)) for aspect in ("grammar", "meaning", "simplicity")},
        )
        for item in study.items
    ]


def read_rating_file(path: Path, test_set: TestSet | None) -> list[RatedOutput]:
    """One rating a row, as ASSET's are published. Each rater's scores are standardised before they are averaged."""
    pairs = zip(test_set.sources, test_set.references, strict=True) if test_set else ()
    references = {_letters(source): row for source, row in pairs}
    by_rater: defaultdict[str, list[tuple[str, str, str, float]]] = defaultdict(list)
    for number, row in read_sheet(path, _COLUMNS):
        source = " ".join(row["original"].split())
        if test_set and _letters(source) not in references:
            raise InputError(f"{path}, row {number}: the original sentence is not in {test_set.name}")
        try:
            if not math.isfinite(rating := float(row["rating"].replace(",", "."))):
                raise ValueError
        except ValueError:
            raise InputError(f"{path}, row {number}: the rating {row['rating']!r} is not a number") from None
        by_rater[row["worker_id"].lower()].append((source, row["simplification"], row["aspect"].lower(), rating))
    scores: defaultdict[tuple[str, str], defaultdict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
    for rows in by_rater.values():
        mean, spread = fmean(row[3] for row in rows), pstdev(row[3] for row in rows) or 1.0
        for source, output, aspect, rating in rows:
            scores[source, output][aspect].append((rating - mean) / spread)
    return [
        RatedOutput(
            source,
            output,
            references.get(_letters(source), ()),
            {a: fmean(z) for a, z in sorted(aspects.items())},
        )
        for (source, output), aspects in scores.items()
    ]


def correlate(rated: Sequence[RatedOutput], *, grammar: bool = False) -> dict[str, dict[str, Correlation]]:
    """By score and then by aspect. A score or an aspect that never varies is left out."""
    if len(rated) < 3:
        raise InputError(f"a correlation needs at least 3 rated outputs, and there are {len(rated)}")
    test_set = TestSet("ratings", [r.source for r in rated], [r.references for r in rated])
    metrics = choose_metrics(test_set, grammar=grammar)
    found: dict[str, dict[str, Correlation]] = defaultdict(dict)
    for key, values in evaluate(test_set, [r.output for r in rated], metrics, resamples=1).by_sentence().items():
        for aspect in dict.fromkeys(aspect for r in rated for aspect in r.ratings):
            x, y = np.array(
                [(v, r.ratings[aspect]) for v, r in zip(values, rated, strict=True) if aspect in r.ratings]
            ).T
            if np.ptp(x) and np.ptp(y):
                found[key][aspect] = Correlation(_pearson(x, y), _pearson(_ranks(x), _ranks(y)), len(x))
    return dict(found)


def _letters(sentence: str) -> str:
    """Copies of a test set differ in their capitals, spacing and punctuation."""
    return "".join(filter(str.isalnum, sentence.casefold()))


def _pearson(x: Floats, y: Floats) -> float:
    return float(np.corrcoef(x, y)[0, 1])


def _ranks(values: Floats) -> Floats:
    """Ties share the mean of their ranks."""
    _, group, sizes = np.unique(values, return_inverse=True, return_counts=True)
    return np.asarray(np.cumsum(sizes) - (sizes - 1) / 2)[group]
