"""Tables on standard output."""

from collections.abc import Sequence

from plainer.cli.terminal import one_line


def print_table(header: Sequence[str], rows: Sequence[Sequence[str]], *, left: int = 1) -> None:
    """Aligned, and valid as Markdown. The first `left` columns are text, and the rest are figures."""
    cells = [[one_line(cell).replace("|", "\\|") for cell in row] for row in (header, *rows)]
    widths = [max(3, *map(len, column)) for column in zip(*cells, strict=True)]
    cells.insert(1, ["-" * (width - 1) + "-:"[index >= left] for index, width in enumerate(widths)])
    for row in cells:
        padded = (
            cell.ljust(w) if i < left else cell.rjust(w) for i, (cell, w) in enumerate(zip(row, widths, strict=True))
        )
        print(f"| {' | '.join(padded)} |")
