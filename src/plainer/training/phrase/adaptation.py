"""Adapting a phrase model to an organisation's own before-and-after pairs.

The table gains their edits and the tagger learns their habits. The verifier stays as it is: the pairs hold no
wrong edit for it to learn from.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import torch
from transformers import BertConfig, BertModel

from plainer.corpora.filters import sample
from plainer.corpora.pairs import Pair
from plainer.engines.phrase.engine import PhraseEngine
from plainer.engines.phrase.table import PhraseTable
from plainer.errors import InputError, UsageError
from plainer.levels import USUAL_KINDS
from plainer.model.folder import ModelFolder
from plainer.model.pieces import Pieces
from plainer.progress import Progress, Report, counting
from plainer.training.export import MAX_INT8_ERROR, check_agreement, export_int8, outputs_of
from plainer.training.lines import ValidationLines
from plainer.training.loop import fit
from plainer.training.phrase.build import VARYING, tagger_samples
from plainer.training.phrase.pair_edits import labelled_from
from plainer.training.phrase.table import extend_table
from plainer.training.phrase.tagger import Tagger, TaggerTask
from plainer.training.phrase.weights import WORD_EMBEDDINGS, OnnxWeights, with_offset
from plainer.training.recipe import Schedule, fingerprint

_SCHEDULE = Schedule(batch_size=16, encoder_rate=5e-5, head_rate=2e-4)
_HELD_OUT = 300
_OFFSETS, _HALVINGS = (-1.0, 4.0), 5


def adapt(
    base: ModelFolder,
    pairs: Sequence[Pair],
    held_out: Sequence[Pair],
    out: Path,
    checkpoints: Path,
    *,
    epochs: int,
    seed: int,
    report: Report,
) -> ModelFolder:
    """Run again after a kill to resume. Levels that were tuned for the base model are left out.

    The `held_out` sentences set how readily it edits. If there are none, some of the pairs are kept back for that.
    """
    if base.engine != "phrase":
        raise UsageError(f"{base.path} is a model for the {base.engine} engine, and only phrase models can be adapted")
    if not held_out:
        kept_back = min(len(pairs) // 10, _HELD_OUT)
        held_out, pairs = pairs[:kept_back], pairs[kept_back:]
    rows = list(labelled_from(pairs))
    if not any(row.edits for row in rows):
        raise InputError("the pairs have no edit to learn from")
    table = extend_table(PhraseTable(base.read("phrases.tsv").decode()), rows)
    pieces = Pieces.parse(base.read("tagger-tokenizer.json"))
    if not (samples := tagger_samples(rows, table, pieces)):
        raise InputError("the pairs have no edit that a phrase model can make")
    shipped = base.read("tagger.onnx")
    weights = OnnxWeights(shipped)
    tagger = float_tagger(weights)
    check_agreement(shipped, samples, outputs_of(tagger, samples), MAX_INT8_ERROR, "tagger of the base model")

    schedule = _SCHEDULE.model_copy(update={"epochs": epochs})
    checkpoint = checkpoints / f"tagger-{fingerprint(base.checksums, pairs, table.text, schedule, seed)}.pt"
    task = TaggerTask(tagger, rows, table, pieces)
    fit(task, schedule, name="adapting", seed=seed, checkpoint=checkpoint, report=report)

    report(Progress("export", 0, 1))
    _round_at_random(tagger, weights, seed)
    files = {name: base.read(name) for name in base.checksums}
    files["phrases.tsv"] = table.text.encode()
    exported, _ = export_int8(tagger, samples, VARYING, "tagger")
    report(Progress("export", 1, 1))
    levels = {name: level for name, level in base.levels.items() if name in USUAL_KINDS}
    with TemporaryDirectory() as draft:

        def nudged(offset: float) -> ModelFolder:
            files["tagger.onnx"] = with_offset(exported, "prior.bias", offset)
            return replace(ModelFolder.create(Path(draft), "phrase", files), settings=base.settings, levels=levels)

        folder = _as_bold_as(base, nudged, [pair.source for pair in sample(held_out, _HELD_OUT)], report)
        return folder.copy_to(out, _card(base, len(pairs), sum(len(row.edits) for row in rows)))


def _as_bold_as(
    base: ModelFolder, nudged: Callable[[float], ModelFolder], lines: Sequence[str], report: Report
) -> ModelFolder:
    """People leave most hard words alone, so a tagger that learns from them grows timid.

    This finds the least number to add to every edit's logit at which `standard` makes as many edits as it did.
    """

    def edits(folder: ModelFolder) -> int:
        return sum(map(len, ValidationLines(lines, PhraseEngine(folder)).edits(folder.level("standard"))))

    if not (wanted := edits(base)):  # too few sentences to go by
        return nudged(0.0)
    low, high = _OFFSETS
    for _ in counting(range(_HALVINGS), "matching the levels", report):
        middle = (low + high) / 2
        low, high = (middle, high) if edits(nudged(middle)) < wanted else (low, middle)
    return nudged(high)


def float_tagger(weights: OnnxWeights) -> Tagger:
    """The network, with its sizes read from the weights themselves."""
    words, width = weights[WORD_EMBEDDINGS].shape
    layers = 0
    while f"encoder.encoder.layer.{layers}.output.dense.bias" in weights:
        layers += 1
    sizes = {
        "vocab_size": words,
        "hidden_size": width,
        "num_hidden_layers": layers,
        "intermediate_size": len(weights["encoder.encoder.layer.0.intermediate.dense.weight"]),
        "num_attention_heads": width // weights.head_size,
        "max_position_embeddings": len(weights["encoder.embeddings.position_embeddings.weight"]),
    }
    options = {"hidden_dropout_prob": 0.0, "attention_probs_dropout_prob": 0.0, "attn_implementation": "eager"}
    encoder = BertModel(BertConfig.from_dict(sizes | options), add_pooling_layer=False)
    encoder.get_input_embeddings().requires_grad_(False)
    tagger = Tagger(encoder, points="pointer.bias" in weights)
    tagger.load_state_dict({name: torch.from_numpy(weights[name]) for name in tagger.state_dict()})
    return tagger


def _round_at_random(tagger: Tagger, weights: OnnxWeights, seed: int) -> None:
    """Move each weight to one of its two nearest 8-bit values, the nearer being the likelier.

    It began on such a value, and most move by less than half a step. Plain rounding would undo their training.
    """
    generator = torch.Generator().manual_seed(seed)
    for name, parameter in tagger.named_parameters():
        if parameter.requires_grad and (step := weights.step(name)) is not None:
            scale = torch.from_numpy(step)
            parameter.data = (parameter.data / scale + torch.rand(parameter.shape, generator=generator)).floor() * scale


def _card(base: ModelFolder, pairs: int, edits: int) -> str:
    return (
        "# An adapted plainer model\n\n"
        f"`plainer adapt` made it from the model described below and {edits:,} edits in {pairs:,} sentence pairs.\n"
        "Its phrase table holds words and short phrases of those pairs, so share it only as you would share them.\n"
        "The levels keep their thresholds, but the scores below were measured before it was adapted.\n\n"
        f"{base.card}"
    )
