"""Corpus BLEU by sacreBLEU's formula, and the smoothed form that the NTS paper reports."""

from collections.abc import Sequence

import numpy as np
from sacrebleu.metrics.bleu import BLEU as SacreBleu

from plainer.evaluation.metric import Floats, Metric
from plainer.evaluation.ngrams import ORDERS, Tokens, ngrams, reference_ngrams
from plainer.evaluation.normalise import normalise


def _counts(output: Tokens, references: tuple[Tokens, ...]) -> list[int]:
    """The two lengths, then the matches and the totals of each order.

    They are counted here to share the references' n-grams with SARI.
    """
    closest = min(map(len, references), key=lambda length: (abs(length - len(output)), length))
    matches = []
    for order, in_any in zip(ORDERS, reference_ngrams(references), strict=True):
        found = {gram: count for gram, count in ngrams([output], order).items() if gram in in_any}
        repeated = [gram for gram, count in found.items() if count > 1]
        each = [ngrams([reference], order) for reference in references] if repeated else []
        found |= {gram: min(found[gram], max(grams[gram] for grams in each)) for gram in repeated}
        matches.append(sum(found.values()))
    return [len(output), closest, *matches, *(max(len(output) - order + 1, 0) for order in ORDERS)]


def _normalised_counts(source: str, output: str, references: Sequence[str]) -> list[int]:
    return _counts(normalise(output), tuple(normalise(line) for line in references))


def _nts_counts(source: str, output: str, references: Sequence[str]) -> list[int]:
    """NLTK counts at least one n-gram of each order in every sentence, however short."""
    counts = _counts(tuple(output.lower().split()), tuple(tuple(line.lower().split()) for line in references))
    return counts[:6] + [max(total, 1) for total in counts[6:]]


def _scores(totals: Floats) -> Floats:
    rows = totals.round().astype(int).tolist()
    return np.array([[SacreBleu.compute_bleu(r[2:6], r[6:], r[0], r[1], smooth_method="exp").score] for r in rows])


BLEU = Metric(("bleu",), "bleu|sacrebleu|case:lc|tok:13a|smooth:exp", _normalised_counts, _scores)
NTS_BLEU = Metric(("bleu_nts",), "bleu|nltk|case:lc|tok:none|smooth:nist", _nts_counts, _scores)
