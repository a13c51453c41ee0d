"""plainer data"""

from typing import Annotated

from typer import Argument, Option

from plainer.cli.tables import print_table
from plainer.cli.terminal import counted, progress_display, say
from plainer.evaluation.test_sets import PUBLISHED, canonical_name, data_folder


def data(
    names: Annotated[list[str] | None, Argument(help="Test sets to download, or 'all'. Default: list them.")] = None,
    mirror: Annotated[str | None, Option(help="A server with REPOSITORY/COMMIT/PATH, in place of GitHub.")] = None,
    force: Annotated[bool, Option("--force", help="Replace files that differ from the published ones.")] = False,
) -> None:
    """List the published test sets with their licences, or download some."""
    from plainer.evaluation.download import GITHUB, download, state

    if not names:
        rows = [[name, state(name), published.credit, published.licence] for name, published in PUBLISHED.items()]
        print_table(["Test set", "State", "By", "Licence"], rows, left=4)
        say(f"The data folder is {data_folder()}. To download a set: plainer data NAME")
        return
    for name in list(PUBLISHED) if names == ["all"] else [canonical_name(name) for name in names]:
        with progress_display() as report:
            fetched = download(name, mirror=mirror or GITHUB, force=force, report=report)
        say(
            f"{name} is ready in {data_folder()}: {counted(fetched, 'file')} downloaded. "
            f"Licence: {PUBLISHED[name].licence}"
        )
