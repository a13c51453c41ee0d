"""Turning the two passes' logits into a confidence, and choosing each level's threshold, on dev data."""

from bisect import bisect_left
from collections.abc import Sequence
from functools import cache

import numpy as np

from plainer.corpora.labelled import LabelledSentence
from plainer.engines.phrase.engine import EVIDENCE, PhraseEngine, Proposal
from plainer.evaluation.edit_scores import EditScores, as_changes, outcome, score_edits, verdicts_of
from plainer.levels import Level
from plainer.parallel import ordered_map, usable_cores
from plainer.pipeline import Job
from plainer.terms.explaining import doubtful_explanations
from plainer.training.lines import ValidationLines
from plainer.training.recipe import LevelGoal

UNCALIBRATED = {name: float(name == "verifier") for name in EVIDENCE}

_PULL_TO_UNCALIBRATED = 2.0
_THRESHOLDS = np.linspace(0.5, 1.0, 101).round(3).tolist()


def fit_confidence(engine: PhraseEngine, dev: Sequence[LabelledSentence], floor: float) -> dict[str, float]:
    """Logistic regression, by Newton's method, on those proposals that have a verdict."""

    def judged(row: LabelledSentence) -> list[tuple[Proposal, bool]]:
        job = Job.alone(row.sentence.text)
        known = verdicts_of(row)
        proposals = engine.propose(row.sentence, {"floor": floor}, job.allows)
        if any(label.kind == "explain" for label in row.judged):
            proposals += engine.confirm(row.sentence, doubtful_explanations(row.sentence, job.terms)) or ()
        return [(p, verdict != "wrong") for p in proposals if (verdict := known.get(outcome(row.sentence, p)))]

    pairs = [pair for pairs in ordered_map(judged, dev, usable_cores()) for pair in pairs]
    evidence = np.array([proposal.evidence for proposal, _ in pairs]).reshape(-1, len(EVIDENCE))
    fits = np.array([fit for _, fit in pairs], float)
    weights = prior = np.array(list(UNCALIBRATED.values()))
    for _ in range(50):
        chance = 1 / (1 + np.exp(-evidence @ weights))
        gradient = evidence.T @ (chance - fits) + _PULL_TO_UNCALIBRATED * (weights - prior)
        curvature = (evidence.T * (chance * (1 - chance))) @ evidence + _PULL_TO_UNCALIBRATED * np.eye(len(prior))
        weights = weights - 0.5 * np.linalg.solve(curvature, gradient)  # half steps do not overshoot
    return dict(zip(EVIDENCE, weights.round(4).tolist(), strict=True))


def calibrate_level(engine: PhraseEngine, dev: Sequence[LabelledSentence], goal: LevelGoal) -> tuple[Level, EditScores]:
    """The level with the lowest threshold that meets the goal, found by halving, and how it scores."""
    lines = ValidationLines((row.sentence.text for row in dev), engine)

    @cache
    def tried(threshold: float) -> tuple[Level, EditScores]:
        thresholds = dict.fromkeys(goal.kinds, threshold)
        level = Level(thresholds, goal.min_gain, goal.min_gain_if_easy, options={"floor": goal.floor})
        made = (as_changes(row.sentence, edits) for row, edits in zip(dev, lines.edits(level), strict=True))
        return level, score_edits(dev, made)

    index = bisect_left(_THRESHOLDS[:-1], True, key=lambda t: tried(t)[1].wrong_share <= goal.max_wrong)
    return tried(_THRESHOLDS[index])
