"""Helpers that several test files share."""

import os
from pathlib import Path
from typing import ClassVar

import pytest

from plainer.text.changes import Change, kind_of
from plainer.text.words import keys_of

ROOT = Path(__file__).parent.parent

RULES = {
    "commence": "start",
    "prior to": "before",
    "utilize": "use",
    "purchase": "buy",
    "enormous": "huge",
    "additional": "extra",
    "assistance": "help",
    "in order to": "to",
    "in the event that": "if",
    "basically": "",
    "please note that": "",
    ", and they": ". they",
}


class RuleEngine:
    """Proposes every match of fixed rules, so that a test knows which edits to expect."""

    search_space: ClassVar = {}

    def __init__(self, rules=RULES, confidences=None):
        self.rules = [(keys_of(old), keys_of(new), (confidences or {}).get(old, 1.0)) for old, new in rules.items()]

    def propose(self, sentence, options, admit):
        return [
            Change(first, first + len(old), new, kind_of(old, new), confidence)
            for old, new, confidence in self.rules
            for first in range(len(sentence))
            if sentence.keys[first : first + len(old)] == old
        ]


def data_path(*parts):
    """A path in the project's data folder. Skips the test if there is none."""
    folder = os.environ.get("PLAINER_DATA")
    if not folder or not Path(folder, *parts).exists():
        pytest.skip(f"needs {'/'.join(parts)} from the data folder: set PLAINER_DATA")
    return Path(folder, *parts)
