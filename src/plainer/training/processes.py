"""Training in several processes, which torchrun starts. Without torchrun there is one, and nothing here waits."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import timedelta

import torch
from torch import Tensor, distributed, nn

_LONGEST_WAIT = timedelta(days=7)  # the others wait while the first process translates a corpus


def rank() -> int:
    return int(os.environ["RANK"]) if distributed.is_torchelastic_launched() else 0


def count() -> int:
    return distributed.get_world_size() if distributed.is_initialized() else 1


def best_device() -> torch.device:
    if torch.cuda.is_available():
        return torch.device("cuda", int(os.environ.get("LOCAL_RANK", 0)))
    return torch.device("cpu")


@contextmanager
def joined() -> Iterator[None]:
    """Meet the other processes for the length of the block."""
    if not distributed.is_torchelastic_launched() or distributed.is_initialized():
        yield
        return
    if (device := best_device()).type == "cuda":
        torch.cuda.set_device(device)
    distributed.init_process_group("nccl" if device.type == "cuda" else "gloo", timeout=_LONGEST_WAIT)
    try:
        yield
    finally:
        distributed.destroy_process_group()


def wait_for_all() -> None:
    if count() > 1:
        distributed.barrier()


@contextmanager
def first_goes_first() -> Iterator[None]:
    """For work that is saved: the first process does it, and the others then find it done. Blocks must not nest."""
    if rank():
        wait_for_all()
    yield
    if not rank():
        wait_for_all()


def summed(value: Tensor) -> Tensor:
    if count() > 1:
        distributed.all_reduce(value)
    return value


def sum_gradients(parameters: Sequence[nn.Parameter]) -> None:
    """A process may have had no example for some parameters, or none at all."""
    if count() > 1:
        gradients = [torch.zeros_like(p) if p.grad is None else p.grad for p in parameters]
        total = summed(nn.utils.parameters_to_vector(gradients))
        for parameter, gradient in zip(parameters, total.split([p.numel() for p in parameters]), strict=True):
            parameter.grad = gradient.view_as(parameter)


def precision(device: torch.device, bfloat16: bool) -> torch.autocast:
    """Without instructions for bfloat16 it is slower than float, so it is not used."""
    is_native = torch.cuda.is_bf16_supported(False) if device.type == "cuda" else _cpu_has_bfloat16()
    return torch.autocast(device.type, torch.bfloat16, enabled=bfloat16 and is_native)


def _cpu_has_bfloat16() -> bool:
    return bool(torch.cpu.get_capabilities().get("avx512_bf16"))
