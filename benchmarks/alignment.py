"""How many of the teachers' own OneStopEnglish pairs alignment finds in the articles, and how long it takes.

PLAINER_DATA=... python benchmarks/alignment.py [--all] [--sample FILE]
"""

import argparse
import random
import re
import time
from pathlib import Path

from plainer.corpora.cats.alignment import Alignment
from plainer.corpora.cats.topics import read_topics
from plainer.corpora.pairs import read_pairs, write_pairs
from plainer.evaluation.test_sets import data_folder

JUDGED = 200


def letters(text: str) -> str:
    """The pairs and some of the articles have lost their apostrophes, quotation marks and dashes."""
    return re.sub(r"[^a-z0-9]", "", text.lower())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--all", action="store_true", help="try every similarity, strategy and unit")
    parser.add_argument("--sample", type=Path, help=f"write {JUDGED} random pairs that differ here, for judging")
    arguments = parser.parse_args()

    began = time.perf_counter()
    topics = read_topics(data_folder() / "levelled-news", lambda warning: None)
    reading = time.perf_counter() - began
    texts = [[letters(" ".join(map(" ".join, version))) for version in topic.versions] for topic in topics]
    known = read_pairs(data_folder() / "pairs/onestopenglish.tsv.gz")
    wanted = {(letters(source), letters(target)) for source, target in known}
    wholes = ["|".join(versions) for versions in texts]
    wanted = {
        (source, target)
        for source, target in wanted
        for whole, versions in zip(wholes, texts, strict=True)
        if source in whole
        and any(source in old and target in new for i, old in enumerate(versions) for new in versions[i + 1 :])
    }
    print(f"{len(topics)} topics; both sides of {len(wanted):,} of the {len(known):,} known pairs occur in one")

    settings = [Alignment(valid=0, test=0)]
    if arguments.all:
        from plainer.training.phrase.weights import word_vectors

        others = [{"strategy": "mst-lis"}, {"unit": "both"}, {"similarity": "wavg"}, {"similarity": "cwasa"}]
        settings += [Alignment(valid=0, test=0, vectors=word_vectors, **other) for other in others]
    print("| Similarity | Strategy | Unit | Pairs | Known pairs found | Seconds |\n|---|---|---|---:|---:|---:|")
    for setting in settings:
        began = time.perf_counter()
        split = setting.run(topics, lambda warning: None)[0]
        seconds = reading + time.perf_counter() - began
        links = (link for topic in split.topics for link in (*topic.neighbours, *topic.distant))
        share = len(wanted & {(letters(link.original), letters(link.simple)) for link in links}) / len(wanted)
        names = f"{setting.similarity} | {setting.strategy} | {setting.unit}"
        print(f"| {names} | {len(split.pairs):,} | {share:.1%} | {seconds:.0f} |")
        if arguments.sample and setting is settings[0]:
            changed = [pair for pair in split.pairs if letters(pair.source) != letters(pair.target)]
            write_pairs(arguments.sample, random.Random(0).sample(changed, JUDGED))


if __name__ == "__main__":
    main()
