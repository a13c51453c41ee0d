"""Sheets of places where words might move, and their labels as JSON Lines. The method is in labels/README.md.

python scripts/moves.py sheet SHEET.txt SENTENCES.jsonl...
python scripts/moves.py collect SHEET.txt ANSWERS.txt OUT.jsonl
"""

import json
import re
import sys
from pathlib import Path

from plainer.corpora.labelled import read_labelled
from plainer.engines.phrase.passives import read_verbs
from plainer.engines.phrase.structures import Site, find_sites
from plainer.text.words import Sentence, keys_of
from plainer.training.phrase.word_lists import verb_table

MAX_WORDS = 90
VERBS = read_verbs(verb_table())


def write_sheet(sheet: Path, sources: list[Path]) -> None:
    lines, key = [], []
    for row in read_labelled(sources):
        for index, site in enumerate(find_sites(row.sentence, VERBS) if len(row.sentence) <= MAX_WORDS else ()):
            text, (start, end) = row.sentence.text, row.sentence.spans[site.anchor]
            key.append([row.id, text, index])
            lines.append(f"{len(key)} {text[:start]}<<{text[start:end]}>>{text[end:]}\n")
    sheet.write_text("".join(lines))
    sheet.with_suffix(".key").write_text(json.dumps(key))


def move_of(sentence: Sentence, site: Site, answer: str) -> dict[str, object] | None:
    """Of several places with the quoted words, the nearest to the anchor is meant."""
    opening, closing, number = (part.strip() for part in answer.split("|"))
    keys, head, tail = sentence.keys, keys_of(opening), keys_of(closing)
    firsts = [first for first in site.firsts if len(site.firsts) == 1 or keys[first : first + len(head)] == head]
    lasts = [last for last in site.lasts if keys[: last + 1][-len(tail) :] == tail]
    if not firsts or not lasts:
        return None
    start, end = sentence.span(firsts[-1], lasts[0] + 1)
    return {"at": sentence.spans[site.anchor][0], "start": start, "end": end, "plural": number == "p"}


def collect(sheet: Path, answers: Path, out: Path) -> None:
    """A part that the rules cannot reach is no move. A sentence with an unanswered place is left out."""
    given = dict(re.findall(r"(?m)^(\d+): *(-|[^|\n]*\|[^|\n]+\| *[sp]) *$", answers.read_text()))
    moves: dict[str, list[dict[str, object]]] = {}
    unanswered = set()
    for number, (name, text, index) in enumerate(json.loads(sheet.with_suffix(".key").read_text()), 1):
        sentence, own = Sentence.of(text), moves.setdefault(name, [])
        if (answer := given.get(str(number))) is None:
            unanswered.add(name)
        elif answer != "-":
            own += filter(None, [move_of(sentence, find_sites(sentence, VERBS)[index], answer)])
    records = [{"id": name, "moves": own} for name, own in moves.items() if name not in unanswered]
    out.write_text("".join(json.dumps(record, separators=(",", ":")) + "\n" for record in records))
    print(f"{len(records)} sentences, {sum(map(len, moves.values()))} moves, {len(unanswered)} left out")


if __name__ == "__main__":
    command, *paths = sys.argv[1], *map(Path, sys.argv[2:])
    if command == "collect":
        collect(*paths)
    else:
        write_sheet(paths[0], paths[1:])
