"""SARI as the NTS paper reports it: the mean of sentence scores, with precision alone for deletions."""

from collections import Counter
from collections.abc import Sequence
from statistics import fmean

from plainer.evaluation.metric import mean_of
from plainer.evaluation.ngrams import ORDERS, Tokens, ngrams


def sentence_sari(source: str, output: str, references: Sequence[str]) -> float:
    """The text must be tokenised already."""
    weight = len(references)
    scores = []
    for order in ORDERS:
        # Repeating the source and the output gives them the same weight as all the references together.
        s, o = (ngrams([_tokens(line)] * weight, order) for line in (source, output))
        r = ngrams(map(_tokens, references), order)
        kept, deleted = s & o, s - o
        added, wanted = o.keys() - s.keys(), r.keys() - s.keys()
        keep = _f1(_mean_share(kept & r, kept), _mean_share(kept & r, s & r))
        add = 2 * len(added & wanted) / max(len(added) + len(wanted), 1)
        scores += [keep, _mean_share(deleted - r, deleted), add]
    return 100 * fmean(scores)


def _tokens(line: str) -> Tokens:
    return tuple(line.lower().strip().replace("(", "-lrb-").replace(")", "-rrb-").split(" "))


def _mean_share(good: Counter[Tokens], among: Counter[Tokens]) -> float:
    return sum(good[gram] / count for gram, count in among.items()) / max(len(among), 1)


def _f1(precision: float, recall: float) -> float:
    return 2 * precision * recall / (precision + recall) if precision + recall else 0.0


NTS_SARI = mean_of(
    ("sari_nts",),
    "sari|sentence-mean|case:lc|tok:none|delete:precision",
    lambda *example: [sentence_sari(*example)],
)
