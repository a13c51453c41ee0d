"""plainer tags"""

from collections import Counter
from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer

from plainer.cli import pairs as given
from plainer.cli.options import OutFileOption, check_not_input
from plainer.cli.terminal import counted, progress_display, say
from plainer.engines.tst.tagged_file import read_tagged, write_tagged
from plainer.engines.tst.tags import GENERAL, Tag, Tagged
from plainer.engines.tst.vocabulary import DEFAULT_SIZE, Vocabulary, count_tags, coverage, overlap
from plainer.files import write_bytes
from plainer.progress import counting

app = Typer(help="Work with TST's edit tags, in GECToR's formats.", no_args_is_help=True, rich_markup_mode=None)


@app.command()
def make(
    pairs: given.PairsArgument,
    out: OutFileOption,
    target: given.TargetOption = None,
    column: given.ColumnsOption = None,
    exclude: given.ExcludeOption = None,
    filter_brackets: given.BracketsOption = False,
    unroll: Annotated[bool, Option("--unroll", help="Write a line for each pass, with one tag a token.")] = False,
) -> None:
    """Turn sentence pairs into a tagged file."""
    from plainer.engines.tst.alignment import tag_pairs

    chosen = given.chosen_pairs(pairs, target, column, out, exclude=exclude, filter_brackets=filter_brackets)
    with progress_display() as report:
        sentences = tag_pairs(counting(chosen, "tagging", report))
        if unroll:
            passes = (example for sentence in sentences for example in sentence.passes())
            sentences = (Tagged(tokens, tuple((tag,) for tag in tags)) for tokens, tags in passes)
        write_tagged(out, sentences)
    say(f"Wrote the tags of {counted(len(chosen), 'pair')} to {out}.")


@app.command()
def vocabulary(
    tagged: Annotated[list[Path], Argument(help="Tagged files.")],
    out: OutFileOption,
    size: Annotated[int, Option(min=len(GENERAL), help="How many tags to keep.")] = DEFAULT_SIZE,
) -> None:
    """Write the commonest tags as a labels.txt."""
    check_not_input(out, *tagged)
    counts = _counts(tagged)
    built = Vocabulary.build(counts, size)
    write_bytes(out, built.text.encode())
    say(f"Wrote {out}. Its tags cover {coverage(built, counts):.1%} of the edits.")


@app.command("overlap")
def compare(
    first: Annotated[Path, Argument(help="A labels.txt.")],
    second: Annotated[Path, Argument(help="Another.")],
    tagged: Annotated[list[Path] | None, Option(help="Also weigh each tag by its count in this tagged file.")] = None,
) -> None:
    """Say how many tags two vocabularies share."""
    one, other = Vocabulary.read(first), Vocabulary.read(second)
    shared, of_first, of_second = overlap(one, other)
    print(f"{counted(shared, 'tag')} in common: {of_first:.2%} of the first, {of_second:.2%} of the second")
    if tagged:
        counts = _counts(tagged)
        print(f"Edits covered: {coverage(one, counts):.2%} by the first, {coverage(other, counts):.2%} by the second")


def _counts(paths: list[Path]) -> Counter[Tag]:
    return count_tags(sentence for path in paths for sentence in read_tagged(path))
