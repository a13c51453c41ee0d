"""How much an output differs from its source. Each figure is a mean over sentences."""

from collections import Counter
from collections.abc import Sequence

from rapidfuzz.distance import Indel

from plainer.evaluation.fkgl import sentence_count
from plainer.evaluation.metric import mean_of
from plainer.evaluation.normalise import normalise


def _features(source: str, output: str, references: Sequence[str]) -> list[float]:
    before, after = normalise(source), normalise(output)
    source, output = " ".join(before), " ".join(after)
    longer = max(len(normalise(source)), len(normalise(output)), 1)  # the published figures tokenise twice here
    return [
        len(output) / len(source) if source else 1.0,
        sentence_count(after) / sentence_count(before) if before else 1.0,
        Indel.normalized_similarity(source, output),
        source == output,
        (Counter(after) - Counter(before)).total() / longer,
        (Counter(before) - Counter(after)).total() / longer,
    ]


FEATURES = mean_of(
    (
        "compression_ratio",
        "sentence_splits",
        "levenshtein_similarity",
        "exact_copies",
        "additions_proportion",
        "deletions_proportion",
    ),
    "features|easse|case:lc|tok:13a",
    _features,
)
