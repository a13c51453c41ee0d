"""Pretrained encoders and their tokenizers, from a model hub or a folder."""

from typing import Any

from torch import nn
from transformers import AutoModel, AutoTokenizer
from transformers.utils import logging

from plainer.errors import ModelError
from plainer.model.pieces import Pieces
from plainer.training.recipe import Stage


def load_encoder(stage: Stage) -> Any:
    """The encoder's lowest `stage.layers` layers, with frozen word embeddings."""
    depth = {"num_hidden_layers": stage.layers} if stage.layers else {}
    encoder = _pretrained(AutoModel, stage.encoder, attn_implementation="eager", **depth)
    if hasattr(encoder, "pooler"):
        encoder.pooler = None
    encoder.get_input_embeddings().weight.requires_grad_(False)
    for module in encoder.modules():
        if isinstance(module, nn.Dropout):
            module.p = stage.dropout
    return encoder


def load_pieces(stage: Stage) -> Pieces:
    return Pieces(_pretrained(AutoTokenizer, stage.encoder).backend_tokenizer)


def _pretrained(loader: Any, name: str, **options: Any) -> Any:
    logging.set_verbosity_error()
    logging.disable_progress_bar()
    try:
        return loader.from_pretrained(name, **options)
    except (OSError, ValueError) as error:
        raise ModelError(f"cannot load the encoder {name}: {str(error).splitlines()[0]}") from None
