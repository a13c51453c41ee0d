"""The systems named on a command line: files of output, and models to run."""

import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Annotated, NamedTuple

from typer import Argument, Option

from plainer.cli.inputs import STANDARD_INPUT
from plainer.cli.terminal import progress_display
from plainer.edits import Edit
from plainer.errors import UsageError
from plainer.evaluation.test_sets import TestSet
from plainer.files import decode, read_stream, split_lines
from plainer.progress import Progress
from plainer.simplifier import Simplifier

OutputsArgument = Annotated[list[Path] | None, Argument(help="Files with one output a line; - is standard input.")]
ModelsOption = Annotated[list[str] | None, Option("--model", help="A model folder to run, or 'default'. Repeatable.")]
LevelsOption = Annotated[list[str] | None, Option("--level", help="A level to run each model at. Repeatable.")]
TestSetOption = Annotated[str | None, Option("--test-set", help="A name from 'plainer data', such as asset-test.")]
JsonOption = Annotated[bool, Option("--json", help="Print JSON.")]
GrammarOption = Annotated[bool, Option("--grammar", help="Also count outputs that link-grammar cannot parse.")]


class System(NamedTuple):
    name: str
    outputs: Sequence[str]
    edits: Sequence[Sequence[Edit]] | None = None


def load_systems(
    test_set: TestSet,
    files: Sequence[Path],
    models: Sequence[str],
    levels: Sequence[str],
    *,
    guards: bool = True,
) -> list[System]:
    """A level without a model means the default model."""
    names = [path.name for path in files]
    systems = [
        System(name if names.count(name) == 1 else str(path), _read(test_set, path))
        for name, path in zip(names, files, strict=True)
    ]
    runs = [(model, level) for model in models or ["default"] * bool(levels) for level in levels or ["standard"]]
    simplifiers = [Simplifier(model=None if m == "default" else m, level=level, guards=guards) for m, level in runs]
    for (model, level), simplifier in zip(runs, simplifiers, strict=True):
        name = f"{'plainer' if model == 'default' else model} {level}"
        texts, edits = zip(*_run(simplifier, test_set.sources, name), strict=True)
        systems.append(System(name, texts, edits))
    if len({system.name for system in systems}) < len(systems):
        raise UsageError("the same system is given twice")
    return systems


def _read(test_set: TestSet, path: Path) -> list[str]:
    if path != Path("-"):
        return test_set.read_outputs(path)
    text, _ = decode(read_stream(sys.stdin.buffer, STANDARD_INPUT), STANDARD_INPUT)
    return test_set.outputs_of([line.strip() for line in split_lines(text)], STANDARD_INPUT)


def _run(simplifier: Simplifier, sources: Sequence[str], name: str) -> Iterator[tuple[str, list[Edit]]]:
    with progress_display() as report:
        for done, result in enumerate(simplifier.simplify_many(sources), 1):
            report(Progress(name, done, len(sources)))
            yield result.text, result.edits
