"""Running an ONNX network."""

from collections.abc import Mapping

import numpy as np
import onnxruntime
from numpy.typing import NDArray

from plainer.errors import ModelError, UsageError

_PROVIDERS = {"cpu": "CPUExecutionProvider", "cuda": "CUDAExecutionProvider"}


class Network:
    """Runs one sentence a call on the calling thread; callers bring their own threads.

    Dynamic quantisation scales activations by the range of a whole batch, so batching would make a
    sentence's result depend on its neighbours. Single sentences also need no padding, and are as fast.
    """

    def __init__(self, weights: bytes, device: str = "cpu") -> None:
        if device not in _PROVIDERS:
            raise UsageError(f"unknown device {device!r}: choose from {', '.join(_PROVIDERS)}")
        if _PROVIDERS[device] not in onnxruntime.get_available_providers():
            raise UsageError(f"the device {device!r} needs onnxruntime-gpu in place of onnxruntime")
        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        options.enable_mem_pattern = False  # it keeps a plan for every shape of input
        options.log_severity_level = 4
        slower = ["SkipLayerNormFusion"] * (device == "cpu")  # than the two operators that it replaces
        try:
            self._session = onnxruntime.InferenceSession(
                weights, options, providers=[_PROVIDERS[device]], disabled_optimizers=slower
            )
        except Exception as error:  # ONNX Runtime's errors have no base class of their own
            raise ModelError(f"the model's weights cannot be loaded: {str(error).splitlines()[0]}") from None
        self.inputs: list[str] = [argument.name for argument in self._session.get_inputs()]

    def __call__(self, inputs: Mapping[str, NDArray[np.generic]]) -> list[NDArray[np.float32]]:
        outputs: list[NDArray[np.float32]] = self._session.run(None, inputs)
        return outputs


def softmax(logits: NDArray[np.float32]) -> NDArray[np.float32]:
    weights: NDArray[np.float32] = np.exp(logits - logits.max(1, keepdims=True))
    weights /= weights.sum(1, keepdims=True)
    return weights
