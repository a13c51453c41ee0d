"""From trained networks to the files of a phrase model."""

from collections.abc import Sequence
from dataclasses import replace

from plainer.corpora.labelled import LabelledSentence
from plainer.engines.phrase.engine import WINDOW_PIECES
from plainer.engines.phrase.table import PhraseTable
from plainer.engines.phrase.tagger_input import TaggerEncoder
from plainer.engines.phrase.verifier_input import encode_with_alternatives
from plainer.errors import InputError
from plainer.model.pieces import Pieces
from plainer.progress import Progress, Report
from plainer.text.changes import without_overlaps
from plainer.training.encoder import load_pieces
from plainer.training.export import Arrays, export_int8
from plainer.training.phrase.stages import StageName, Stages
from plainer.training.phrase.word_lists import common_words, verb_table

_CHECKED_SENTENCES = 100
VARYING = {
    **{name: {1: "pieces"} for name in ("pieces", "roles", "places", "groups", "hides")},
    **{name: {0: "edits"} for name in ("anchors", "new_pieces", "features")},
    "words": {0: "words"},
}


def model_files(stages: Stages, dev: Sequence[LabelledSentence], report: Report) -> dict[str, bytes]:
    pieces = load_pieces(stages.settings("verifier"))
    samples: list[Arrays] = []
    for row in _checked(dev, pieces):
        first, *rest = without_overlaps([*row.judged, *row.edits])
        changes = [replace(first, alternatives=(row.sentence.keys[first.first : first.stop],)), *rest]
        samples.append(encode_with_alternatives(row.sentence, changes, pieces))
    return tagger_files(stages, dev, report) | _exported("verifier", stages, samples, pieces, report)


def tagger_files(stages: Stages, dev: Sequence[LabelledSentence], report: Report) -> dict[str, bytes]:
    """All that proposing needs."""
    pieces = load_pieces(stages.settings("tagger"))
    return {
        "phrases.tsv": stages.table.text.encode(),
        "verbs.txt": verb_table().encode(),
        "common.txt": common_words(row.sentence for row in stages.rows).encode(),
    } | _exported("tagger", stages, tagger_samples(dev, stages.table, pieces), pieces, report)


def tagger_samples(rows: Sequence[LabelledSentence], table: PhraseTable, pieces: Pieces) -> list[Arrays]:
    encoder = TaggerEncoder(table, pieces)
    return [encoded.arrays for row in _checked(rows, pieces) if (encoded := encoder.encode(row.sentence))]


def _checked(rows: Sequence[LabelledSentence], pieces: Pieces) -> list[LabelledSentence]:
    short = [row for row in rows if sum(len(pieces.of(word)) for word in row.sentence.words) <= WINDOW_PIECES]
    return [row for row in short if row.edits or row.judged][:_CHECKED_SENTENCES]


def _exported(
    name: StageName, stages: Stages, samples: Sequence[Arrays], pieces: Pieces, report: Report
) -> dict[str, bytes]:
    if not samples:
        raise InputError(f"{stages.recipe.data.dev} has no edited sentence on which to check the {name}")
    report(Progress(f"exporting the {name}", 0, 1))
    weights, error = export_int8(stages.trained(name), samples, VARYING, name)
    report(Progress(f"exporting the {name}", 1, 1, f"within {error:.1%} of PyTorch"))
    return {f"{name}.onnx": weights, f"{name}-tokenizer.json": pieces.tokenizer.to_str().encode()}
