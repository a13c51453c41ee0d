"""How long tagging the Wikipedia pairs takes, and whether replaying the tags rebuilds every target.

PLAINER_DATA=... python benchmarks/tagging.py
"""

import sys
import tempfile
from pathlib import Path

from processes import PLAINER, cost_of

from plainer.corpora.pairs import read_pairs
from plainer.engines.tst.tagged_file import read_tagged
from plainer.engines.tst.vocabulary import Vocabulary, count_tags, coverage, overlap
from plainer.evaluation.test_sets import data_folder
from plainer.text.tokens import split_tokens


def main() -> None:
    path = data_folder() / "pairs/wikipedia.tsv.gz"
    with tempfile.TemporaryDirectory() as folder:
        seconds, megabytes = cost_of(*PLAINER, "tags", "make", path, "-o", Path(folder, "tags"))
        sentences = list(read_tagged(Path(folder, "tags")))
    pairs = read_pairs(path)
    rebuilt = sum(tagged.replay() == split_tokens(pair.target) for tagged, pair in zip(sentences, pairs, strict=True))
    print(f"plainer tags make: {seconds:.0f} s, {megabytes:.0f} MB; {rebuilt:,} of {len(pairs):,} targets rebuilt")

    counts = count_tags(sentences)
    own, gector = Vocabulary.build(counts), Vocabulary.read(data_folder() / "gec/gector-vocabulary/labels.txt")
    print(f"tags shared with GECToR's vocabulary: {overlap(own, gector).of_first:.1%}")
    print(f"edits covered: {coverage(own, counts):.1%} by its own, {coverage(gector, counts):.1%} by GECToR's")
    sys.exit(rebuilt != len(pairs))


if __name__ == "__main__":
    main()
