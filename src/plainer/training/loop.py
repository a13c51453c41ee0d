"""The training loop of every engine, with checkpoints that resume exactly."""

import math
import random
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Protocol, TypeVar

import torch
from torch import Tensor, nn

from plainer.errors import InputError, ModelError
from plainer.files import atomic_output
from plainer.progress import Progress, Report
from plainer.training import processes
from plainer.training.processes import best_device
from plainer.training.rates import rates, should_stop
from plainer.training.recipe import Schedule

Example = TypeVar("Example")

CHECKPOINT_SECONDS = 60.0
_BATCHES_SORTED_TOGETHER = 100
_OPTIMISERS = {"adamw": torch.optim.AdamW, "adam": torch.optim.Adam, "sgd": torch.optim.SGD}


class Task(Protocol[Example]):
    """A network and its data. Parameters named `encoder.*` train at the encoder's rate."""

    @property
    def network(self) -> nn.Module: ...

    def examples(self, rng: random.Random) -> list[Example]:
        """One epoch's examples. Every epoch has as many."""

    def length(self, example: Example) -> int: ...

    def loss(self, batch: Sequence[Example], device: torch.device) -> Tensor:
        """A mean over the batch."""


def fit(
    task: Task[Example],
    stage: Schedule,
    *,
    name: str,
    seed: int,
    checkpoint: Path,
    report: Report,
    valid: Sequence[Example] = (),
) -> None:
    """Train `task.network`, going on from `checkpoint` if it exists. The finished weights stay there.

    With `stage.patience`, they are those of the epoch with the lowest loss on `valid`.
    """
    device = best_device()
    network = task.network.to(device).train()
    trained = [(key.startswith("encoder."), p) for key, p in network.named_parameters() if p.requires_grad]
    groups = [[p for in_encoder, p in trained if in_encoder == wanted] for wanted in (True, False)]
    optimizer = _OPTIMISERS[stage.optimiser]([{"params": group} for group in groups], fused=True)
    state: dict[str, Any] = {"step": 0, "losses": [], "finished": False}
    if checkpoint.exists():
        state |= torch.load(checkpoint, map_location="cpu", weights_only=True)
        network.load_state_dict(state["network"])
        if not state["finished"]:
            optimizer.load_state_dict(state["optimizer"])

    if not (per_epoch := len(_steps(task, stage, seed, epoch=0))):
        raise InputError(f"{name} has no example to train on")
    if stage.needs_validation and not valid:
        raise InputError(f"{name} has no validation example, which patience and the plateau decay need")
    total = per_epoch * stage.epochs
    saved_at = time.monotonic()
    mean_loss = None
    report(Progress(name, state["step"], total))
    while not state["finished"] and state["step"] < total:
        epoch, done = divmod(state["step"], per_epoch)
        for parameter in groups[0]:
            parameter.requires_grad_(epoch >= stage.frozen_epochs)
        for batches in _steps(task, stage, seed, epoch)[done:]:
            # Seeded here, dropout is the same after a resume.
            torch.manual_seed((seed * 1_000_003 + state["step"]) * processes.count() + processes.rank())
            for group, rate in zip(
                optimizer.param_groups, rates(stage, state["step"], per_epoch, state["losses"]), strict=True
            ):
                group["lr"] = rate
            optimizer.zero_grad()
            if not math.isfinite(loss := _loss(task, batches, device, stage.bfloat16)):
                raise ModelError(f"the loss of {name} is no longer a number: lower its learning rates")
            learning = [p for _, p in trained if p.requires_grad]
            processes.sum_gradients(learning)
            nn.utils.clip_grad_norm_(learning, stage.clip)
            optimizer.step()
            state["step"] += 1
            if valid and state["step"] % per_epoch == 0:
                _validate(task, stage, valid, state, device)
            state["finished"] = state["step"] == total or should_stop(stage, state["losses"])
            if state["finished"] or time.monotonic() - saved_at >= CHECKPOINT_SECONDS:
                _save(network, optimizer, state, checkpoint)
                saved_at = time.monotonic()
            mean_loss = loss if mean_loss is None else 0.98 * mean_loss + 0.02 * loss
            note = f"loss {mean_loss:.3f}" + "".join(f", validation {last:.3f}" for last in state["losses"][-1:])
            report(Progress(name, state["step"], state["step"] if state["finished"] else total, note))
    network.cpu().eval()
    processes.wait_for_all()


def is_finished(checkpoint: Path) -> bool:
    return checkpoint.exists() and torch.load(checkpoint, "cpu", weights_only=True, mmap=True).get("finished", False)


def load_weights(network: nn.Module, checkpoint: Path) -> None:
    network.load_state_dict(torch.load(checkpoint, map_location="cpu", weights_only=True)["network"])
    network.eval()


def _loss(task: Task[Example], batches: Sequence[Sequence[Example]], device: torch.device, bfloat16: bool) -> float:
    """The mean over all the batches, which the processes share. In training, the gradients add up too."""
    examples = sum(map(len, batches))
    total = torch.zeros((), device=device)
    for batch in batches:
        if own := batch[processes.rank() :: processes.count()]:
            with processes.precision(device, bfloat16):
                loss = task.loss(own, device) * (len(own) / examples)
            if torch.is_grad_enabled():
                loss.backward()
            total += loss.detach()
    return float(processes.summed(total))


def _validate(
    task: Task[Example], stage: Schedule, valid: Sequence[Example], state: dict[str, Any], device: torch.device
) -> None:
    task.network.eval()
    with torch.no_grad():
        loss = _loss(task, _cut(sorted(valid, key=task.length), stage.batch_size), device, stage.bfloat16)
    task.network.train()
    if stage.patience is not None and loss < min(state["losses"], default=math.inf):
        state["best"] = {key: value.to("cpu", copy=True) for key, value in task.network.state_dict().items()}
    state["losses"].append(loss)


def _save(network: nn.Module, optimizer: torch.optim.Optimizer, state: dict[str, Any], checkpoint: Path) -> None:
    if state["finished"] and "best" in state:
        network.load_state_dict(state.pop("best"))
    if not processes.rank():
        moments = {} if state["finished"] else optimizer.state_dict()
        with atomic_output(checkpoint) as stream:
            torch.save(state | {"network": network.state_dict(), "optimizer": moments}, stream)


def _steps(task: Task[Example], stage: Schedule, seed: int, epoch: int) -> list[list[list[Example]]]:
    """The batches of each step. Each has examples of like length, so that little time goes on padding."""
    rng = random.Random(f"{seed}/{epoch}")
    examples = task.examples(rng)
    rng.shuffle(examples)
    pools = _cut(examples, stage.batch_size * _BATCHES_SORTED_TOGETHER)
    batches = [batch for pool in pools for batch in _cut(sorted(pool, key=task.length), stage.batch_size)]
    rng.shuffle(batches)
    return _cut(batches, stage.accumulation)


def _cut(items: list[Example], size: int) -> list[list[Example]]:
    return [items[start : start + size] for start in range(0, len(items), size)]
