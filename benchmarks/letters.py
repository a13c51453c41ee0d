"""Recall and restraint on model-written letters and leaflets.

    python benchmarks/letters.py [valid|test] [--level LEVEL] [--model DIR] [--list]

Hard sentences name the words that an editor would surely replace; plain ones should be left alone.
Choose settings on `valid` only.
"""

import argparse
import json
from pathlib import Path

from plainer import Simplifier


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("split", choices=["valid", "test"], nargs="?", default="valid")
    parser.add_argument("--level", default="standard")
    parser.add_argument("--model")
    parser.add_argument("--list", action="store_true", help="print the misses and the needless edits")
    arguments = parser.parse_args()
    lines = (Path(__file__).parent / "data" / f"letters-{arguments.split}.jsonl").read_text("utf-8").splitlines()
    rows = [json.loads(line) for line in lines]
    results = Simplifier(model=arguments.model, level=arguments.level).simplify_many(row["text"] for row in rows)
    mended, left_alone = [], []
    for row, result in zip(rows, results, strict=True):
        missed = [words for words in row.get("sure", ()) if words in result.text]
        mended += [words not in missed for words in row.get("sure", ())]
        if row["kind"] == "plain":
            left_alone.append(not result.edits)
        if arguments.list and (missed or (row["kind"] == "plain" and result.edits)):
            print(missed or [(edit.old, edit.new) for edit in result.edits], row["text"])
    for name, outcomes in (("hard words replaced", mended), ("plain sentences left alone", left_alone)):
        print(f"{name}: {sum(outcomes)} of {len(outcomes)} ({sum(outcomes) / len(outcomes):.1%})")


if __name__ == "__main__":
    main()
