"""Start-up, and how time and memory grow with the input. Needs PLAINER_DATA.

python benchmarks/growth.py [--megabytes 1]      # and ten times as much
"""

import argparse
import sys
import tempfile
from pathlib import Path

from processes import PLAINER, cost_of

from plainer.corpora.pairs import read_pairs
from plainer.evaluation.test_sets import data_folder

RUNS = 7


def prose(size: int) -> list[str]:
    """Sentences that all differ, so that no cache helps."""
    sentences: dict[str, None] = {}
    for pair in read_pairs(data_folder() / "pairs/wikipedia.tsv.gz"):
        size -= 0 if pair.source in sentences else len(pair.source) + 1
        sentences[pair.source] = None
        if size <= 0:
            return list(sentences)
    sys.exit("the corpus is too small for this size")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--megabytes", type=float, default=1.0)
    size = round(parser.parse_args().megabytes * 1e6)
    with tempfile.TemporaryDirectory() as folder:
        text = Path(folder, "text.txt")
        text.write_text("We will commence the work prior to June.\n")
        bare = cost_of(sys.executable, "-c", "import onnxruntime, tokenizers", runs=RUNS).seconds
        print(f"importing onnxruntime and tokenizers (yardstick): {bare:.2f} s")
        for name, command in {"--help": ["--help"], "first result": ["simplify", text]}.items():
            seconds, megabytes = cost_of(*PLAINER, *command, runs=RUNS)
            print(f"{name}: {seconds:.2f} s (x{seconds / bare:.1f}), {megabytes:.0f} MB", flush=True)
        sentences = prose(10 * size)
        shapes = {
            "paragraphs": "\n\n".join(" ".join(sentences[at : at + 5]) for at in range(0, len(sentences), 5)),
            "no full stop": " ".join(sentences).translate(dict.fromkeys(b".!?")),
        }
        for name, whole in shapes.items() if size else ():
            costs = []
            for length in (len(whole) // 10, len(whole)):
                text.write_text(whole[:length], "utf-8")
                costs.append(cost_of(*PLAINER, "simplify", text))
            small, large = costs
            print(
                f"{name}: {small.seconds:.0f} s to {large.seconds:.0f} s (x{large.seconds / small.seconds:.1f}), "
                f"{small.megabytes:.0f} MB to {large.megabytes:.0f} MB (x{large.megabytes / small.megabytes:.2f})",
                flush=True,
            )


if __name__ == "__main__":
    main()
