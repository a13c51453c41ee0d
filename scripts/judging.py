"""Sheets of a model's edits for judges, and their verdicts as JSON Lines. The method is in labels/README.md.

python scripts/judging.py propose MODEL SHEET.txt SENTENCES.jsonl...   # the tagger's edits that have no verdict
python scripts/judging.py explain SHEET.txt SENTENCES.jsonl...         # the dictionary's explanations
python scripts/judging.py collect SHEET.txt VERDICTS.txt OUT.jsonl     # adds to OUT
"""

import json
import sys
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from plainer.corpora.labelled import LabelledSentence, read_labelled
from plainer.engines.phrase.proposals import Proposer
from plainer.evaluation.edit_scores import outcome
from plainer.evaluation.judging import Line, Site, verdicts_on, write_sheet
from plainer.jobs import Job
from plainer.model.folder import ModelFolder
from plainer.terms.explaining import doubtful_explanations
from plainer.text.changes import Change
from plainer.text.words import join_words

FLOOR = 0.1
MAX_WORDS = 90


def line_of(row: LabelledSentence, groups: Iterable[Sequence[Change]], kind: str = "") -> Line:
    known = {outcome(row.sentence, label) for label in row.judged}
    sites = []
    for group in groups:
        if news := [join_words(change.new) for change in group if outcome(row.sentence, change) not in known]:
            sites.append(Site(*row.sentence.span(group[0].first, group[0].stop), news, kind))
    return Line(row.id, row.sentence.text, sites)


def proposed(proposer: Proposer, rows: Iterable[LabelledSentence]) -> Iterator[Line]:
    for row in rows:
        job = Job.alone(row.sentence.text)
        if len(row.sentence) <= MAX_WORDS and (reading := proposer.read(row.sentence)):
            groups = proposer.groups(row.sentence, reading, FLOOR, job.allows)
            yield line_of(row, ([p for p in group if p.probability >= FLOOR / 2][:3] for group in groups))
            for move in filter(job.allows, proposer.moves(row.sentence, reading, FLOOR)):
                yield line_of(row, [[move]], "rewrite")


def explained(rows: Iterable[LabelledSentence]) -> Iterator[Line]:
    for row in rows:
        changes = doubtful_explanations(row.sentence, Job(row.sentence.text).terms)
        yield line_of(row, ([change] for change in changes), "explain")


def collect(sheet: Path, verdicts: Path, out: Path) -> None:
    lines = [json.dumps(r, ensure_ascii=False, separators=(",", ":")) + "\n" for r in verdicts_on(sheet, verdicts)]
    with out.open("a", encoding="utf-8") as stream:
        stream.writelines(lines)
    print(f"{len(lines)} lines")


if __name__ == "__main__":
    command, *paths = sys.argv[1], *map(Path, sys.argv[2:])
    if command == "collect":
        collect(*paths)
    elif command == "explain":
        write_sheet(explained(read_labelled(paths[1:])), paths[0])
    else:
        write_sheet(proposed(Proposer(ModelFolder.open(paths[0])), read_labelled(paths[2:])), paths[1])
