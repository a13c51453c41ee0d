"""Throughput, start-up and memory of the default model, and the time to evaluate. Needs asset-test.

python benchmarks/speed.py

Each figure is also given as a ratio to a yardstick from the same run, which carries over between machines.
"""

import sys
import tempfile
import time
from pathlib import Path

from processes import PLAINER, cost_of

from plainer import Simplifier
from plainer.evaluation.test_sets import load_test_set
from plainer.parallel import usable_cores

RUNS = 3


def sentences_per_second(sentences: list[str], level: str, threads: int) -> float:
    simplifier = Simplifier(level=level, threads=threads)
    rates = []
    for _ in range(RUNS):
        began = time.perf_counter()
        list(simplifier.simplify_many(sentences))
        rates.append(len(sentences) / (time.perf_counter() - began))
    return sorted(rates)[RUNS // 2]


def main() -> None:
    sentences = list(load_test_set("asset-test").sources)
    with tempfile.TemporaryDirectory() as folder:
        one, many = Path(folder, "one.txt"), Path(folder, "many.txt")
        one.write_text("We will commence the work prior to June.\n")
        many.write_text("\n".join(sentences) + "\n", "utf-8")
        bare = cost_of(sys.executable, "-c", "import onnxruntime, tokenizers", runs=RUNS)
        print(f"importing onnxruntime and tokenizers (yardstick): {bare.seconds:.2f} s, {bare.megabytes:.0f} MB")
        commands = {
            "first result": ("simplify", one),
            "simplify asset-test": ("simplify", "--lines", many),
            "evaluate asset-test": ("evaluate", many, "--test-set", "asset-test"),
        }
        for name, command in commands.items():
            seconds, megabytes = cost_of(*PLAINER, *command, runs=RUNS)
            print(
                f"{name}: {seconds:.2f} s (x{seconds / bare.seconds:.1f}), "
                f"{megabytes:.0f} MB (x{megabytes / bare.megabytes:.1f})"
            )

    single = sentences_per_second(sentences, "standard", 1)
    print(f"standard, 1 thread (yardstick): {single:.0f} sentences/s")
    for level in ("light", "standard", "bold"):
        rate = sentences_per_second(sentences, level, usable_cores())
        print(f"{level}, {usable_cores()} threads: {rate:.0f} sentences/s (x{rate / single:.2f})")


if __name__ == "__main__":
    main()
