"""The machine's 8-bit matrix rate, and how much of it the default model's encoders reach. One thread."""

import time
from collections import Counter
from collections.abc import Sequence
from typing import Any
from unittest.mock import patch

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper

from plainer import Simplifier
from plainer.model.folder import DEFAULT_MODEL
from plainer.model.runtime import Network

SHAPES = ((256, 384, 1536), (512, 1024, 1024))
REPEATS = 100


def machine_rate() -> float:
    """Operations a second in the best of many large products, in the runtime that the model uses."""
    rates = []
    for rows, inner, columns in SHAPES:
        graph = helper.make_graph(
            [helper.make_node("MatMulInteger", ["a", "b"], ["c"])],
            "product",
            [helper.make_tensor_value_info("a", TensorProto.UINT8, [rows, inner])],
            [helper.make_tensor_value_info("c", TensorProto.INT32, [rows, columns])],
            [numpy_helper.from_array(np.ones((inner, columns), np.int8), "b")],
        )
        model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", 20)], ir_version=10)
        network, inputs = Network(model.SerializeToString()), {"a": np.ones((rows, inner), np.uint8)}
        for _ in range(REPEATS):
            began = time.perf_counter()
            network(inputs)
            rates.append(2 * rows * inner * columns / (time.perf_counter() - began))
    return max(rates)


def encoder_weights(name: str) -> int:
    """How many weights each piece is multiplied by. A layer has four square matrices and two wide ones."""
    tensors = onnx.load(DEFAULT_MODEL / f"{name}.onnx").graph.initializer
    sizes = {tensor.name: tensor.dims[0] for tensor in tensors if tensor.dims}
    wide = [size for key, size in sizes.items() if key.endswith("intermediate.dense.bias")]
    width = sizes["encoder.embeddings.LayerNorm.weight"]
    return sum(4 * width * width + 2 * width * size for size in wide)


def report(sentences: Sequence[str]) -> None:
    """A network's time includes its embeddings and heads, whose operations are not counted."""
    spent: Counter[str] = Counter()
    pieces: Counter[str] = Counter()
    run = Network.__call__

    def timed(network: Network, inputs: Any) -> Any:
        name, began = "verifier" if "roles" in inputs else "tagger", time.perf_counter()
        outputs = run(network, inputs)
        spent[name] += time.perf_counter() - began
        pieces[name] += inputs["pieces"].size
        return outputs

    simplifier = Simplifier(model=DEFAULT_MODEL, threads=1)
    with patch.object(Network, "__call__", timed):
        began = time.perf_counter()
        list(simplifier.simplify_many(sentences))
        total = time.perf_counter() - began
    limit = machine_rate()
    print(f"\nThe machine's int8 rate: {limit / 1e9:.0f} G operations a second on one thread")
    for name, seconds in spent.items():
        rate = 2 * encoder_weights(name) * pieces[name] / seconds
        print(f"{name}: {seconds / total:.0%} of the time, {rate / 1e9:.0f} G a second, {rate / limit:.0%} of it")
    print(f"text work: {1 - spent.total() / total:.0%} of the time")
