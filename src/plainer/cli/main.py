"""The `plainer` command."""

import io
import sys
from importlib import import_module
from typing import Annotated

import typer

from plainer.errors import PlainerError

COMMANDS = {
    "simplify": "Rewrite text in plainer words, with its facts intact.",
    "check": "List suggested edits, and what stays hard.",
    "serve": "Serve the review page and the HTTP API.",
    "batch": "Simplify a corpus on Ray.",
    "evaluate": "Score system outputs or models.",
    "data": "List or download the published test sets.",
    "train": "Train a model from a recipe.",
    "tune": "Search a model's settings for the best SARI.",
    "export": "Turn a GECToR checkpoint into a model folder.",
    "ensemble": "Join tst models into one.",
    "hypotheses": "Print an nts model's four best hypotheses.",
    "align": "Pair sentences with those of their plainer versions.",
    "adapt": "Fine-tune a model on your own pairs.",
    "reproduce": "Run a paper's experiment and print its tables.",
    "study": "Run a blind rating study, as in the NTS paper.",
    "tags": "Work with TST's edit tags, in GECToR's formats.",
    "augment": "Make new training pairs from old ones.",
}
"""Each is a module of this package, with a function of the same name or an `app` of subcommands."""


def _app_for(arguments: list[str]) -> typer.Typer:
    """Only the command that is asked for is imported. The others are there to be listed and suggested."""
    app = typer.Typer(add_completion=False, no_args_is_help=True, rich_markup_mode=None, pretty_exceptions_enable=False)
    app.callback()(_plainer)
    chosen = next((argument for argument in arguments if not argument.startswith("-")), None)
    for name, summary in COMMANDS.items():
        if name != chosen:
            app.command(name, short_help=summary)(lambda: None)
        elif hasattr(module := import_module(f"plainer.cli.{name}"), "app"):
            app.add_typer(module.app, name=name)
        else:
            app.command()(getattr(module, name))
    return app


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"plainer {version('plainer')}")
        raise typer.Exit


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
        _app_for(sys.argv[1:] if arguments is None else arguments)(arguments, prog_name="plainer")
    except PlainerError as error:
        _fail(str(error))
    except OSError as error:  # such as a full disk behind standard output, or a name too long for a path
        _fail(f"{error.strerror}: {str(error.filename)[:200]}" if error.filename else str(error))


def _fail(message: str) -> None:
    from plainer.cli.terminal import complain

    complain(message)
    sys.exit(2)
