"""plainer check"""

import json
from collections.abc import Iterator
from dataclasses import asdict
from enum import StrEnum
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from plainer.cli import options as shared
from plainer.cli.inputs import Input, chosen_glossary, find_inputs
from plainer.cli.summary import Tally
from plainer.cli.terminal import complain, counted, one_line, progress_display, say
from plainer.errors import PlainerError
from plainer.findings import Finding, findings_of
from plainer.formats.registry import open_source
from plainer.formats.source import Options
from plainer.progress import Progress
from plainer.simplifier import Simplifier
from plainer.text.spans import mostly_within


class Style(StrEnum):
    TEXT = "text"
    JSON = "json"
    GITHUB = "github"


def check(
    files: Annotated[list[Path] | None, Argument(help="Files or folders. Default: standard input.")] = None,
    level: shared.LevelOption = "standard",
    model: shared.ModelOption = None,
    max_words: Annotated[int, Option(min=1, help="Report sentences with more words than this.")] = 30,
    max_grade: Annotated[float | None, Option(min=0, help="Report files with a higher reading grade.")] = None,
    show: Annotated[Style, Option(help="Lines of text, a JSON list, or GitHub annotations.")] = Style.TEXT,
    as_json: Annotated[bool, Option("--json", help="Short for --show json.")] = False,
    keep: shared.KeepOption = None,
    glossary: shared.GlossaryOption = None,
    column: shared.ColumnOption = None,
    format: shared.FormatOption = None,
    lines: shared.LinesOption = False,
) -> None:
    """List suggested edits and over-long sentences. Changes nothing; exits with 1 if it finds any."""
    show = Style.JSON if as_json else show
    options = Options(format, lines, tuple(column or ()))
    inputs = find_inputs(files or [], options)
    simplifier = Simplifier(model=model, level=level, keep=keep, glossary=chosen_glossary(glossary))
    found = failures = 0
    for item in inputs:
        try:
            for finding in _check_one(simplifier, item, options, max_words, max_grade):
                if show is Style.JSON:
                    print(
                        ",\n" if found else "[",
                        json.dumps({"file": item.name, **asdict(finding)}),
                        sep="",
                        end="",
                    )
                else:
                    print((_annotation if show is Style.GITHUB else _line)(item.name, finding))
                found += 1
        except PlainerError as error:
            complain(str(error))
            failures += 1
    if show is Style.JSON:
        print("]" if found else "[]")
    if failures < len(inputs):
        say(f"{counted(found, 'finding') if found else 'No findings'} in {counted(len(inputs) - failures, 'file')}")
    raise Exit(2 if failures else 1 if found else 0)


def _check_one(
    simplifier: Simplifier, item: Input, options: Options, max_words: int, max_grade: float | None
) -> Iterator[Finding]:
    source = open_source(item.file(), options)
    size = source.size()
    tally = Tally()
    with progress_display(bars=False) as report:
        results = simplifier.simplify_documents(source.documents(), lambda p: report(Progress(item.name, p.done, size)))
        for result in tally.counting(
            r for r in results if not mostly_within((0, len(r.source)), r.passage.ignored) or r.edits
        ):
            yield from findings_of(result, max_words)
    if tally.is_mostly_skipped:
        say(f"{item.name}: most of this is not English prose, and was not checked")
    elif max_grade is not None and tally.grade.before > max_grade:
        yield Finding(1, 1, "grade", f"the reading grade is {tally.grade.before}, over the limit of {max_grade:g}")


def _line(name: str, finding: Finding) -> str:
    return one_line(f"{name}:{finding.line}:{finding.column}: {finding.rule}: {finding.message}")


def _annotation(name: str, finding: Finding) -> str:
    """A GitHub Actions workflow command, escaped so that the user's text cannot start another."""
    in_message = {ord(character): f"%{ord(character):02X}" for character in "%\r\n"}
    file = name.translate(in_message | {ord(":"): "%3A", ord(","): "%2C"})
    place = f"file={file},line={finding.line},col={finding.column}"
    return f"::warning {place},title=plainer {finding.rule}::{one_line(finding.message).translate(in_message)}"
