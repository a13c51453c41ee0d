"""Options that several commands share."""

from pathlib import Path
from typing import Annotated

from typer import Option

from plainer.errors import UsageError
from plainer.evaluation.test_sets import TestSet, load_test_set, read_test_set
from plainer.files import same_file
from plainer.formats.registry import FORMATS

ModelOption = Annotated[Path | None, Option("--model", help="A model folder. Default: the one in the package.")]
LevelOption = Annotated[str, Option("--level", help="light, standard, bold, or a level saved by tune.")]
KeepOption = Annotated[list[str] | None, Option("--keep", help="A term that no edit may touch. Repeatable.")]
NoGuardsOption = Annotated[bool, Option("--no-guards", help="Let the model alter facts; for reproducing papers.")]
ExplainOption = Annotated[bool, Option("--explain", help="Explain each term of art, in brackets, at its first use.")]
GradeOption = Annotated[
    float | None, Option("--grade", help="Take the surest edits until the text reaches this reading grade.")
]
ListsOption = Annotated[
    bool | None, Option("--lists/--no-lists", help="Real lists in Markdown, HTML and Word. Default: only at bold.")
]
DeviceOption = Annotated[str, Option("--device", help="cpu, or cuda with onnxruntime-gpu.")]
GlossaryOption = Annotated[
    Path | None, Option("--glossary", help="Terms to keep and to replace. Default: the nearest plainer.toml.")
]
ColumnOption = Annotated[list[str] | None, Option("--column", help="A table's column to simplify. Repeatable.")]
FormatOption = Annotated[str | None, Option("--format", help=f"One of {', '.join(FORMATS)}. Default: by file name.")]
LinesOption = Annotated[bool, Option("--lines", help="Treat each line of plain text on its own.")]
SourceOption = Annotated[Path | None, Option("--source", help="Your own sentences, one a line.")]
ReferenceOption = Annotated[list[Path] | None, Option("--reference", help="References for --source. Repeatable.")]
SeedOption = Annotated[int, Option("--seed", min=0, help="The random seed.")]
CheckpointsOption = Annotated[Path | None, Option(help="Where checkpoints go. Default: OUT.checkpoints")]
OutFileOption = Annotated[Path, Option("--out", "-o", help="The file to write.")]
OutModelOption = Annotated[Path, Option("--out", "-o", help="The model folder to write.")]


def check_not_input(out: Path, *inputs: Path | None) -> None:
    if any(path and same_file(out, path) for path in inputs):
        raise UsageError(f"{out} is an input: give the output another name")


def chosen_set(flag: str, name: str | None, source: Path | None, references: list[Path] | None) -> TestSet:
    if name and not source and not references:
        return load_test_set(name)
    if source and not name:
        return read_test_set(source, references or [])
    raise UsageError(f"give either {flag} NAME, or --source FILE with its --reference files")
