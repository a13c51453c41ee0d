"""Joining the inputs of single sentences into one batch."""

from collections.abc import Collection, Mapping, Sequence

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence


def collate(
    inputs: Sequence[Mapping[str, NDArray[np.generic]]],
    device: torch.device,
    *,
    padded: Collection[str],
    positions: Collection[str],
) -> dict[str, Tensor]:
    """Pad the `padded` arrays, which are [1, pieces], add their mask, and concatenate the rest.

    The `positions` arrays point at pieces; in the batch they point into its flattened pieces.
    """
    lengths = torch.tensor([arrays["pieces"].shape[1] for arrays in inputs])
    width = int(lengths.max())
    batch = {"mask": (torch.arange(width) < lengths[:, None]).long()}
    for name in inputs[0]:
        parts = [torch.from_numpy(arrays[name]) for arrays in inputs]
        if name in padded:
            batch[name] = pad_sequence([part[0] for part in parts], batch_first=True)
        elif name in positions:
            batch[name] = torch.cat([part + row * width for row, part in enumerate(parts)])
        else:
            batch[name] = torch.cat(parts)
    return {name: tensor.to(device) for name, tensor in batch.items()}
