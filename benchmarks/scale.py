"""`plainer batch` against one process with threads, on the same cores. Needs the ray extra, asset-valid and asset-test.

python benchmarks/scale.py [SENTENCES]

The steady rate is that of the middle of a run, when every core has begun and none has run out of work.
"""

import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any, NamedTuple

from processes import PLAINER

from plainer import Simplifier
from plainer.evaluation.test_sets import load_test_set
from plainer.files import read_lines, write_lines
from plainer.parallel import usable_cores

MIDDLE = 0.15, 0.85
TARGET = 0.8


class Run(NamedTuple):
    seconds: float
    finishes: list[tuple[float, int]]
    """When each share of the work was finished, and its number of sentences."""
    edits: dict[int, Any]

    @property
    def steady_rate(self) -> float:
        first, last = (int(share * len(self.finishes)) for share in MIDDLE)
        middle = sorted(self.finishes)[first : last + 1]
        if len(middle) < 2:
            sys.exit("too few sentences for a steady rate")
        return sum(count for _, count in middle[1:]) / (middle[-1][0] - middle[0][0])


def with_threads(sentences: list[str]) -> Run:
    began = time.perf_counter()
    timed = [(time.perf_counter(), result) for result in Simplifier().simplify_many(sentences)]
    seconds = time.perf_counter() - began
    edits = {row: result.to_dict()["edits"] for row, (_, result) in enumerate(timed, 1) if result.edits}
    return Run(seconds, [(moment, 1) for moment, _ in timed], edits)


def on_ray(sentences: list[str], folder: Path) -> Run:
    write_lines(folder / "in.jsonl", (json.dumps({"text": sentence}) for sentence in sentences))
    began = time.perf_counter()
    subprocess.run([*PLAINER, "batch", "in.jsonl", "-o", "out.jsonl", "--edits"], cwd=folder, check=True)
    seconds = time.perf_counter() - began
    pieces = folder.glob("out.jsonl.checkpoints/pieces/*/*.json")
    finishes = [(piece.stat().st_mtime, json.loads(piece.read_bytes())["records"]) for piece in pieces]
    listed = map(json.loads, read_lines(folder / "out.jsonl.edits.jsonl"))
    return Run(seconds, finishes, {entry["place"]["number"]: entry["edits"] for entry in listed})


def main() -> None:
    sentences = [sentence for name in ("asset-valid", "asset-test") for sentence in load_test_set(name).sources]
    sentences = sentences[: int(sys.argv[1])] if sys.argv[1:] else sentences
    count, cores = len(sentences), usable_cores()
    single = with_threads(sentences)
    with tempfile.TemporaryDirectory() as folder:
        batch = on_ray(sentences, Path(folder))
    print(f"{count:,} sentences of {sum(map(len, sentences)) / count:.0f} characters, on {cores} cores")
    for name, run in (("one process with threads (yardstick)", single), ("plainer batch", batch)):
        print(
            f"{name}: steady {run.steady_rate:.1f} sentences/s ({run.steady_rate / cores:.1f} a core); with start-up "
            f"{count / run.seconds:.1f} sentences/s; {run.seconds - count / run.steady_rate:.1f} s to start and stop"
        )
    print(
        f"Ray keeps {batch.steady_rate / single.steady_rate:.0%} of the steady rate (target {TARGET:.0%}), "
        f"and {single.seconds / batch.seconds:.0%} with start-up"
    )
    if batch.edits != single.edits:
        sys.exit("the edits differ")
    print(f"all {sum(map(len, single.edits.values())):,} edits are equal")


if __name__ == "__main__":
    main()
