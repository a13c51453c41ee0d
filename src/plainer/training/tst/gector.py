"""Reading a checkpoint of GECToR, the code that the paper's authors trained with. Its names stay in this file."""

import pickle
from pathlib import Path

import torch
from torch import Tensor

from plainer.engines.tst.members import Layout
from plainer.errors import ModelError
from plainer.model.pieces import Pieces
from plainer.training.encoder import load_encoder, load_pieces
from plainer.training.recipe import Encoder
from plainer.training.tst.network import TstNetwork

_PREFIXES = {
    "text_field_embedder.token_embedder_bert.bert_model.": "encoder.",
    "tag_labels_projection_layer._module.": "tags.",
    "tag_detect_projection_layer._module.": "detection.",
}
_UNUSED = ("encoder.pooler.", "encoder.embeddings.position_ids")
_DETECTION_CLASSES = 4  # CORRECT, INCORRECT, unknown and padding


def load_gector(path: Path, settings: Encoder, tags: int) -> tuple[TstNetwork, Pieces, Layout]:
    """Every weight must be there, with its shape. Nothing but tensors is unpickled."""
    weights = _read(path)
    pieces = load_pieces(settings)
    network = TstNetwork(load_encoder(settings), tags, _DETECTION_CLASSES)
    embeddings = network.encoder.get_input_embeddings()
    name = next(name for name, parameter in network.named_parameters() if parameter is embeddings.weight)
    # GECToR adds no special pieces. With special_tokens_fix, $START is one more row of the embeddings.
    start = pieces.tokenizer.encode("$START", add_special_tokens=False).ids
    if name in weights and weights[name].shape[:1] == (embeddings.num_embeddings + 1,):
        start = [embeddings.num_embeddings]
        network.encoder.resize_token_embeddings(start[0] + 1, mean_resizing=False)

    wanted = network.state_dict()
    problems = [
        *(f"it lacks {name}" for name in wanted if name not in weights),
        *(f"it has no use for {name}" for name in weights if name not in wanted),
        *(
            f"{name} has the shape {list(weights[name].shape)}, not {list(wanted[name].shape)}"
            for name in wanted
            if name in weights and weights[name].shape != wanted[name].shape
        ),
    ]
    if problems:
        more = f", and {len(problems) - 1} more" * (len(problems) > 1)
        raise ModelError(f"{path} does not fit {settings.encoder} with {tags:,} tags: {problems[0]}{more}")
    network.load_state_dict(weights)
    return network.eval(), pieces, Layout(start, [])


def _read(path: Path) -> dict[str, Tensor]:
    try:
        saved = torch.load(path, map_location="cpu", weights_only=True)
    except (pickle.UnpicklingError, RuntimeError, EOFError, LookupError, ValueError):
        saved = None
    if not isinstance(saved, dict) or not all(isinstance(k, str) and isinstance(v, Tensor) for k, v in saved.items()):
        raise ModelError(f"{path} is not a GECToR checkpoint: it is damaged, or holds more than named tensors")
    renamed = {
        next((new + name.removeprefix(old) for old, new in _PREFIXES.items() if name.startswith(old)), name): tensor
        for name, tensor in saved.items()
    }
    return {name: tensor for name, tensor in renamed.items() if not name.startswith(_UNUSED)}
