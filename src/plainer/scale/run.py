"""A batch run: cut the files into pieces, hand out those that are not finished, and join the parts."""

import hashlib
import json
from collections.abc import Callable, Container, Generator, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

from plainer.errors import InputError, PlainerError, UsageError
from plainer.files import atomic_output
from plainer.formats.registry import check_output_name, format_of
from plainer.formats.source import Options
from plainer.progress import Progress, Report, counting, ignore
from plainer.scale.checkpoints import Checkpoints
from plainer.scale.pieces import Corpus, Document
from plainer.scale.settings import Settings
from plainer.scale.text_tables import Delimited, JsonLines
from plainer.scale.worker import Task, Worker

SMALLEST_PIECE = 4_000
LARGEST_PIECE = 250_000
_PIECES = 2_000
"""Enough to keep many workers busy. Their size depends on the input alone, so any cluster can resume a run."""

Runner = Callable[[Worker, Sequence[Sequence[Task]]], Generator[int, None, None]]
"""Has copies of a worker do the bundles of tasks, and yields the index of each as it is finished."""


class SideFiles(NamedTuple):
    checkpoints: Path
    failures: Path
    edits: Path

    @classmethod
    def of(cls, output: Path, *, is_folder: bool) -> "SideFiles":
        if is_folder:
            return cls(output / ".checkpoints", output / "plainer-failed.jsonl", output / "plainer-edits.jsonl")
        return cls(*(Path(f"{output}.{ending}") for ending in ("checkpoints", "failed.jsonl", "edits.jsonl")))


@dataclass
class Summary:
    records: int = 0
    edits: int = 0
    failures: int = 0
    resumed: int = 0
    """How many of the records an earlier run had finished."""


@dataclass
class _File:
    name: str
    corpus: Corpus | None = None
    tasks: list[Task] = field(default_factory=list)
    error: PlainerError | None = None
    left: set[str] = field(default_factory=set)


def is_parquet(path: Path, options: Options) -> bool:
    return (options.format or path.suffix).lower().lstrip(".") == "parquet"


def run_batch(
    targets: Mapping[Path, Path],
    side: SideFiles,
    settings: Settings,
    runner: Runner,
    *,
    restart: bool = False,
    report: Report = ignore,
) -> Summary:
    """Simplify each file to its target."""
    checkpoints = Checkpoints(side.checkpoints.absolute())
    paths = sorted(targets, key=targets.__getitem__)
    size = sum(path.stat().st_size for path in paths if path.is_file()) // _PIECES
    size = min(max(size, SMALLEST_PIECE), LARGEST_PIECE)
    files, checksums = [], {}
    for number, path in enumerate(counting(paths, "reading", report)):
        file, checksum = _planned(number, path, targets[path], settings.options, size)
        files.append(file)
        checksums[str(targets[path].relative_to(side.checkpoints.parent))] = checksum
    if files[0].error and all(file.error for file in files):
        raise files[0].error
    with checkpoints.held(settings.fingerprint(), checksums, restart=restart):
        for file in files:
            _resume(file, checkpoints)
        waiting = {task.key: file for file in files for task in file.tasks if task.key in file.left}
        tasks = [task for file in files for task in file.tasks]
        total = sum(task.piece.size for task in tasks)
        done = sum(task.piece.size for task in tasks if task.key not in waiting)
        if bundles := list(_bundled((task for task in tasks if task.key in waiting), size)):
            report(Progress("simplifying", done, total))
            with closing(runner(Worker(settings, checkpoints), bundles)) as finished:
                for task in (task for index in finished for task in bundles[index]):
                    file = waiting[task.key]
                    if task.key in file.left:
                        file.left.remove(task.key)
                        done += task.piece.size
                        report(Progress("simplifying", done, total))
                        _join_if_ready(file, checkpoints)
        return _summed_up(files, checkpoints, side, waiting, lists_edits=settings.edits)


def _planned(number: int, path: Path, target: Path, options: Options, size: int) -> tuple[_File, str]:
    """The file, and its checksum."""
    checksum = ""
    try:
        if path.exists() and not path.is_file():
            raise InputError(f"{path} is not a file, so it cannot be read in pieces")
        with path.open("rb") as stream:
            checksum = hashlib.file_digest(stream, "sha256").hexdigest()
        corpus = _open(path, target, options)
        tasks = [Task(f"{number}/{index}", corpus, piece) for index, piece in enumerate(corpus.pieces(size))]
    except OSError as error:
        return _File(str(path), error=InputError(f"cannot read {path}: {error.strerror}")), checksum
    except PlainerError as error:
        return _File(str(path), error=error), checksum
    return _File(str(path), corpus, tasks), checksum


def _open(path: Path, target: Path, options: Options) -> Corpus:
    if is_parquet(path, options):
        from plainer.scale.parquet import Parquet

        return Parquet(path, target, options)
    if target.suffix.lower() == ".parquet":
        raise UsageError(f"the result is in the format of {path.name}, so it cannot be saved as {target.name}")
    table = {"csv": Delimited, "tsv": Delimited, "jsonl": JsonLines}.get(format_of(path, options))
    if table is None:
        return Document(path, target, options)
    check_output_name(target, None)
    return table(path, target, options)


def _resume(file: _File, checkpoints: Checkpoints) -> None:
    """Parts go only once the output is whole. If both are missing, the output was deleted or the document failed."""
    keys = [task.key for task in file.tasks]
    if file.corpus and not (file.corpus.target.exists() and all(map(checkpoints.is_finished, keys))):
        for key in keys:
            if not checkpoints.part(key).exists():
                checkpoints.forget(key)
    file.left = {key for key in keys if not checkpoints.is_finished(key)}
    _join_if_ready(file, checkpoints)


def _join_if_ready(file: _File, checkpoints: Checkpoints) -> None:
    if file.corpus is None or file.left:
        return
    parts = [checkpoints.part(task.key) for task in file.tasks]
    if all(part.exists() for part in parts):
        with atomic_output(file.corpus.target) as out:
            file.corpus.join((part.read_bytes() for part in parts), out)
            file.corpus.check_unchanged()
    for part in parts:
        part.unlink(missing_ok=True)


def _bundled(tasks: Iterable[Task], size: int) -> Iterator[list[Task]]:
    """Small files travel together."""
    bundle: list[Task] = []
    filled = 0
    for task in tasks:
        if bundle and filled + task.piece.size > size:
            yield bundle
            bundle, filled = [], 0
        bundle.append(task)
        filled += task.piece.size
    if bundle:
        yield bundle


def _summed_up(
    files: Iterable[_File], checkpoints: Checkpoints, side: SideFiles, fresh: Container[str], *, lists_edits: bool
) -> Summary:
    """Writes the side files, in the order of the input."""
    summary = Summary()
    with ExitStack() as stack:
        failures = stack.enter_context(atomic_output(side.failures))
        edits = stack.enter_context(atomic_output(side.edits)) if lists_edits else None
        for file in files:
            if file.error:
                _write(failures, file, [{"row": None, "cause": str(file.error)}])
                summary.records += 1
                summary.failures += 1
            for task in file.tasks:
                outcome = checkpoints.outcome(task.key)
                _write(failures, file, outcome.failures)
                if edits:
                    _write(edits, file, outcome.changes)
                summary.records += outcome.records
                summary.resumed += outcome.records * (task.key not in fresh)
                summary.edits += outcome.edits
                summary.failures += len(outcome.failures)
    if not summary.failures:
        side.failures.unlink()
    if not lists_edits:
        side.edits.unlink(missing_ok=True)  # an earlier run's would not match the output
    return summary


def _write(out: BinaryIO, file: _File, entries: Iterable[dict[str, Any]]) -> None:
    out.writelines(f"{json.dumps({'file': file.name, **entry})}\n".encode() for entry in entries)
