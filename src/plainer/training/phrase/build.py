"""From finished checkpoints to the files of a phrase model."""

from collections.abc import Sequence

from plainer.corpora.labelled import LabelledSentence
from plainer.engines.phrase.engine import WINDOW_PIECES
from plainer.engines.phrase.table import PhraseTable
from plainer.engines.phrase.tagger_input import TaggerEncoder
from plainer.engines.phrase.verifier_input import encode_for_verifier
from plainer.errors import InputError
from plainer.model.pieces import Pieces
from plainer.progress import Progress, Report
from plainer.text.changes import without_overlaps
from plainer.training.encoder import load_pieces
from plainer.training.export import Arrays, export_int8
from plainer.training.loop import load_weights
from plainer.training.phrase.stages import STAGES, StageName, Stages

_CHECKED_SENTENCES = 100
VARYING = {
    "pieces": {1: "pieces"},
    "roles": {1: "pieces"},
    "words": {0: "words"},
    "anchors": {0: "edits"},
    "new_pieces": {0: "edits"},
    "features": {0: "edits"},
}


def model_files(stages: Stages, dev: Sequence[LabelledSentence], report: Report) -> dict[str, bytes]:
    files = {"phrases.tsv": stages.table.text.encode()}
    report(Progress("export", 0, len(STAGES)))
    for done, name in enumerate(STAGES, 1):
        network, pieces = stages.network(name), load_pieces(stages.settings(name))
        load_weights(network, stages.checkpoint(name))
        weights, error = export_int8(network, _samples(name, stages, dev, pieces), VARYING, name)
        files[f"{name}.onnx"] = weights
        files[f"{name}-tokenizer.json"] = pieces.tokenizer.to_str().encode()
        report(Progress("export", done, len(STAGES), f"{name} within {error:.1%} of PyTorch"))
    return files


def tagger_samples(rows: Sequence[LabelledSentence], table: PhraseTable, pieces: Pieces) -> list[Arrays]:
    encoder = TaggerEncoder(table, pieces)
    return [encoded.arrays for row in _checked(rows, pieces) if (encoded := encoder.encode(row.sentence))]


def _checked(rows: Sequence[LabelledSentence], pieces: Pieces) -> list[LabelledSentence]:
    short = [row for row in rows if sum(len(pieces.of(word)) for word in row.sentence.words) <= WINDOW_PIECES]
    return [row for row in short if row.edits or row.judged][:_CHECKED_SENTENCES]


def _samples(name: StageName, stages: Stages, dev: Sequence[LabelledSentence], pieces: Pieces) -> list[Arrays]:
    if name == "tagger":
        samples = tagger_samples(dev, stages.table, pieces)
    else:
        rows = _checked(dev, pieces)
        samples = [encode_for_verifier(r.sentence, without_overlaps([*r.judged, *r.edits]), pieces) for r in rows]
    if not samples:
        raise InputError(f"{stages.recipe.data.dev} has no edited sentence on which to check the {name}")
    return samples
