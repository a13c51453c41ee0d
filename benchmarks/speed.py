"""Table 3 of "Text Simplification by Tagging", on this machine. Needs asset-test, asset-valid and the train extra.

    python benchmarks/speed.py [--device cuda] [--only plainer]

A slow system gets a sample of the test set, spread evenly over its sentence lengths.
"""

import argparse
import json
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path

import int8_rate

from plainer.evaluation.test_sets import load_test_set

SYSTEMS = (sys.executable, Path(__file__).with_name("systems.py"))
YARDSTICKS = ("TST, 2 iterations", "BART, beam 8")


def spread(sentences: Sequence[str], count: int) -> list[str]:
    ordered = sorted(sentences, key=len)
    return [ordered[int((index + 0.5) * len(ordered) / count)] for index in range(min(count, len(ordered)))]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--device", default="cpu")
    parser.add_argument("--only", default="", help="the start of the names of the rows to run")
    arguments = parser.parse_args()
    device = arguments.device
    test, valid = (load_test_set(f"asset-{split}").sources for split in ("test", "valid"))
    with tempfile.TemporaryDirectory() as nts:
        rows = {  # the system, its arguments, and how many sentences it gets together and alone
            **{f"plainer `{level}`": ("plainer", [level], len(test), 41) for level in ("light", "standard", "bold")},
            **{f"TST, {n} iteration{'s' * (n > 1)}": ("tst", [n], len(test) if n == 2 else 96, 5) for n in range(1, 6)},
            "NTS, beam 12": ("nts", [nts], 32, 3),
            **{f"BART, beam {n}": ("generator", ["facebook/bart-large-cnn", n], 16, 1) for n in (2, 8)},
            "Flan-T5 base, greedy": ("generator", ["google/flan-t5-base", 1], 32, 3),
        }
        figures = {}
        for name, (system, own, together, alone) in rows.items():
            if not name.startswith(arguments.only):
                continue
            if system == "nts":
                subprocess.run([*SYSTEMS, nts], check=True, stdout=subprocess.DEVNULL)
            sentences = test if together == len(test) else spread(test, together)
            request = {"system": system, "arguments": [*own, device], "sentences": sentences}
            request |= {"singles": spread(valid, alone), "began": time.time()}
            output = subprocess.run(SYSTEMS, input=json.dumps(request), check=True, text=True, stdout=subprocess.PIPE)
            figures[name] = json.loads(output.stdout.splitlines()[-1]) | {"sentences": together}
    yardsticks = [name for name in YARDSTICKS if name in figures]
    ratios = [f"Over {name}" for name in yardsticks]
    columns = ["System", "Sentences timed", "Sentences a second", *ratios, "One sentence", "Start-up", "Peak memory"]
    print("| " + " | ".join(columns) + " |\n|---" + "|--:" * (len(columns) - 1) + "|")
    for name, own in figures.items():
        cells = [name, str(own["sentences"]), f"{own['rate']:.3g}"]
        cells += [f"{own['rate'] / figures[other]['rate']:.3g}" for other in yardsticks]
        cells += [f"{own['latency'] * 1000:,.0f} ms", f"{own['start_up']:.1f} s", f"{own['megabytes']:,.0f} MB"]
        print("| " + " | ".join(cells) + " |")
    if device == "cpu":
        int8_rate.report(test)


if __name__ == "__main__":
    main()
