"""plainer batch"""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from plainer.cli import options as shared
from plainer.cli.destinations import destinations
from plainer.cli.inputs import Input, chosen_glossary, find_inputs
from plainer.cli.terminal import complain, counted, progress_display, say
from plainer.errors import InputError, MissingExtraError, UsageError
from plainer.formats.registry import check_options
from plainer.formats.source import Options
from plainer.glossary import Glossary, read_glossary


def batch(
    files: Annotated[list[Path], Argument(help="Folders, documents, or JSON Lines, CSV or Parquet tables.")],
    output: Annotated[Path, Option("--output", "-o", help="The file, or the folder, to write.")],
    column: shared.ColumnOption = None,
    level: shared.LevelOption = "standard",
    model: shared.ModelOption = None,
    keep: shared.KeepOption = None,
    glossary: shared.GlossaryOption = None,
    format: shared.FormatOption = None,
    lines: shared.LinesOption = False,
    track_changes: Annotated[bool, Option("--track-changes", help="Write edits to Word files as revisions.")] = False,
    no_guards: shared.NoGuardsOption = False,
    explain: shared.ExplainOption = False,
    grade: shared.GradeOption = None,
    device: shared.DeviceOption = "cpu",
    edits: Annotated[bool, Option("--edits", help="Also list every edit in a side file.")] = False,
    address: Annotated[str | None, Option(help="A Ray cluster's HOST:PORT, or auto. Default: a local Ray.")] = None,
    workers: Annotated[int | None, Option(min=1, help="Default: one for each core, or each GPU.")] = None,
    restart: Annotated[bool, Option("--restart", help="Discard an earlier run's work, and do not resume.")] = False,
) -> None:
    """Simplify a corpus on Ray. After a stop, the same command resumes."""
    if missing := next((module for module in ("ray", "pyarrow", "pandas") if not find_spec(module)), None):
        raise MissingExtraError("ray", missing)
    from plainer.scale.actors import on_ray
    from plainer.scale.run import SideFiles, run_batch
    from plainer.scale.settings import Settings

    options = Options(format, lines, tuple(column or ()), track_changes)
    inputs = _find(files, options, output)
    to_folder = len(files) > 1 or files[0].is_dir() or output.is_dir()
    named = destinations(inputs, _for_documents(options), output, in_place=False, to_folder=to_folder)
    targets = {item.path: target for item, target in zip(inputs, named, strict=True) if item.path and target}
    side = SideFiles.of(output, is_folder=to_folder)
    glossary = chosen_glossary(glossary)
    shared.check_not_input(output, glossary)
    for path in (side.failures, side.edits):
        shared.check_not_input(path, *targets)
        if path in targets.values():
            raise UsageError(f"{path} is the name of a side file: rename that input")
    settings = Settings(
        options=options,
        model=model and model.absolute(),
        level=level,
        keep=tuple(keep or ()),
        glossary=read_glossary(glossary) if glossary else Glossary(),
        guards=not no_guards,
        explain=explain,
        grade=grade,
        device=device,
        edits=edits,
    )
    # A bad setting is found before Ray starts. A cluster's driver need not have a GPU.
    (replace(settings, device="cpu") if address and device == "cuda" else settings).simplifier()
    with progress_display() as report:
        runner = partial(on_ray, address=address, workers=workers)
        summary = run_batch(targets, side, settings, runner, restart=restart, report=report)
    resumed = f"; {summary.resumed:,} from an earlier run" * bool(summary.resumed)
    say(f"{counted(summary.edits, 'edit')} in {counted(summary.records, 'record')}{resumed}")
    if summary.failures:
        complain(f"{counted(summary.failures, 'record')} could not be simplified: see {side.failures}")
        raise Exit(2)


def _for_documents(options: Options) -> Options:
    from plainer.scale.run import is_parquet

    return Options(None if is_parquet(Path(), options) else options.format)


def _find(paths: Sequence[Path], options: Options, output: Path) -> list[Input]:
    """What `simplify` would find, and Parquet files."""
    from plainer.scale.run import is_parquet

    if Path("-") in paths:
        raise UsageError("batch reads files, not standard input")
    only_parquet = is_parquet(Path(), options)
    found: list[Input] = []
    for path in paths:
        if not path.is_dir():
            found.append(Input(path, Path(path.name)))
            continue
        tables = _parquet_in(path, output) if only_parquet or not options.format else []
        found += tables
        if only_parquet and not tables:
            raise InputError(f"{path} holds no .parquet files")
        try:
            found += [] if only_parquet else find_inputs([path], Options(options.format), skip=output)
        except InputError as error:
            if not tables or "holds no files" not in str(error):
                raise
    # To these checks, a Parquet file is a table like any other.
    names = ["table.csv" if is_parquet(item.relative, options) else item.name for item in found]
    check_options(names, replace(options, format="csv") if only_parquet else options)
    return list({item.path.resolve(): item for item in found if item.path}.values())


def _parquet_in(folder: Path, output: Path) -> list[Input]:
    """Hidden files and an output folder inside this one are passed over."""
    skipped = output.resolve() if folder.resolve() in output.resolve().parents else None
    return [
        Input(path, path.relative_to(folder))
        for path in sorted(folder.rglob("*.parquet"))
        if path.is_file()
        and not any(name.startswith(".") for name in path.relative_to(folder).parts)
        and skipped not in path.resolve().parents
    ]
