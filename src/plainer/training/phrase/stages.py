"""The two networks of a phrase model as training stages. Neither depends on the other."""

import hashlib
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path
from typing import Literal

import torch

from plainer.corpora.labelled import LabelledSentence, read_labelled
from plainer.corpora.lexicon import read_lexicon
from plainer.engines.phrase.table import PhraseTable
from plainer.files import read_bytes
from plainer.progress import Report
from plainer.training.encoder import load_encoder, load_pieces
from plainer.training.loop import fit
from plainer.training.phrase.table import build_table
from plainer.training.phrase.tagger import Tagger, TaggerTask
from plainer.training.phrase.verifier import Verifier, VerifierTask
from plainer.training.recipe import Recipe, Stage

StageName = Literal["tagger", "verifier"]
STAGES: tuple[StageName, ...] = ("tagger", "verifier")


@dataclass
class Stages:
    recipe: Recipe
    checkpoints: Path

    @cached_property
    def rows(self) -> list[LabelledSentence]:
        return read_labelled(self.recipe.data.train, self.recipe.data.judgements)

    @cached_property
    def table(self) -> PhraseTable:
        lexicon = self.recipe.data.lexicon
        return build_table(self.rows, read_lexicon(lexicon) if lexicon else ())

    def settings(self, name: StageName) -> Stage:
        return self.recipe.tagger if name == "tagger" else self.recipe.verifier

    def network(self, name: StageName) -> Tagger | Verifier:
        torch.manual_seed(self.recipe.seed)
        return (Tagger if name == "tagger" else Verifier)(load_encoder(self.settings(name)))

    def checkpoint(self, name: StageName) -> Path:
        """Named after all that the stage depends on, so a changed recipe never resumes from a stale one."""
        data = self.recipe.data
        extra = data.judgements if name == "verifier" else [data.lexicon] if data.lexicon else []
        digest = hashlib.sha256(f"{self.recipe.seed} {self.settings(name).model_dump_json()}".encode())
        for path in (*data.train, *extra):
            digest.update(read_bytes(path))
        return self.checkpoints / f"{name}-{digest.hexdigest()[:12]}.pt"

    def train(self, name: StageName, report: Report) -> None:
        stage = self.settings(name)
        network, pieces = self.network(name), load_pieces(stage)
        run = partial(fit, name=name, seed=self.recipe.seed, checkpoint=self.checkpoint(name), report=report)
        if isinstance(network, Tagger):
            run(TaggerTask(network, self.rows, self.table, pieces), stage)
        else:
            run(VerifierTask(network, self.rows, pieces), stage)
