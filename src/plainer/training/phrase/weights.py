"""Float weights from a phrase model's 8-bit ONNX file, so that no second copy of them has to ship."""

from collections.abc import Collection

import numpy as np
import onnx
from numpy.typing import NDArray

from plainer.errors import ModelError
from plainer.model.folder import ModelFolder
from plainer.model.pieces import Pieces

WORD_EMBEDDINGS = "encoder.embeddings.word_embeddings.weight"


class OnnxWeights:
    def __init__(self, network: bytes) -> None:
        self._graph = onnx.load_model_from_string(network).graph
        self._stored = {tensor.name: onnx.numpy_helper.to_array(tensor) for tensor in self._graph.initializer}
        self._makers = {output: node for node in self._graph.node for output in node.output}

    def __contains__(self, name: str) -> bool:
        return name in self._stored

    def __getitem__(self, name: str) -> NDArray[np.float32]:
        """By the parameter's name in PyTorch."""
        stored, is_transposed = self._find(name)
        weights = self._float(stored)
        return weights.T if is_transposed else weights

    def step(self, name: str) -> NDArray[np.float32] | None:
        """The gap between neighbouring 8-bit values, for each row of the parameter. None if it is stored in float."""
        scale = self._stored.get(f"{self._find(name)[0]}_scale")
        return None if scale is None else scale.reshape(-1, 1).astype(np.float32)

    @property
    def head_size(self) -> int:
        """The width of an attention head: the last size in the shape that divides a layer into heads."""
        shapes = (self._stored.get(node.input[1]) for node in self._graph.node if node.op_type == "Reshape")
        return next(int(shape[-1]) for shape in shapes if shape is not None and len(shape) == 4)

    def _find(self, name: str) -> tuple[str, bool]:
        if name in self._stored or f"{name}_quantized" in self._stored:
            return name, False
        # The exporter transposes a linear layer's matrix and may rename it, but its bias keeps its name.
        bias = name.removesuffix("weight") + "bias"
        node = next((node for node in self._graph.node if bias in node.input), None)
        while node is not None and not node.op_type.startswith("MatMul"):
            node = self._makers.get(node.input[0])
        if node is None:
            raise ModelError(f"the model has no weights named {name}: only one with a BERT encoder can be adapted")
        return node.input[1].removesuffix("_quantized"), True

    def _float(self, name: str) -> NDArray[np.float32]:
        if name in self._stored:
            return self._stored[name].astype(np.float32)
        steps, zero, scale = (self._stored[f"{name}_{part}"] for part in ("quantized", "zero_point", "scale"))
        weights: NDArray[np.float32] = (steps.astype(np.float32) - zero) * scale
        return weights


def with_offset(network: bytes, name: str, offset: float) -> bytes:
    """The ONNX file with a number added to one of its float parameters."""
    model = onnx.load_model_from_string(network)
    tensor = next(tensor for tensor in model.graph.initializer if tensor.name == name)
    tensor.CopyFrom(onnx.numpy_helper.from_array(onnx.numpy_helper.to_array(tensor) + np.float32(offset), name))
    return bytes(model.SerializeToString())


def word_vectors(words: Collection[str]) -> dict[str, NDArray[np.float32]]:
    """The mean of each word's pieces in the packaged tagger's input embeddings, less the mean of all pieces."""
    folder = ModelFolder.open()
    table = OnnxWeights(folder.read("tagger.onnx"))[WORD_EMBEDDINGS]
    table -= table.mean(0)
    pieces = Pieces.parse(folder.read("tagger-tokenizer.json"))
    return {word: table[list(pieces.of(word))].mean(0) for word in words}
