"""Precision and recall of edits, against sentences whose edits are labelled and judged."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import astuple, dataclass

import numpy as np

from plainer.corpora.labelled import LabelledSentence, Verdict
from plainer.edits import Edit
from plainer.evaluation.metric import Floats, Metric
from plainer.evaluation.normalise import detokenise
from plainer.text.changes import Change, Phrase, in_whole_words
from plainer.text.diff import changes_between
from plainer.text.words import Sentence, key_of


@dataclass(frozen=True)
class EditScores:
    sentences: int
    good: int
    neutral: int
    wrong: int
    unjudged: int
    """Edits that are neither labelled nor judged. They are never taken to be right."""
    labelled: int
    recalled: int
    """Labelled edits that the system made exactly."""
    located: int
    """Labelled edits whose words the system changed in any way."""

    @property
    def edits(self) -> int:
        return self.good + self.neutral + self.wrong + self.unjudged

    @property
    def wrong_share(self) -> float:
        """Of the edits that have a verdict."""
        return self.wrong / max(self.edits - self.unjudged, 1)


def outcome(sentence: Sentence, change: Change) -> Phrase:
    """The sentence with just this change made. Two changes are the same if their outcomes are."""
    return (*sentence.keys[: change.first], *map(key_of, change.new), *sentence.keys[change.stop :])


def verdicts_of(row: LabelledSentence) -> dict[Phrase, Verdict]:
    """By outcome. A labelled edit is good unless it was also judged."""
    return {outcome(row.sentence, label): label.verdict for label in (*row.edits, *row.judged)}


def as_changes(sentence: Sentence, edits: Iterable[Edit]) -> list[Change]:
    widened = ((in_whole_words(sentence, edit.start, edit.end, edit.new), edit) for edit in edits)
    return [Change(first, stop, tuple(new), edit.kind, edit.confidence) for (first, stop, new), edit in widened]


def score_edits(rows: Sequence[LabelledSentence], made: Iterable[Sequence[Change]]) -> EditScores:
    verdicts: Counter[Verdict | None] = Counter()
    recalled = located = 0
    for row, changes in zip(rows, made, strict=True):
        known = verdicts_of(row)
        outcomes = [outcome(row.sentence, change) for change in changes]
        verdicts.update(map(known.get, outcomes))
        for label in row.edits:
            recalled += outcome(row.sentence, label) in outcomes
            located += any(c.first < label.stop and label.first < c.stop for c in changes)
    counts = verdicts["good"], verdicts["neutral"], verdicts["wrong"], verdicts[None]
    return EditScores(len(rows), *counts, sum(len(row.edits) for row in rows), recalled, located)


def edit_metric(
    rows: Sequence[LabelledSentence], outputs: Sequence[str], edits: Sequence[Sequence[Edit]] | None
) -> Metric:
    """For one system. Without its own `edits`, they are found by comparing its outputs with the sources."""
    counts = {}
    for index, (row, output) in enumerate(zip(rows, outputs, strict=True)):
        if edits is None:
            changes = changes_between(row.sentence, Sentence.of(detokenise(output)))
        else:
            changes = as_changes(row.sentence, edits[index])
        counts[row.sentence.text, output] = astuple(score_edits([row], [changes]))
    return Metric(
        (
            "edits_per_sentence",
            "edit_precision",
            "edit_wrong",
            "edit_unjudged",
            "edit_recall",
            "edit_recall_located",
        ),
        f"edits|v1|from:{'diff' if edits is None else 'model'}",
        lambda source, output, references: counts[source, output],
        _scores,
    )


def _scores(totals: Floats) -> Floats:
    """In per cent. Precision and the wrong share are of those edits that have a verdict."""
    sentences, good, neutral, wrong, unjudged, labelled, recalled, located = totals.T
    judged = good + neutral + wrong
    ratios = (
        (good, judged),
        (wrong, judged),
        (unjudged, judged + unjudged),
        (recalled, labelled),
        (located, labelled),
    )
    return np.column_stack([(judged + unjudged) / sentences, *(100 * a / np.maximum(b, 1) for a, b in ratios)])
