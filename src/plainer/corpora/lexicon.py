"""The lexicon of hard words and their plain equivalents, in every inflection. Needs the `train` extra."""

from pathlib import Path

from plainer.errors import InputError
from plainer.files import read_lines
from plainer.text.changes import Phrase
from plainer.text.inflection import all_forms
from plainer.text.words import keys_of

_HEADER = ["hard", "part_of_speech", "plain"]


def read_lexicon(path: Path) -> set[tuple[Phrase, Phrase]]:
    pairs: set[tuple[Phrase, Phrase]] = set()
    for number, line in enumerate(read_lines(path), 1):
        cells = line.split("\t")
        if not line or cells == _HEADER:
            continue
        if len(cells) not in (2, 3):
            raise InputError(f"{path}:{number}: expected {', '.join(_HEADER)}, separated by tabs")
        hard, part_of_speech, plain = [*cells, ""][:3]
        pairs.update(all_forms(keys_of(hard), keys_of(plain), part_of_speech))
    return pairs
