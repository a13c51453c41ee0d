"""The held-out sets, and what a simplifier makes of their sentences."""

import hashlib
import json
import random
from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple

from plainer import Edit, Result, Simplifier
from plainer.edits import apply_edits
from plainer.evaluation.test_sets import data_folder
from plainer.text.passage import Passage
from plainer.text.sentences import passage_sentences

DATA = Path(__file__).with_name("data")
REAL_DOCUMENTS = (
    "gov_guidance.docx",
    "gov_training_page.html",
    "gov_tax_programs.csv",
    "legal_dmca_policy.md",
    "legal_terms_of_service.md",
    "legal_apache_2.txt",
    "health_hypoglycemia.txt",
)


class Edited(NamedTuple):
    id: str
    part: str
    text: str
    edits: list[Edit]
    sure: Sequence[Sequence[int]] = ()
    """The ranges that an editor would surely replace."""
    agents: Sequence[Sequence[int]] = ()
    """The "by" of each passive that names its agent."""

    @property
    def output(self) -> str:
        return apply_edits(self.text, self.edits)


def records(path: Path) -> list[dict[str, Any]]:
    return [json.loads(line) for line in path.read_text("utf-8").splitlines()]


def written(name: str, simplifier: Simplifier) -> Iterator[Edited]:
    """In the part `documents`, each group of sentences is one document. Every other sentence stands alone."""
    rows = records(DATA / f"{name}.jsonl")
    groups = groupby(rows, lambda row: row["group"] if row["part"] == "documents" else row["id"])
    results = simplifier.simplify_documents([Passage(row["source"]) for row in group] for _, group in groups)
    for row, result in zip(rows, results, strict=True):
        yield Edited(row["id"], row["part"], row["source"], result.edits, row.get("sure", ()), row.get("agents", ()))


def real_documents(simplifier: Simplifier) -> dict[str, list[Result]]:
    return {
        name: simplifier.simplify_file(
            data_folder() / "documents" / name, columns=["description"] * name.endswith(".csv")
        )
        for name in REAL_DOCUMENTS
    }


def real(documents: dict[str, list[Result]], simplifier: Simplifier) -> list[Edited]:
    """The same 250 sentences of the real documents and 150 of medical abstracts, whatever the model."""
    rng = random.Random(0)
    abstracts = rng.sample([row["source"] for row in records(data_folder() / "edits/research.jsonl")], 150)
    passages = [result for results in documents.values() for result in results]
    sentences = [one for result in passages for one in _sentences(result, "real documents")]
    return rng.sample(sentences, 250) + [
        one for result in simplifier.simplify_many(abstracts) for one in _sentences(result, "medical abstracts")
    ]


def _sentences(result: Result, part: str) -> Iterator[Edited]:
    for start, end in passage_sentences(result.source, one_paragraph=True):
        text = result.source[start:end]
        edits = [edit.shifted(-start) for edit in result.edits if start <= edit.start and edit.end <= end]
        yield Edited(hashlib.sha256(text.encode()).hexdigest()[:10], part, text, edits)
