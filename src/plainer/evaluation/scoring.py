"""Scoring systems, with bootstrap intervals and a paired test."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

from plainer.errors import UsageError
from plainer.evaluation.bleu import BLEU, NTS_BLEU
from plainer.evaluation.faithfulness import FAITHFULNESS, OPERATIONS
from plainer.evaluation.features import FEATURES
from plainer.evaluation.fkgl import FKGL
from plainer.evaluation.grammar import grammar_metric
from plainer.evaluation.metric import Floats, Metric
from plainer.evaluation.nts_sari import NTS_SARI
from plainer.evaluation.sari import LEGACY_SARI, SARI
from plainer.evaluation.test_sets import TestSet

_NEED_CAPITALS = ("unfaithful", "name_faults", "name_replacements")


class Score(NamedTuple):
    value: float
    low: float
    high: float
    """The 95% bootstrap interval."""
    signature: str


class Difference(NamedTuple):
    value: float
    low: float
    high: float
    p: float
    """Two-sided, from the paired bootstrap."""


@dataclass(frozen=True)
class Scored:
    name: str
    signatures: Mapping[str, str]
    samples: Mapping[str, Floats]
    """For each score: its value on the whole test set, and then on each resample."""
    outputs: Sequence[str] = ()
    counts: Mapping[Metric, Floats] = field(default_factory=dict)
    """Each metric's counts, a row for each sentence."""

    def __getitem__(self, key: str) -> Score:
        return Score(*_with_interval(self.samples[key]), self.signatures[key])

    def by_sentence(self) -> dict[str, Floats]:
        """Each score with each sentence as a corpus of its own."""
        columns = (zip(m.keys, m.scores(counts).T, strict=True) for m, counts in self.counts.items())
        return {key: values for pairs in columns for key, values in pairs if key in self.samples}

    def to_dict(self) -> dict[str, Any]:
        scores = {key: self[key] for key in self.samples}
        return {
            "system": self.name,
            **{key: score.value for key, score in scores.items()},
            "signature": next(iter(self.signatures.values())),
            "signatures": dict(self.signatures),
            "intervals": {key: [score.low, score.high] for key, score in scores.items()},
        }


def choose_metrics(
    test_set: TestSet, *, legacy: bool = False, nts: bool = False, grammar: bool = False
) -> list[Metric]:
    with_references = [SARI, BLEU, *[LEGACY_SARI] * legacy, *[NTS_SARI, NTS_BLEU] * nts]
    if not all(test_set.references):
        if legacy or nts:
            raise UsageError(f"SARI and BLEU need references, and {test_set.name} has none")
        with_references = []
    return [
        *with_references,
        FKGL,
        FAITHFULNESS,
        *([grammar_metric()] if grammar else []),
        OPERATIONS,
        FEATURES,
    ]


def evaluate(
    test_set: TestSet,
    outputs: Sequence[str],
    metrics: Sequence[Metric] | None = None,
    *,
    name: str = "the output",
    resamples: int = 1000,
    seed: int = 0,
) -> Scored:
    """Systems that are scored with the same seed get the same resamples, so they can be compared."""
    test_set.check_length(outputs, name)
    examples = list(zip(test_set.sources, outputs, test_set.references, strict=True))
    metrics = metrics or choose_metrics(test_set)
    rows = [[metric.counts(*example) for metric in metrics] for example in examples]
    counts = {metric: np.array([row[i] for row in rows], float) for i, metric in enumerate(metrics)}
    sizes = sorted({len(references) for references in test_set.references})
    references = str(sizes[0]) if len(sizes) == 1 else "var"
    context = f"set:{test_set.name}|nrefs:{references}|bootstrap:{resamples}|seed:{seed}"
    has_capitals = not all(source == source.lower() for source in test_set.sources)

    together = np.hstack(list(counts.values()))
    totals = np.vstack([weights @ together for weights in _resamples(len(examples), resamples, seed)])
    edges = np.cumsum([matrix.shape[1] for matrix in counts.values()])[:-1]
    signatures, samples = {}, {}
    for metric, sums in zip(counts, np.hsplit(totals, edges), strict=True):
        for key, values in zip(metric.keys, metric.scores(sums).T, strict=True):
            if has_capitals or key not in _NEED_CAPITALS:
                signatures[key], samples[key] = f"{metric.signature}|{context}", values
    return Scored(name, signatures, samples, outputs, counts)


def reference_baseline(
    test_set: TestSet, metrics: Sequence[Metric] | None = None, *, resamples: int = 1000, seed: int = 0
) -> Scored:
    """Each reference scored against the others, and those scores averaged."""
    sizes = {len(references) for references in test_set.references}
    if len(sizes) > 1 or min(sizes) < 2:
        raise UsageError("the reference baseline needs the same number of references, two or more, for every sentence")
    runs = [
        evaluate(
            TestSet(test_set.name, test_set.sources, [[*row[:i], *row[i + 1 :]] for row in test_set.references]),
            [row[i] for row in test_set.references],
            metrics,
            resamples=resamples,
            seed=seed,
        )
        for i in range(min(sizes))
    ]
    signatures = {key: f"{signature}|leave-one-out" for key, signature in runs[0].signatures.items()}
    return Scored(
        "references",
        signatures,
        {key: np.mean([run.samples[key] for run in runs], axis=0) for key in signatures},
    )


def compare(system: Scored, baseline: Scored) -> dict[str, Difference]:
    """The system's scores minus the baseline's, on the same resamples."""
    differences = {}
    for key in (key for key in system.samples if key in baseline.samples):
        gaps = system.samples[key] - baseline.samples[key]
        # Centred, the resampled gaps show how far chance alone would move the gap.
        as_large = np.abs(gaps[1:] - gaps[1:].mean()) >= abs(gaps[0]) - 1e-12
        differences[key] = Difference(*_with_interval(gaps), float((as_large.sum() + 1) / len(gaps)))
    return differences


def _with_interval(samples: Floats) -> tuple[float, float, float]:
    low, high = np.percentile(samples[1:], [2.5, 97.5])
    return float(samples[0]), float(low), float(high)


def _resamples(sentences: int, resamples: int, seed: int) -> Iterator[Floats]:
    """How often each sentence is drawn. The first draw is the test set itself."""
    yield np.ones(sentences)
    rng = np.random.default_rng(seed)
    for _ in range(resamples):
        yield np.bincount(rng.integers(sentences, size=sentences), minlength=sentences).astype(float)
