"""plainer align"""

from enum import StrEnum
from functools import partial
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from plainer.cli.options import ColumnOption, SeedOption
from plainer.cli.terminal import counted, needing_extra, progress_display, say
from plainer.errors import UsageError


class Measure(StrEnum):
    C3G = "c3g"
    WAVG = "wavg"
    CWASA = "cwasa"


class Strategy(StrEnum):
    MST = "mst"
    MST_LIS = "mst-lis"


class Unit(StrEnum):
    SENTENCE = "sentence"
    PARAGRAPH = "paragraph"
    BOTH = "both"


def align(
    folder: Annotated[Path, Argument(help="Documents in two or more versions, such as NAME-before and NAME-after.")],
    out: Annotated[Path, Option("--out", "-o", help="The folder for the pairs and the test sets.")],
    similarity: Annotated[Measure, Option(help="Character trigrams, mean vectors or word links.")] = Measure.C3G,
    vectors: Annotated[Path | None, Option(help="A word2vec file. Default: the packaged model's embeddings.")] = None,
    strategy: Annotated[Strategy, Option(help="mst-lis assumes that the order is kept.")] = Strategy.MST,
    unit: Annotated[Unit, Option(help="What to align; both is paragraphs, then sentences.")] = Unit.SENTENCE,
    threshold: Annotated[float | None, Option(min=-1, max=1, help="The least similarity of a pair.")] = None,
    valid: Annotated[float, Option(min=0, max=1, help="The share of topics for validation.")] = 0.1,
    test: Annotated[float, Option(min=0, max=1, help="The share of topics for testing.")] = 0.1,
    seed: SeedOption = 0,
    column: ColumnOption = None,
) -> None:
    """Pair the sentences of documents with those of their plainer versions."""
    from plainer.corpora.cats.alignment import Alignment
    from plainer.corpora.cats.topics import read_topics
    from plainer.corpora.cats.word2vec import read_vectors

    if vectors and similarity == Measure.C3G:
        raise UsageError("--vectors is for --similarity wavg or cwasa")
    if out.resolve().is_relative_to(folder.resolve()):
        raise UsageError(f"{out} is inside {folder}: write the pairs somewhere else")
    look_up = partial(read_vectors, vectors) if vectors else None
    if similarity != Measure.C3G and not vectors:
        with needing_extra("train"):
            from plainer.training.phrase.weights import word_vectors
        look_up = partial(word_vectors)
    alignment = Alignment(similarity.value, strategy.value, unit.value, threshold, valid, test, seed, look_up)
    warnings: list[str] = []
    try:
        with progress_display() as report:
            splits = alignment.run(read_topics(folder, warnings.append, column or ()), warnings.append, report)
    finally:
        for warning in warnings:
            say(f"plainer: warning: {warning}")
    for split in splits:
        split.write(out)
        say(f"{out / split.name}.tsv: {counted(len(split.pairs), 'pair')} from {counted(len(split.topics), 'topic')}")
