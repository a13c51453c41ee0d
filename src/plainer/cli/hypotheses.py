"""plainer hypotheses"""

import json
import sys
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from plainer.cli.inputs import STANDARD_INPUT
from plainer.cli.terminal import one_line
from plainer.errors import UsageError
from plainer.files import decode, read_stream, read_text, split_lines
from plainer.model.folder import ModelFolder
from plainer.parallel import ordered_map, usable_cores
from plainer.text.words import Sentence


def hypotheses(
    model: Annotated[Path, Option(help="An nts model.")],
    file: Annotated[Path | None, Argument(help="One sentence a line. Default: standard input.")] = None,
    as_json: Annotated[bool, Option("--json", help="Print one JSON object for each line.")] = False,
) -> None:
    """Print an nts model's four best hypotheses, unguarded, as line, rank, log probability and text."""
    from plainer.engines.nts.engine import NtsEngine
    from plainer.engines.rewrites import Rewriting
    from plainer.evaluation.normalise import detokenise

    folder = ModelFolder.open(model)
    if folder.engine != "nts":
        raise UsageError(f"{model} is a model for the {folder.engine} engine, and only nts has hypotheses")
    engine = NtsEngine(folder)
    text = read_text(file) if file else decode(read_stream(sys.stdin.buffer, STANDARD_INPUT), STANDARD_INPUT)[0]

    def written(line: str) -> list[tuple[str, float]]:
        rewriting = Rewriting(Sentence.of(line))
        found = engine.hypotheses(rewriting.tokens)
        return [(detokenise(rewriting.spaced(tokens)), round(score, 3)) for tokens, score in found]

    for number, rows in enumerate(ordered_map(written, split_lines(text), usable_cores()), 1):
        if as_json:
            print(json.dumps({"hypotheses": [{"text": text, "score": score} for text, score in rows]}))
        else:
            for rank, (text, score) in enumerate(rows, 1):
                print(number, rank, f"{score:.3f}", one_line(text), sep="\t")
