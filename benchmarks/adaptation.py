"""Whether adapting to OneStopEnglish's teachers gains SARI on topics that were held out, and how long it takes.

PLAINER_DATA=... python benchmarks/adaptation.py [--work FOLDER]

The default model learned from model-labelled edits of some of the same articles' sentences, so the sentences
that it has never seen are also scored on their own.
"""

import argparse
import tempfile
from pathlib import Path

from processes import PLAINER, cost_of

from plainer import Simplifier
from plainer.corpora.filters import labelled_sentences, without_test_sentences
from plainer.corpora.pairs import Pair
from plainer.evaluation.bleu import BLEU
from plainer.evaluation.sari import SARI
from plainer.evaluation.scoring import compare, evaluate
from plainer.evaluation.test_sets import TestSet, data_folder, read_test_set

PAIRS = 2000


def measure(work: Path) -> None:
    pairs, model = work / "pairs", work / "model"
    aligning = cost_of(*PLAINER, "align", data_folder() / "levelled-news", "-o", pairs)
    adapting = cost_of(*PLAINER, "adapt", pairs, "--sample", PAIRS, "-o", model)
    print(f"align: {aligning.seconds:.0f} s; adapt, {PAIRS:,} pairs: {adapting.seconds:.0f} s\n")

    test = read_test_set(pairs / "test.source.txt", [pairs / "test.references.tsv"])
    labelled = [labelled_sentences(data_folder() / "edits" / name) for name in ("train.jsonl", "dev.jsonl")]
    unseen = {pair.source for pair in without_test_sentences((Pair(s, s) for s in test.sources), labelled)}
    print("| Level | Sentences | SARI, default | Adapted | Gain, with its 95% interval | BLEU, default | Adapted |")
    print("|---|---|--:|--:|--:|--:|--:|")
    for level in ("standard", "bold"):
        simplifiers = (Simplifier(model=folder, level=level) for folder in (None, model))
        outputs = [[result.text for result in simplifier.simplify_many(test.sources)] for simplifier in simplifiers]
        for name, wanted in (("All", set(test.sources)), ("Unseen", unseen)):
            rows = [index for index, source in enumerate(test.sources) if source in wanted]
            part = TestSet(name, [test.sources[i] for i in rows], [test.references[i] for i in rows])
            before, after = (evaluate(part, [texts[i] for i in rows], [SARI, BLEU]) for texts in outputs)
            gain = compare(after, before)["sari"]
            print(
                f"| `{level}` | {name} {len(rows)} | {before['sari'].value:.1f} | {after['sari'].value:.1f} "
                f"| {gain.value:+.1f} ({gain.low:+.1f} to {gain.high:+.1f}) "
                f"| {before['bleu'].value:.1f} | {after['bleu'].value:.1f} |"
            )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--work", type=Path, help="keep the pairs and the model here")
    with tempfile.TemporaryDirectory() as folder:
        measure(parser.parse_args().work or Path(folder))


if __name__ == "__main__":
    main()
