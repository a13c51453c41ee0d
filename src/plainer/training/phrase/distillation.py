"""A teacher's verdicts on the tagger's edits in sentences that nobody has judged, for the verifier to learn from."""

import json
import random
from collections.abc import Iterator, Sequence
from functools import cached_property
from pathlib import Path
from tempfile import TemporaryDirectory

import torch

from plainer.corpora.labelled import Label, LabelledSentence
from plainer.engines.phrase.proposals import Proposal, Proposer
from plainer.engines.phrase.verifier_input import encode_with_alternatives, trimmed
from plainer.files import read_lines, write_bytes
from plainer.jobs import Job
from plainer.model.folder import ModelFolder
from plainer.progress import Progress, Report, ignore
from plainer.text.words import Sentence, key_of
from plainer.training import processes
from plainer.training.encoder import load_pieces
from plainer.training.phrase.build import tagger_files
from plainer.training.phrase.stages import Stages
from plainer.training.phrase.verifier import Verifier, fits
from plainer.training.recipe import fingerprint

_FLOOR = 0.08
_CHUNK, _BATCH = 512, 16


class Distillation:
    """The verdicts are saved a chunk at a time, so the work resumes, and several processes can share it."""

    def __init__(self, stages: Stages) -> None:
        self._stages = stages
        names = [stages.checkpoint(name).name for name in ("teacher", "tagger")]
        self._folder = stages.checkpoints / f"taught-{fingerprint(names, stages.recipe.distil)}"
        self._pieces = load_pieces(stages.settings("teacher"))

    def teach(self, report: Report, part: int = 0, parts: int = 1) -> None:
        own = range(part, len(self._chunks), parts)
        for done, number in enumerate(own, 1):
            if not (path := self._folder / f"{number}.json").exists():
                write_bytes(path, json.dumps(self._judge(self._chunks[number])).encode())
            report(Progress(f"teaching {part + 1}", done, len(own)))

    def rows(self) -> Iterator[LabelledSentence]:
        for number, chunk in enumerate(self._chunks):
            for row, verdicts in zip(chunk, json.loads((self._folder / f"{number}.json").read_bytes()), strict=True):
                judged = [Label(first, stop, tuple(new), chances=tuple(rest)) for first, stop, new, *rest in verdicts]
                yield LabelledSentence(f"taught {row.id}", row.sentence, [], judged)

    @cached_property
    def _chunks(self) -> list[list[LabelledSentence]]:
        """The recipe's own text comes first, and then training sentences that have no verdict."""
        recipe = self._stages.recipe
        lines = (line for path in recipe.distil.text for line in read_lines(path) if line)
        unjudged = [row for row in self._stages.rows if not row.judged]
        random.Random(recipe.seed).shuffle(unjudged)
        rows = [*(LabelledSentence(str(n), Sentence.of(line), []) for n, line in enumerate(lines)), *unjudged]
        rows = [row for row in rows if fits(row, self._pieces)][: recipe.distil.sentences]
        rows.sort(key=lambda row: len(row.sentence))
        return [rows[start : start + _CHUNK] for start in range(0, len(rows), _CHUNK)]

    @cached_property
    def _proposer(self) -> Proposer:
        with TemporaryDirectory() as draft:
            files = tagger_files(self._stages, self._stages.rows, ignore)
            return Proposer(ModelFolder.create(Path(draft), "phrase", files))

    @cached_property
    def _teacher(self) -> Verifier:
        teacher = self._stages.trained("teacher")
        assert isinstance(teacher, Verifier)
        return teacher.to(processes.best_device())

    def _judge(self, rows: Sequence[LabelledSentence]) -> list[list[list[object]]]:
        """For each sentence, each edit's first word, stop, new words, and chances of being good, neutral and wrong."""
        proposed = [(row.sentence, self._groups(row.sentence)) for row in rows]
        inputs = [
            encode_with_alternatives(
                sentence, [trimmed(sentence, first, [r.new for r in rivals]) for first, *rivals in groups], self._pieces
            )
            for sentence, groups in proposed
            if groups
        ]
        device = processes.best_device()
        with torch.no_grad(), processes.precision(device, self._stages.settings("teacher").bfloat16):
            batches = [self._teacher.read(inputs[at : at + _BATCH], device) for at in range(0, len(inputs), _BATCH)]
        chances = (row for batch in batches for row in batch.softmax(1).tolist())
        return [
            [
                [edit.first, edit.stop, list(map(key_of, edit.new)), *next(chances)]
                for edit in [*(group[0] for group in groups), *(rival for group in groups for rival in group[1:])]
            ]
            for _, groups in proposed
        ]

    def _groups(self, sentence: Sentence) -> list[list[Proposal]]:
        reading = self._proposer.read(sentence)
        return self._proposer.groups(sentence, reading, _FLOOR, Job.alone(sentence.text).allows) if reading else []
