"""The `plainer` command."""

import io
import sys
from typing import Annotated

import typer

from plainer.cli import augment, study, tags
from plainer.cli.adapt import adapt
from plainer.cli.align import align
from plainer.cli.check import check
from plainer.cli.data import data
from plainer.cli.ensemble import ensemble
from plainer.cli.evaluate import evaluate
from plainer.cli.export import export
from plainer.cli.hypotheses import hypotheses
from plainer.cli.reproduce import reproduce
from plainer.cli.serve import serve
from plainer.cli.simplify import simplify
from plainer.cli.terminal import complain
from plainer.cli.train import train
from plainer.cli.tune import tune
from plainer.errors import PlainerError

app = typer.Typer(add_completion=False, no_args_is_help=True, rich_markup_mode=None, pretty_exceptions_enable=False)
for command in (
    simplify,
    check,
    serve,
    evaluate,
    data,
    train,
    tune,
    export,
    ensemble,
    hypotheses,
    align,
    adapt,
    reproduce,
):
    app.command()(command)
for name, group in (("study", study), ("tags", tags), ("augment", augment)):
    app.add_typer(group.app, name=name)


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"plainer {version('plainer')}")
        raise typer.Exit


@app.callback()
def _plainer(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Rewrite English documents in plainer words, offline."""


def main(arguments: list[str] | None = None) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        app(arguments, prog_name="plainer")
    except PlainerError as error:
        complain(str(error))
        sys.exit(2)
    except OSError as error:  # such as a full disk behind standard output, or a name too long for a path
        complain(f"{error.strerror}: {str(error.filename)[:200]}" if error.filename else str(error))
        sys.exit(2)
