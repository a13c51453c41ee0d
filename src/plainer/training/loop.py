"""The training loop: AdamW with warm-up and linear decay, and checkpoints that resume exactly."""

import random
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Protocol, TypeVar

import torch
from torch import Tensor, nn

from plainer.files import atomic_output
from plainer.progress import Progress, Report
from plainer.training.recipe import Stage

Example = TypeVar("Example")

CHECKPOINT_SECONDS = 60.0
_BATCHES_SORTED_TOGETHER = 100


class Task(Protocol[Example]):
    """A network and its data. Parameters named `encoder.*` train at the encoder's rate."""

    @property
    def network(self) -> nn.Module: ...

    def examples(self, rng: random.Random) -> list[Example]:
        """One epoch's examples. Every epoch has as many."""

    def length(self, example: Example) -> int: ...

    def loss(self, batch: Sequence[Example], device: torch.device) -> Tensor: ...


def best_device() -> torch.device:
    return torch.device("cuda" if torch.cuda.is_available() else "cpu")


def fit(task: Task[Example], stage: Stage, *, name: str, seed: int, checkpoint: Path, report: Report) -> None:
    """Train `task.network`, going on from `checkpoint` if it exists. The finished weights stay there."""
    device = best_device()
    network = task.network.to(device).train()
    trained = [(key.startswith("encoder."), p) for key, p in network.named_parameters() if p.requires_grad]
    rates = (stage.encoder_rate, stage.head_rate)
    optimizer = torch.optim.AdamW(
        [{"params": [p for in_encoder, p in trained if in_encoder == wanted]} for wanted in (True, False)],
        fused=True,
    )
    step = 0
    if checkpoint.exists():
        state = torch.load(checkpoint, map_location="cpu", weights_only=True)
        network.load_state_dict(state["network"])
        optimizer.load_state_dict(state["optimizer"])
        step = state["step"]

    per_epoch = len(_batches(task, stage, seed, epoch=0))
    total = per_epoch * stage.epochs
    warm_up = max(1, round(stage.warm_up * total))
    saved_at = time.monotonic()
    mean_loss = None
    report(Progress(name, step, total))
    for epoch in range(step // per_epoch, stage.epochs):
        for batch in _batches(task, stage, seed, epoch)[step % per_epoch :]:
            torch.manual_seed(seed * 1_000_003 + step)  # so dropout is the same after a resume
            for group, rate in zip(optimizer.param_groups, rates, strict=True):
                group["lr"] = rate * min((step + 1) / warm_up, (total - step) / max(1, total - warm_up))
            loss = task.loss(batch, device)
            optimizer.zero_grad()
            loss.backward()
            nn.utils.clip_grad_norm_([p for _, p in trained], 1.0)
            optimizer.step()
            step += 1
            if step == total or time.monotonic() - saved_at >= CHECKPOINT_SECONDS:
                state = {"network": network.state_dict(), "optimizer": optimizer.state_dict(), "step": step}
                with atomic_output(checkpoint) as stream:
                    torch.save(state, stream)
                saved_at = time.monotonic()
            mean_loss = loss.item() if mean_loss is None else 0.98 * mean_loss + 0.02 * loss.item()
            report(Progress(name, step, total, f"loss {mean_loss:.3f}"))
    network.cpu().eval()


def load_weights(network: nn.Module, checkpoint: Path) -> None:
    network.load_state_dict(torch.load(checkpoint, map_location="cpu", weights_only=True)["network"])
    network.eval()


def _batches(task: Task[Example], stage: Stage, seed: int, epoch: int) -> list[list[Example]]:
    """Batches of like length, in random order, so that little time goes on padding."""
    rng = random.Random(f"{seed}/{epoch}")
    examples = task.examples(rng)
    rng.shuffle(examples)
    size = stage.batch_size
    batches: list[list[Example]] = []
    for start in range(0, len(examples), size * _BATCHES_SORTED_TOGETHER):
        pool = sorted(examples[start : start + size * _BATCHES_SORTED_TOGETHER], key=task.length)
        batches += [pool[i : i + size] for i in range(0, len(pool), size)]
    rng.shuffle(batches)
    return batches
