"""Where each input's result goes. All of it is settled before anything is written."""

from collections.abc import Sequence
from pathlib import Path

from plainer.cli.inputs import Input
from plainer.errors import UsageError
from plainer.formats.registry import format_of
from plainer.formats.source import Options


def destinations(
    inputs: Sequence[Input], options: Options, output: Path | None, *, in_place: bool, to_folder: bool
) -> list[Path | None]:
    """None is standard output."""
    if in_place:
        if output or any(item.path is None for item in inputs):
            raise UsageError("--in-place takes files, and no -o")
        return [item.path for item in inputs]
    if output is None:
        return [None for _ in inputs]
    if to_folder and output.is_file():
        raise UsageError(f"{output} is a file, but several files need an output folder")
    if output.is_dir() and any(item.path is None for item in inputs):
        raise UsageError(f"{output} is a folder: give -o a file name")
    targets = [output / _output_name(item, options) if to_folder or output.is_dir() else output for item in inputs]
    sources = {_identity(item.path) for item in inputs if item.path}
    claimed: dict[object, Input] = {}
    for item, target in zip(inputs, targets, strict=True):
        if _identity(target) in sources:
            raise UsageError(f"{target} is an input: use --in-place to overwrite it")
        if (other := claimed.setdefault(_identity(target), item)) is not item:
            raise UsageError(f"{other.name} and {item.name} would both be written to {target}")
    return list(targets)


def _output_name(item: Input, options: Options) -> Path:
    is_pdf = format_of(item.name, options) == "pdf"
    return item.relative.with_name(f"{item.relative.name}.txt") if is_pdf else item.relative


def _identity(path: Path) -> object:
    """Equal for two names of one file, whether by a link or by letter case."""
    if not path.exists():
        return path.resolve()
    status = path.stat()
    return status.st_dev, status.st_ino
