"""Export to ONNX with 8-bit weights, checked against PyTorch."""

import logging
import tempfile
import warnings
from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
import onnx
import torch
from numpy.typing import NDArray
from onnxruntime.quantization import QuantType, quantize_dynamic
from torch import nn

from plainer.errors import ModelError
from plainer.model.runtime import Network

Arrays = Mapping[str, NDArray[np.generic]]

MAX_FLOAT_ERROR = 1e-3
MAX_INT8_ERROR = 0.2
"""Both are the root-mean-square difference from PyTorch's logits, over the logits' own spread."""

_SMALLEST_QUANTISED = 100_000


def export_int8(
    network: nn.Module, samples: Sequence[Arrays], varying: Mapping[str, Mapping[int, str]], name: str
) -> tuple[bytes, float]:
    """The ONNX file and its error on `samples`. `varying` names each input's axes of varying length."""
    return export(network, samples, varying, name, int8=True)


def export(
    network: nn.Module, samples: Sequence[Arrays], varying: Mapping[str, Mapping[int, str]], name: str, *, int8: bool
) -> tuple[bytes, float]:
    expected = outputs_of(network, samples)
    with tempfile.TemporaryDirectory() as folder, warnings.catch_warnings():
        warnings.simplefilter("ignore")
        logging.disable(logging.WARNING)
        try:
            model = _to_onnx(network, max(samples, key=lambda s: min(map(np.size, s.values()))), varying)
            weights = model.SerializeToString()
            error = check_agreement(weights, samples, expected, MAX_FLOAT_ERROR, name)
            if not int8:
                return weights, error
            weights = _quantise(model, Path(folder) / "int8.onnx")
        finally:
            logging.disable(logging.NOTSET)
    return weights, check_agreement(weights, samples, expected, MAX_INT8_ERROR, f"int8 {name}")


def outputs_of(network: nn.Module, samples: Sequence[Arrays]) -> list[list[NDArray[np.float32]]]:
    network.eval()
    with torch.no_grad():
        return [_as_list(network(**_tensors(sample))) for sample in samples]


def check_agreement(
    weights: bytes,
    samples: Sequence[Arrays],
    expected: Sequence[Sequence[NDArray[np.float32]]],
    limit: float,
    name: str,
) -> float:
    exported = Network(weights)
    actual = [exported(sample) for sample in samples]
    errors = []
    for output in range(len(expected[0])):
        want, got = (np.concatenate([row[output].ravel() for row in rows]) for rows in (expected, actual))
        errors.append(np.sqrt(np.mean((want - got) ** 2)) / max(want.std(), 1.0))
    if not (error := float(np.max(errors))) <= limit:
        raise ModelError(f"the exported {name} disagrees with PyTorch: error {error:.4f}, limit {limit}")
    return error


def _to_onnx(network: nn.Module, sample: Arrays, varying: Mapping[str, Mapping[int, str]]) -> onnx.ModelProto:
    shapes = {name: dict(varying.get(name, {})) for name in sample}
    program = torch.onnx.export(
        network, kwargs=_tensors(sample), dynamic_shapes=shapes, opset_version=20, dynamo=True, verbose=False
    )
    assert program is not None
    model: onnx.ModelProto = program.model_proto
    # The exporter records source paths and stack traces, which do not belong in a published file.
    graph = model.graph
    for part in (graph, *graph.node, *graph.input, *graph.output, *graph.initializer):
        part.ClearField("metadata_props")
    graph.ClearField("value_info")
    return model


def _quantise(model: onnx.ModelProto, path: Path) -> bytes:
    """Small matrices stay in float: they cost little, and their errors reach the logits undiluted."""
    large = {tensor.name for tensor in model.graph.initializer if np.prod(tensor.dims) >= _SMALLEST_QUANTISED}
    # The quantiser first turns each Gemm node into a MatMul with a longer name.
    nodes = [n.name + suffix for n in model.graph.node if large & set(n.input) for suffix in ("", "_MatMul")]
    quantize_dynamic(
        model,
        path,
        op_types_to_quantize=["MatMul", "Gather"],
        nodes_to_quantize=nodes,
        weight_type=QuantType.QInt8,
        per_channel=True,
        reduce_range=True,  # full-range weights overflow on processors without VNNI
    )
    return path.read_bytes()


def _tensors(sample: Arrays) -> dict[str, torch.Tensor]:
    return {name: torch.from_numpy(array) for name, array in sample.items()}


def _as_list(outputs: torch.Tensor | tuple[torch.Tensor, ...]) -> list[NDArray[np.float32]]:
    return [output.numpy() for output in (outputs if isinstance(outputs, tuple) else (outputs,))]
