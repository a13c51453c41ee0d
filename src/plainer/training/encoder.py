"""Pretrained encoders and their tokenizers, from a model hub or a folder."""

from typing import Any

from torch import nn
from transformers import AutoModel, AutoTokenizer
from transformers.utils import logging

from plainer.errors import ModelError
from plainer.model.pieces import Pieces
from plainer.training.recipe import Encoder


def load_encoder(stage: Encoder) -> Any:
    """The encoder's lowest `stage.layers` layers. Its word embeddings are frozen unless the stage trains them."""
    depth: dict[str, Any] = {"num_hidden_layers": stage.layers} if stage.layers else {}
    encoder = pretrained(AutoModel, stage.encoder, attn_implementation="eager", **depth)
    if hasattr(encoder, "pooler"):
        encoder.pooler = None
    encoder.get_input_embeddings().weight.requires_grad_(stage.train_embeddings)
    if stage.frozen_layers:
        layers = next(module for module in encoder.modules() if isinstance(module, nn.ModuleList))
        layers[: stage.frozen_layers].requires_grad_(False)
    for module in encoder.modules():
        if isinstance(module, nn.Dropout):
            module.p = stage.dropout
    return encoder


def load_pieces(stage: Encoder) -> Pieces:
    return Pieces(pretrained(AutoTokenizer, stage.encoder).backend_tokenizer)


def pretrained(loader: Any, name: str, role: str = "encoder", **options: Any) -> Any:
    logging.set_verbosity_error()
    logging.disable_progress_bar()
    try:
        return loader.from_pretrained(name, **options)
    except (OSError, ValueError) as error:
        raise ModelError(f"cannot load the {role} {name}: {str(error).strip().splitlines()[0]}") from None
