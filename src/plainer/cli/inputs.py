"""From the command line's file and folder names to the files to read."""

import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from plainer.errors import InputError, UsageError
from plainer.files import read_stream, same_file
from plainer.formats.registry import FORMATS, check_options, format_of, is_document
from plainer.formats.source import InputFile, Options
from plainer.glossary import find_project_glossary

STANDARD_INPUT = "standard input"


class Input(NamedTuple):
    path: Path | None
    """None for standard input."""
    relative: Path = Path()
    """Its name under an output folder."""

    @property
    def name(self) -> str:
        return STANDARD_INPUT if self.path is None else str(self.path)

    def file(self) -> InputFile:
        if self.path is None:
            return InputFile.of(read_stream(sys.stdin.buffer, STANDARD_INPUT), STANDARD_INPUT)
        return InputFile.at(self.path)


def find_inputs(paths: Sequence[Path], options: Options, skip: Path | None = None) -> list[Input]:
    """Files are taken as named. Folders are searched, apart from `skip`, for the formats that plainer reads."""
    if not paths or list(paths) == [Path("-")]:
        inputs = [Input(None)]
    elif Path("-") in paths:
        raise UsageError("standard input cannot be read together with files")
    else:
        found = [item for path in paths for item in _expand(path, options, skip)]
        inputs = list({item.path.resolve(): item for item in found if item.path}.values())
    check_options([item.name for item in inputs], options)
    return inputs


def chosen_glossary(given: Path | None) -> Path | None:
    return given or find_project_glossary(Path.cwd())


def _expand(path: Path, options: Options, skip: Path | None) -> list[Input]:
    if not path.is_dir():
        return [Input(path, Path(path.name))]
    found = [Input(file, file.relative_to(path)) for file in _documents_in(path, skip)]
    if options.format:  # in a folder, the option selects files; it must not make a Word file be read as text
        found = [item for item in found if format_of(item.name, Options()) == format_of(item.name, options)]
    if not found:
        raise InputError(f"{path} holds no files in a format that plainer reads ({', '.join(FORMATS)})")
    return found


def _documents_in(top: Path, skip: Path | None) -> Iterator[Path]:
    """Hidden files, Office's lock files and links to folders are passed over."""
    folders = [top]
    while folders:
        folder = folders.pop()
        try:
            paths = sorted(path for path in folder.iterdir() if not path.name.startswith((".", "~$")))
        except OSError as error:
            raise InputError(f"cannot read {folder}: {error.strerror}") from None
        yield from (path for path in paths if path.is_file() and is_document(path))
        inner = (path for path in reversed(paths) if path.is_dir() and not path.is_symlink())
        folders += [path for path in inner if not (skip and same_file(path, skip))]
