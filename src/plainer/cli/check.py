"""plainer check"""

import json
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import asdict
from enum import StrEnum
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from plainer.advice.adviser import Adviser
from plainer.cli import options as shared
from plainer.cli.inputs import Input, chosen_glossary, find_inputs
from plainer.cli.summary import Tally
from plainer.cli.terminal import complain, counted, one_line, progress_display, say
from plainer.errors import PlainerError
from plainer.findings import Finding, findings_of
from plainer.formats.registry import open_source
from plainer.formats.source import Options, Source
from plainer.glossary import Glossary, read_glossary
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
    max_advice: Annotated[int, Option(min=0, help="The most advice of each kind for a file. 0 turns it off.")] = 10,
    strict: Annotated[bool, Option("--strict", help="Exit with 1 for advice too.")] = False,
    explain: shared.ExplainOption = False,
    lists: shared.ListsOption = None,
    show: Annotated[Style, Option(help="Lines of text, a JSON list, or GitHub annotations.")] = Style.TEXT,
    as_json: Annotated[bool, Option("--json", help="Short for --show json.")] = False,
    keep: shared.KeepOption = None,
    glossary: shared.GlossaryOption = None,
    column: shared.ColumnOption = None,
    format: shared.FormatOption = None,
    lines: shared.LinesOption = False,
) -> None:
    """List suggested edits, over-long sentences and advice. Changes nothing; exits with 1 for any but advice."""
    show = Style.JSON if as_json else show
    options = Options(format, lines, tuple(column or ()))
    inputs = find_inputs(files or [], options)
    house = read_glossary(path) if (path := chosen_glossary(glossary)) else Glossary()
    simplifier = Simplifier(model=model, level=level, keep=keep, glossary=house, explain=explain, lists=lists)
    found = advised = failures = 0
    for item in inputs:
        try:
            source = open_source(item.file(), options)
            texts = (passage.text for passages in source.documents() for passage in passages)
            adviser = Adviser(texts, house.explain) if max_advice else None
            findings = _check_one(simplifier, adviser, item, source, max_words, max_grade)
            for finding in _within_limit(findings, max_advice, item.name):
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
                advised += finding.advisory
        except PlainerError as error:
            complain(str(error))
            failures += 1
    if show is Style.JSON:
        print("]" if found else "[]")
    if failures < len(inputs):
        summary = counted(found - advised, "finding") if found > advised else "No findings"
        advice = f", and {counted(advised, 'piece')} of advice" if advised else ""
        say(f"{summary} in {counted(len(inputs) - failures, 'file')}{advice}")
    raise Exit(2 if failures else 1 if found > (0 if strict else advised) else 0)


def _check_one(
    simplifier: Simplifier,
    adviser: Adviser | None,
    item: Input,
    source: Source,
    max_words: int,
    max_grade: float | None,
) -> Iterator[Finding]:
    size = source.size()
    tally = Tally()
    with progress_display(bars=False) as report:
        results = simplifier.simplify_documents(source.documents(), lambda p: report(Progress(item.name, p.done, size)))
        for result in tally.counting(
            r for r in results if not mostly_within((0, len(r.source)), r.passage.ignored) or r.edits
        ):
            yield from findings_of(result, max_words, adviser)
    if tally.is_mostly_skipped:
        say(f"{item.name}: most of this is not English prose, and was not checked")
    elif max_grade is not None and tally.grade.before > max_grade:
        yield Finding(1, 1, "grade", f"the reading grade is {tally.grade.before}, over the limit of {max_grade:g}")


def _within_limit(findings: Iterable[Finding], max_advice: int, name: str) -> Iterator[Finding]:
    given: Counter[str] = Counter()
    for finding in findings:
        given[finding.rule] += finding.advisory
        if given[finding.rule] <= max_advice:
            yield finding
    if more := [f"{number - max_advice:,} {rule}" for rule, number in given.items() if number > max_advice]:
        say(f"{name}: raise --max-advice to see more advice: {', '.join(more)}")


def _line(name: str, finding: Finding) -> str:
    line = f"{name}:{finding.line}:{finding.column}: {finding.rule}: {finding.message}"
    return one_line(f"{line} (advice)" if finding.advisory else line)


def _annotation(name: str, finding: Finding) -> str:
    """A GitHub Actions workflow command, escaped so that the user's text cannot start another."""
    in_message = {ord(character): f"%{ord(character):02X}" for character in "%\r\n"}
    file = name.translate(in_message | {ord(":"): "%3A", ord(","): "%2C"})
    place = f"file={file},line={finding.line},col={finding.column}"
    command = "notice" if finding.advisory else "warning"
    return f"::{command} {place},title=plainer {finding.rule}::{one_line(finding.message).translate(in_message)}"
