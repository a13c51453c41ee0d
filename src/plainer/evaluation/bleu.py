"""Corpus BLEU, by sacreBLEU, and the smoothed form that the NTS paper reports."""

from collections.abc import Sequence

import numpy as np
from sacrebleu.metrics.bleu import BLEU as SacreBleu

from plainer.evaluation.metric import Floats, Metric
from plainer.evaluation.normalise import normalise

_COUNTER = SacreBleu(tokenize="none", effective_order=True, force=True)


def _counts(output: str, references: Sequence[str]) -> list[int]:
    """The two lengths, then the matches and the totals of each order."""
    score = _COUNTER.sentence_score(output, references)
    return [score.sys_len, score.ref_len, *score.counts, *score.totals]


def _normalised_counts(source: str, output: str, references: Sequence[str]) -> list[int]:
    return _counts(" ".join(normalise(output)), [" ".join(normalise(reference)) for reference in references])


def _nts_counts(source: str, output: str, references: Sequence[str]) -> list[int]:
    """NLTK counts at least one n-gram of each order in every sentence, however short."""
    counts = _counts(output.lower(), [reference.lower() for reference in references])
    return counts[:6] + [max(total, 1) for total in counts[6:]]


def _scores(totals: Floats) -> Floats:
    rows = totals.round().astype(int).tolist()
    return np.array([[SacreBleu.compute_bleu(r[2:6], r[6:], r[0], r[1], smooth_method="exp").score] for r in rows])


BLEU = Metric(("bleu",), "bleu|sacrebleu|case:lc|tok:13a|smooth:exp", _normalised_counts, _scores)
NTS_BLEU = Metric(("bleu_nts",), "bleu|nltk|case:lc|tok:none|smooth:nist", _nts_counts, _scores)
