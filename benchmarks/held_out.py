"""How often `standard` is wrong on text that played no part in training or calibration. Needs PLAINER_DATA.

    python benchmarks/held_out.py > sheet.txt     # sentences with their edits marked, to be judged
    python benchmarks/held_out.py VERDICTS        # the figures, from lines such as "17: a+ b= c-"

benchmarks/data/held-out-verdicts.txt has model-labelled verdicts on the shipped model's sheet.
"""

import json
import random
import re
import sys
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

from plainer import Edit, Result, Simplifier
from plainer.evaluation.test_sets import data_folder
from plainer.text.sentences import passage_sentences

DOCUMENTS = (
    "gov_guidance.docx",
    "gov_training_page.html",
    "gov_tax_programs.csv",
    "legal_dmca_policy.md",
    "legal_terms_of_service.md",
    "legal_apache_2.txt",
    "health_hypoglycemia.txt",
)
LETTERS = "abcdefgh"

Edited = tuple[str, list[Edit]]


def sentences_of(results: Iterable[Result]) -> Iterator[Edited]:
    for result in results:
        for start, end in passage_sentences(result.source, one_paragraph=True):
            edits = [edit.shifted(-start) for edit in result.edits if start <= edit.start and edit.end <= end]
            yield result.source[start:end], edits[: len(LETTERS)]


def records(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8") as stream:
        return [json.loads(line) for line in stream]


def samples(rng: random.Random) -> dict[str, list[Edited]]:
    simplifier = Simplifier()
    letters = [r["text"] for r in records(Path(__file__).parent / "data/letters-test.jsonl") if r["kind"] == "hard"]
    abstracts = rng.sample([r["source"] for r in records(data_folder() / "edits/research.jsonl")], 150)
    passages = [
        result
        for name in DOCUMENTS
        for result in simplifier.simplify_file(
            data_folder() / "documents" / name, columns=["description"] * name.endswith(".csv")
        )
    ]
    return {
        "letters": list(sentences_of(simplifier.simplify_many(letters))),
        "medical abstracts": list(sentences_of(simplifier.simplify_many(abstracts))),
        "documents": rng.sample(list(sentences_of(passages)), 250),
    }


def marked(text: str, edits: list[Edit]) -> str:
    for letter, edit in reversed(list(zip(LETTERS, edits, strict=False))):
        text = f"{text[: edit.start]}[{letter} {edit.old}>{edit.new}]{text[edit.end :]}"
    return " ".join(text.split())


def main(verdicts: Path | None) -> None:
    groups = samples(rng := random.Random(0))
    rows = [(name, text, edits) for name, group in groups.items() for text, edits in group if edits]
    rng.shuffle(rows)
    if verdicts is None:
        for number, (_, text, edits) in enumerate(rows, 1):
            print(number, marked(text, edits))
        return
    judged = [re.findall(r"[a-h]([-+=])", line) for line in verdicts.read_text().splitlines() if ":" in line]
    if list(map(len, judged)) != [len(edits) for _, _, edits in rows]:
        sys.exit(f"{verdicts} was made for other edits: judge the sheet again")
    counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for (name, _, _), marks in zip(rows, judged, strict=True):
        counts[name].update(marks)
    for name, group in groups.items():
        total = counts[name].total()
        print(
            f"{name}: {len(group)} sentences, {total} edits, "
            f"{counts[name]['='] / total:.1%} no easier, {counts[name]['-'] / total:.1%} wrong"
        )


if __name__ == "__main__":
    main(Path(sys.argv[1]) if sys.argv[1:] else None)
