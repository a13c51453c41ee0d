"""Corpus SARI (Xu et al. 2016), in the form that EASSE made standard."""

from collections.abc import Sequence

import numpy as np

from plainer.evaluation.metric import Floats, Metric
from plainer.evaluation.ngrams import ORDERS, ngrams, reference_ngrams
from plainer.evaluation.normalise import normalise, tokenise


class SariExample:
    """A source and its references, counted once for any number of outputs.

    `legacy` imitates the scorer behind most figures before 2020: nothing is lower-cased, and the source
    is only split at white space.
    """

    def __init__(self, source: str, references: Sequence[str], *, legacy: bool = False) -> None:
        self._tokens = tokenise if legacy else normalise
        self._weight = len(references)
        source_tokens = tuple(source.split()) if legacy else normalise(source)
        in_references = reference_ngrams(tuple(map(self._tokens, references)))
        self._grams = [(ngrams([source_tokens], n), grams) for n, grams in zip(ORDERS, in_references, strict=True)]

    def counts(self, output: str) -> list[int]:
        """For each order and for ADD, KEEP and DELETE: the correct, system and reference totals."""
        tokens = self._tokens(output)
        counts = []
        for order, (source, references) in zip(ORDERS, self._grams, strict=True):
            written = ngrams([tokens], order)
            added = written.keys() - source.keys()
            total = kept = wanted = both = 0
            for gram, count in source.items():
                in_source = count * self._weight
                in_output = min(in_source, written.get(gram, 0) * self._weight)
                in_references = min(in_source, references.get(gram, 0))
                total += in_source
                kept += in_output
                wanted += in_references
                both += min(in_output, in_references)
            counts += [
                len(added & references.keys()),
                len(added),
                len(references) - len(source.keys() & references.keys()),
            ]
            counts += [both, kept, wanted]
            counts += [total - kept - wanted + both, total - kept, total - wanted]
        return counts


def sari_scores(totals: Floats) -> Floats:
    """SARI, ADD, KEEP and DELETE from summed counts: [samples, 36] to [samples, 4]."""
    correct, system, reference = np.moveaxis(totals.reshape(-1, len(ORDERS), 3, 3), -1, 0)
    f1 = 2 * correct / np.maximum(system + reference, 1)
    operations = 100 * f1.mean(axis=1)
    return np.column_stack([operations.mean(axis=1), operations])


def _metric(suffix: str, signature: str, *, legacy: bool) -> Metric:
    return Metric(
        tuple(key + suffix for key in ("sari", "add", "keep", "delete")),
        signature,
        lambda source, output, references: SariExample(source, references, legacy=legacy).counts(output),
        sari_scores,
    )


SARI = _metric("", "sari|corpus|case:lc|tok:13a|delete:f1", legacy=False)
LEGACY_SARI = _metric("_legacy", "sari|corpus-legacy|case:mixed|tok:13a,source:none|delete:f1", legacy=True)


def corpus_sari(sources: Sequence[str], outputs: Sequence[str], references: Sequence[Sequence[str]]) -> float:
    """`references[i]` are all the references of `sources[i]`."""
    counts = [SARI.counts(*example) for example in zip(sources, outputs, references, strict=True)]
    return float(sari_scores(np.sum(counts, axis=0, dtype=float))[0, 0])
