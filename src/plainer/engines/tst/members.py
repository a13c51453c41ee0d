"""The networks in a `tst` model folder. A single model is an ensemble of one."""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from plainer.engines.tst.vocabulary import Vocabulary, check_same_tags
from plainer.errors import UsageError
from plainer.model.folder import ModelFolder
from plainer.model.pieces import Pieces

TAGS, MEMBERS = "labels.txt", "members.json"


@dataclass(frozen=True)
class Layout:
    """How a network expects a sentence."""

    start: Sequence[int]
    """The pieces that stand for $START."""
    end: Sequence[int]
    pieces_per_token: int = 5
    max_tokens: int = 50

    def encode(self, tokens: Sequence[str], pieces: Pieces) -> dict[str, NDArray[np.int64]]:
        """`words` points at the first piece of $START and of each token."""
        ids, firsts = list(self.start), [0]
        for token in tokens:
            firsts.append(len(ids))
            ids += pieces.of(token)[: self.pieces_per_token]
        return {"pieces": np.array([[*ids, *self.end]], np.int64), "words": np.array(firsts, np.int64)}


class Member(NamedTuple):
    network: bytes
    tokenizer: bytes
    layout: Layout
    weight: float = 1.0


class Ensemble(NamedTuple):
    vocabulary: Vocabulary
    members: Sequence[Member]

    @classmethod
    def read(cls, folder: ModelFolder) -> "Ensemble":
        if folder.engine != "tst":
            raise UsageError(f"{folder.path} is a model for the {folder.engine} engine, not for tst")
        members = [
            Member(folder.read(network), folder.read(tokenizer), Layout(**entry["layout"]), entry["weight"])
            for number, entry in enumerate(json.loads(folder.read(MEMBERS)), 1)
            for network, tokenizer in [_names(number)]
        ]
        return cls(Vocabulary.parse(folder.read(TAGS).decode().split("\n"), folder.path / TAGS), members)

    @classmethod
    def of(cls, parts: Sequence[tuple[str, "Ensemble"]], weights: Sequence[float] = ()) -> "Ensemble":
        """Join named models. One that is an ensemble itself shares its weight among its members."""
        if weights and len(weights) != len(parts):
            raise UsageError(f"there are {len(parts)} models but {len(weights)} weights")
        if not all(0 < weight < float("inf") for weight in weights):
            raise UsageError("an ensemble's weights must be numbers above 0")
        check_same_tags([(name, part.vocabulary) for name, part in parts])
        members = [
            member._replace(weight=weight * member.weight / sum(other.weight for other in part.members))
            for (_, part), weight in zip(parts, weights or [1.0] * len(parts), strict=True)
            for member in part.members
        ]
        return cls(parts[0][1].vocabulary, members)

    def files(self) -> dict[str, bytes]:
        entries = [{"layout": asdict(member.layout), "weight": member.weight} for member in self.members]
        files = {TAGS: self.vocabulary.text.encode(), MEMBERS: json.dumps(entries).encode()}
        for number, member in enumerate(self.members, 1):
            files |= zip(_names(number), (member.network, member.tokenizer), strict=True)
        return files

    def digest(self) -> str:
        return hashlib.sha256(b"".join(self.files().values())).hexdigest()


def _names(number: int) -> tuple[str, str]:
    return f"tagger-{number}.onnx", f"tagger-{number}-tokenizer.json"
