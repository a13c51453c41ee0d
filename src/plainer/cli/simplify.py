"""plainer simplify"""

import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Annotated, BinaryIO

from typer import Argument, Exit, Option

from plainer.cli import options as shared
from plainer.cli.destinations import destinations
from plainer.cli.inputs import Input, chosen_glossary, find_inputs
from plainer.cli.interactive import Reviewer
from plainer.cli.summary import Tally
from plainer.cli.terminal import complain, counted, progress_display, say
from plainer.cli.views import Show, write_view
from plainer.errors import PlainerError, UsageError
from plainer.files import atomic_output
from plainer.formats.registry import check_output_name, format_of, open_source
from plainer.formats.source import Options
from plainer.progress import Progress, ignore
from plainer.simplifier import Simplifier


def simplify(
    files: Annotated[list[Path] | None, Argument(help="Files or folders. Default: standard input.")] = None,
    output: Annotated[Path | None, Option("--output", "-o", help="The file, or the folder, to write.")] = None,
    level: shared.LevelOption = "standard",
    model: shared.ModelOption = None,
    lines: shared.LinesOption = False,
    show: Annotated[Show, Option(help="The result, a word-level diff, or the edits as JSON.")] = Show.TEXT,
    keep: shared.KeepOption = None,
    glossary: shared.GlossaryOption = None,
    column: shared.ColumnOption = None,
    format: shared.FormatOption = None,
    track_changes: Annotated[bool, Option("--track-changes", help="Write edits to Word files as revisions.")] = False,
    comments: Annotated[bool, Option("--comments", help="Give each edit's reason as a Word comment.")] = False,
    in_place: Annotated[bool, Option("--in-place", help="Overwrite the input files.")] = False,
    interactive: Annotated[bool, Option("--interactive", help="Accept or refuse each edit.")] = False,
    no_guards: shared.NoGuardsOption = False,
    threads: Annotated[int | None, Option(min=1, help="Default: one for each core.")] = None,
    explain: shared.ExplainOption = False,
    grade: shared.GradeOption = None,
    lists: shared.ListsOption = None,
    device: shared.DeviceOption = "cpu",
) -> None:
    """Rewrite text in plainer words, with its formatting and facts intact."""
    options = Options(format, lines, tuple(column or ()), track_changes, comments)
    inputs = find_inputs(files or [], options, skip=output)
    several = len(files or ()) > 1 or any(path.is_dir() for path in files or ())
    if show is not Show.TEXT and (in_place or track_changes or comments or (several and output)):
        raise UsageError(
            f"--show {show} only reports edits: it does not go with --in-place, --track-changes, --comments "
            "or an output folder"
        )
    if show is Show.TEXT and (several or track_changes or comments) and not (output or in_place):
        raise UsageError("say where the result goes, with -o or --in-place")
    if interactive and inputs[0].path is None:
        raise UsageError("--interactive reads your answers from standard input, so it needs a file")
    targets = destinations(inputs, options, output, in_place=in_place, to_folder=several)
    simplifier = Simplifier(
        model=model,
        level=level,
        keep=keep,
        glossary=chosen_glossary(glossary),
        guards=not no_guards,
        device=device,
        threads=threads,
        explain=explain,
        grade=grade,
        lists=lists,
    )
    reviewer = Reviewer() if interactive else None
    failures = 0
    for item, target in zip(inputs, targets, strict=True):
        try:
            tally = _simplify_one(simplifier, item, target, options, show, reviewer, labelled=several)
            say(f"{item.name}: {tally}" if several else str(tally))
        except PlainerError as error:
            complain(str(error))
            failures += 1
    if failures:
        if several:
            say(f"{failures} of {counted(len(inputs), 'file')} could not be simplified")
        raise Exit(2)


class _NothingChangedError(Exception):
    """Abandons a draft, so that a file with no edits is not replaced by a copy of itself."""


def _simplify_one(
    simplifier: Simplifier,
    item: Input,
    target: Path | None,
    options: Options,
    show: Show,
    reviewer: Reviewer | None,
    *,
    labelled: bool,
) -> Tally:
    if target == item.path and target and format_of(target, options) == "pdf":
        raise UsageError(f"{target}: a PDF cannot be changed in place: use -o to save its text")
    source = open_source(item.file(), options)
    if target and target != item.path:
        check_output_name(target, source.binary_suffix if show is Show.TEXT else None)
    size = source.size()  # this also finds a bad row before anything is written
    tally = Tally()
    to_screen = target is None and sys.stdout.isatty()
    with ExitStack() as display, suppress(_NothingChangedError):
        report = display.enter_context(progress_display(bars=not to_screen or source.is_one_document))
        results = simplifier.simplify_documents(
            source.documents(),
            ignore if reviewer else lambda progress: report(Progress(item.name, progress.done, size)),
        )
        results = tally.counting(reviewer.review(item.name, results) if reviewer else results)
        with _opened(target) as out:
            if source.is_one_document:  # the progress bar must be gone before the result is printed
                results = iter(list(results))
                display.close()
            if show is Show.TEXT and (target or not (source.binary_suffix or (to_screen and source.is_one_document))):
                source.write(results, out)
            else:
                write_view(source, results, tally, show, out, item.name if labelled else None)
            if target and target == item.path and not tally.edits:
                raise _NothingChangedError
    return tally


@contextmanager
def _opened(target: Path | None) -> Iterator[BinaryIO]:
    if target:
        with atomic_output(target) as stream:
            yield stream
    else:
        yield sys.stdout.buffer
        sys.stdout.buffer.flush()
