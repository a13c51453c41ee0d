"""Learning rates and early stopping. Both follow from the step and the validation losses, so a resume is exact."""

from collections.abc import Sequence

from plainer.training.recipe import Schedule


def rates(schedule: Schedule, step: int, per_epoch: int, losses: Sequence[float]) -> tuple[float, float]:
    """For the encoder and for the other parameters, once `step` steps are done."""
    epoch = step // per_epoch
    if epoch < schedule.frozen_epochs:
        return 0.0, schedule.frozen_rate
    frozen_steps = schedule.frozen_epochs * per_epoch
    step, total = step - frozen_steps, schedule.epochs * per_epoch - frozen_steps
    warm_up = max(1, round(schedule.warm_up * total))
    if schedule.decay == "linear":
        share = (total - step) / max(1, total - warm_up)
    elif schedule.decay == "plateau":
        share = schedule.decay_factor ** _plateaus(losses, schedule.decay_patience)
    else:
        share = schedule.decay_factor ** max(0, epoch + 2 - schedule.decay_from)
    share = min((step + 1) / warm_up, share)
    return schedule.encoder_rate * share, schedule.head_rate * share


def should_stop(schedule: Schedule, losses: Sequence[float]) -> bool:
    """Whether the last `patience` epochs all failed to beat the best one. Frozen epochs never count as failures."""
    if schedule.patience is None or not losses:
        return False
    return len(losses) - max(losses.index(min(losses)) + 1, schedule.frozen_epochs) >= schedule.patience


def _plateaus(losses: Sequence[float], patience: int) -> int:
    """How often the loss has gone `patience` epochs without a new low."""
    best, waited, plateaus = float("inf"), 0, 0
    for loss in losses:
        best, waited = (loss, 0) if loss < best else (best, waited + 1)
        if waited == patience:
            plateaus, waited = plateaus + 1, 0
    return plateaus
