"""Blind sheets of a held-out set's edits, and the judges' verdicts on them."""

import random
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence

import numpy as np
from sets import DATA, Edited, records

from plainer import Edit
from plainer.evaluation.judging import Line, Site

Key = tuple[str, int, int, str]


def key_of(sentence: Edited, edit: Edit) -> Key:
    return sentence.id, edit.start, edit.end, edit.new


def whole(sentence: Edited, output: str) -> Edit:
    """A sentence's whole output, which is judged as one edit."""
    return Edit(0, len(sentence.text), sentence.text, output)


class Verdicts:
    def __init__(self, name: str) -> None:
        self.judges = [
            {(r["id"], e["start"], e["end"], e["new"]): e["verdict"] for r in records(path) for e in r["judged"]}
            for path in sorted((DATA / "verdicts").glob(f"{name}-*.jsonl"))
        ]

    def on(self, sentence: Edited, edit: Edit) -> list[str]:
        return [judge[key] for judge in self.judges if (key := key_of(sentence, edit)) in judge]

    def share(self, sentence: Edited, edit: Edit, verdict: str) -> float:
        """Of the judges. An edit that nobody has judged counts as wrong."""
        given = self.on(sentence, edit) or ["wrong"]
        return given.count(verdict) / len(given)

    def unjudged(self, edits: Iterable[tuple[Edited, Edit]]) -> list[Line]:
        """In random order, with no sign of the model, level or confidence that made an edit."""
        rng = random.Random(0)
        news: defaultdict[tuple[str, str], defaultdict[tuple[int, int], set[str]]]
        news = defaultdict(lambda: defaultdict(set))
        for sentence, edit in edits:
            if not self.on(sentence, edit):
                news[sentence.id, sentence.text][edit.start, edit.end].add(edit.new)
        lines = [
            Line(*sentence, sites)
            for sentence, own in news.items()
            for sites in _layers(Site(*span, rng.sample(sorted(own[span]), len(own[span]))) for span in sorted(own))
        ]
        return rng.sample(lines, len(lines))


def _layers(sites: Iterable[Site]) -> Iterator[list[Site]]:
    """Edits that overlap go on different lines."""
    layers: list[list[Site]] = []
    for site in sites:
        if (free := next((layer for layer in layers if layer[-1].end <= site.start), None)) is None:
            layers.append(free := [])
        free.append(site)
    yield from layers


def estimate(
    sentences: Sequence[Edited], counts: Callable[[Edited], tuple[float, float]], shown: str = "{:.1%}"
) -> str:
    """A ratio of sums, with its 95% interval from resampling sentences, and its denominator."""
    pairs = np.array([counts(sentence) for sentence in sentences], float)
    resampled = pairs[np.random.default_rng(0).integers(len(pairs), size=(2000, len(pairs)))].sum(1)
    low, high = np.percentile(resampled[:, 0] / np.maximum(resampled[:, 1], 1), [2.5, 97.5])
    top, bottom = pairs.sum(0)
    return f"{shown.format(top / max(bottom, 1))} ({shown.format(low)} to {shown.format(high)}; of {bottom:.0f})"
