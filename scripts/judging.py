"""Sheets of edits for judges, and their verdicts as JSON Lines. The method is in labels/README.md.

python scripts/judging.py propose MODEL SHEET.txt SENTENCES.jsonl...   # the tagger's edits that have no verdict
python scripts/judging.py collect SHEET.txt VERDICTS.txt OUT.jsonl
"""

import json
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from string import ascii_lowercase
from typing import NamedTuple

from plainer.corpora.labelled import LabelledSentence, read_labelled
from plainer.engines.phrase.proposals import Proposer
from plainer.evaluation.edit_scores import outcome
from plainer.jobs import Job
from plainer.model.folder import ModelFolder
from plainer.text.changes import Change
from plainer.text.locks import verbatim_spans
from plainer.text.words import join_words

FLOOR = 0.1
VERDICTS = {"+": "good", "=": "neutral", "-": "wrong"}


class Site(NamedTuple):
    """Characters of a sentence, and the replacements to judge. Only a move or an explanation has a kind."""

    start: int
    end: int
    news: Sequence[str]
    kind: str = ""


class Line(NamedTuple):
    id: str
    text: str
    sites: Sequence[Site]


def write_sheet(lines: Iterable[Line], path: Path) -> None:
    """The sheet, and beside it the key that `collect` reads."""
    lines = [line for line in lines if 0 < sum(len(site.news) for site in line.sites) <= len(ascii_lowercase)]
    path.write_text("".join(f"{number} {marked(line)}\n" for number, line in enumerate(lines, 1)))
    path.with_suffix(".key").write_text(json.dumps(lines))


def marked(line: Line) -> str:
    letters = iter(ascii_lowercase)
    text, done = "", 0
    for start, end, (first, *rivals), _ in line.sites:
        text += f"{line.text[done:start]}[{next(letters)} {line.text[start:end]}>{first}"
        text += "".join(f" |{next(letters)} {rival}" for rival in rivals) + "]"
        done = end
    return " ".join((text + line.text[done:]).split())


def verdicts_on(sheet: Path, verdicts: Path) -> Iterator[tuple[Line, list[dict[str, object]]]]:
    """A line whose letters do not match the sheet is reported and left out."""
    given = {int(number): rest for number, rest in re.findall(r"(?m)^(\d+):(.*)", verdicts.read_text())}
    for number, row in enumerate(json.loads(sheet.with_suffix(".key").read_text()), 1):
        line = Line(row[0], row[1], [Site(*site) for site in row[2]])
        edits = [(site, new) for site in line.sites for new in site.news]
        marks = re.findall(r"([a-z])([-+=])", given.get(number, ""))
        if "".join(letter for letter, _ in marks) != ascii_lowercase[: len(edits)]:
            print(f"{verdicts}: line {number} needs {len(edits)} verdicts", file=sys.stderr)
            continue
        yield (
            line,
            [
                {"start": site.start, "end": site.end, "new": new, "verdict": VERDICTS[mark]}
                | ({"kind": site.kind} if site.kind else {})
                for (site, new), (_, mark) in zip(edits, marks, strict=True)
            ],
        )


def collect(sheet: Path, verdicts: Path, out: Path) -> None:
    records = [{"id": line.id, "judged": judged} for line, judged in verdicts_on(sheet, verdicts)]
    out.write_text("".join(json.dumps(r, ensure_ascii=False, separators=(",", ":")) + "\n" for r in records))
    print(f"{len(records)} lines")


def line_of(row: LabelledSentence, groups: Iterable[Sequence[Change]], kind: str = "") -> Line:
    known = {outcome(row.sentence, label) for label in row.judged}
    sites = []
    for group in groups:
        if news := [join_words(change.new) for change in group if outcome(row.sentence, change) not in known]:
            sites.append(Site(*row.sentence.span(group[0].first, group[0].stop), news, kind))
    return Line(row.id, row.sentence.text, sites)


def proposed(proposer: Proposer, rows: Iterable[LabelledSentence]) -> Iterator[Line]:
    for row in rows:
        job = Job(row.sentence.text, verbatim=verbatim_spans(row.sentence.text))
        if len(row.sentence) <= 90 and (reading := proposer.read(row.sentence)):
            groups = proposer.groups(row.sentence, reading, FLOOR, job.allows)
            yield line_of(row, ([p for p in group if p.probability >= FLOOR / 2][:3] for group in groups))
            for move in filter(job.allows, proposer.moves(row.sentence, reading, FLOOR)):
                yield line_of(row, [[move]], "rewrite")


if __name__ == "__main__":
    command, *paths = sys.argv[1], *map(Path, sys.argv[2:])
    if command == "collect":
        collect(*paths)
    else:
        write_sheet(proposed(Proposer(ModelFolder.open(paths[0])), read_labelled(paths[2:])), paths[1])
