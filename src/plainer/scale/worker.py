"""What each actor does. Nothing here needs Ray."""

import socket
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from plainer.errors import InputError, UsageError
from plainer.scale.checkpoints import Checkpoints
from plainer.scale.log import Log
from plainer.scale.pieces import Corpus, Piece
from plainer.scale.settings import Settings
from plainer.simplifier import Simplifier

MOST_TRIES = 4


class Task(NamedTuple):
    key: str
    corpus: Corpus
    piece: Piece


class Worker:
    def __init__(self, settings: Settings, checkpoints: Checkpoints) -> None:
        self.settings = settings
        self._checkpoints = checkpoints

    def do(self, tasks: Sequence[Task]) -> None:
        """Ray hands a dead worker's tasks to another, so some may be finished already."""
        simplifier = self._simplifier
        for key, corpus, piece in tasks:
            if self._checkpoints.is_finished(key):
                continue
            log = Log(simplifier, self.settings.edits)
            if self._checkpoints.count_try(key) > MOST_TRIES:
                log.refusal = f"{MOST_TRIES} workers died on this record or one near it (is there too little memory?)"
            part = corpus.simplify(piece, log)
            corpus.check_unchanged()
            self._checkpoints.save(key, part, log.outcome)

    @cached_property
    def _simplifier(self) -> Simplifier:
        node = socket.gethostname()
        if not self._checkpoints.path.is_dir():
            raise InputError(f"the node {node} cannot see {self._checkpoints.path}: use storage that all nodes share")
        if changed := self._checkpoints.changed("settings", self.settings.fingerprint()):
            raise UsageError(f"the node {node} has another {' and '.join(changed)}: install the same plainer on all")
        return self.settings.simplifier()
