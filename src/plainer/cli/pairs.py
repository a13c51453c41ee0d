"""The sentence pairs named on a command line."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from plainer.cli.options import check_not_input

if TYPE_CHECKING:
    from plainer.corpora.pairs import Pair

PairsArgument = Annotated[Path, Argument(help="Sentence pairs: TSV, CSV, M2, labelled edits, tags, or sources.")]
TargetOption = Annotated[Path | None, Option("--target", help="The targets, if PAIRS holds only the sources.")]
ColumnsOption = Annotated[
    list[str] | None, Option("--column", help="A table's source column, and then again for its target column.")
]
BracketsOption = Annotated[bool, Option("--filter-brackets", help="Remove brackets and what they hold.")]
ExcludeOption = Annotated[
    list[str] | None, Option("--exclude", help="Leave out the sentences of this test set. Repeatable.")
]
SampleOption = Annotated[int | None, Option("--sample", min=1, help="Use so many pairs, drawn with a fixed seed.")]


def chosen_pairs(
    path: Path,
    target: Path | None,
    columns: list[str] | None,
    out: Path,
    *,
    sample: int | None = None,
    exclude: list[str] | None = None,
    filter_brackets: bool = False,
) -> "list[Pair]":
    from plainer.corpora import filters
    from plainer.corpora.pairs import read_pairs, target_file
    from plainer.evaluation.test_sets import load_test_set

    check_not_input(out, path, target_file(path, target))
    pairs = filters.without_test_sentences(read_pairs(path, target, columns or ()), map(load_test_set, exclude or ()))
    pairs = filters.sample(pairs, sample)
    return filters.filter_brackets(pairs) if filter_brackets else pairs
