import pytest
import torch

from plainer import ModelError
from plainer.training import loop
from plainer.training.rates import rates, should_stop
from plainer.training.recipe import Schedule


class Line:
    """Learns y = 2x through an encoder and a head."""

    def __init__(self):
        torch.manual_seed(0)
        self.network = torch.nn.ModuleDict({"encoder": torch.nn.Linear(1, 3), "head": torch.nn.Linear(3, 1)})

    def examples(self, rng):
        return [(x / 8, x / 4) for x in range(16)]

    def length(self, example):
        return 1

    def loss(self, batch, device):
        x, y = torch.tensor(batch).T[:, :, None]
        return ((self.network["head"](self.network["encoder"](x)) - y) ** 2).mean()


def fitted(path, report=lambda progress: None, valid=(), **schedule):
    task = Line()
    settings = Schedule(**{"encoder_rate": 0.02, "head_rate": 0.02, "batch_size": 4, **schedule})
    loop.fit(task, settings, name="line", seed=1, checkpoint=path, report=report, valid=valid)
    return {name: weights.flatten().tolist() for name, weights in task.network.state_dict().items()}


def test_frozen_epochs_train_only_the_head(tmp_path):
    start = Line().network.state_dict()
    frozen, thawed = (fitted(tmp_path / str(epochs), epochs=epochs, frozen_epochs=2) for epochs in (2, 3))
    assert frozen["encoder.weight"] == start["encoder.weight"].flatten().tolist() != thawed["encoder.weight"]
    assert frozen["head.weight"] != start["head.weight"].flatten().tolist()


def test_accumulated_batches_act_as_one(tmp_path):
    whole = fitted(tmp_path / "a", epochs=3, batch_size=16, optimiser="sgd")
    parts = fitted(tmp_path / "b", epochs=3, batch_size=6, accumulation=3, optimiser="sgd")
    assert all(parts[name] == pytest.approx(whole[name], abs=1e-6) for name in whole)


def test_early_stopping_keeps_the_best_epoch_even_across_a_kill(tmp_path, monkeypatch):
    monkeypatch.setattr(loop, "CHECKPOINT_SECONDS", 0)
    schedule = {"valid": [(1.0, -2.0)], "decay": "plateau", "warm_up": 0}  # it gets worse with every epoch
    steps = []

    def kill(progress):
        if progress.done == 6:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        fitted(tmp_path / "a", kill, epochs=50, patience=2, **schedule)
    stopped = fitted(tmp_path / "a", lambda progress: steps.append(progress.done), epochs=50, patience=2, **schedule)
    assert steps == list(range(6, 13))
    assert stopped == fitted(tmp_path / "b", epochs=1, **schedule)


def test_a_run_that_diverges_says_so(tmp_path):
    with pytest.raises(ModelError, match="lower its learning rates"):
        fitted(tmp_path / "a", epochs=9, optimiser="sgd", encoder_rate=1e20, head_rate=1e20)


def test_the_tst_papers_schedule():
    schedule = Schedule(epochs=50, warm_up=0, frozen_epochs=2, decay="plateau", decay_patience=2, patience=3)
    assert rates(schedule, 19, 10, [5]) == (0, schedule.frozen_rate)
    assert rates(schedule, 30, 10, [5, 4, 4.5]) == (schedule.encoder_rate, schedule.head_rate)
    assert rates(schedule, 40, 10, [5, 4, 4.5, 4.2])[1] == pytest.approx(schedule.head_rate / 10)
    assert [should_stop(schedule, [1, 2, 2, 2, 2][:epochs]) for epochs in (4, 5)] == [False, True]


def test_the_nts_papers_schedule():
    schedule = Schedule(epochs=14, head_rate=1, warm_up=0, decay="epochs", decay_from=7, decay_factor=0.7)
    assert [rates(schedule, 10 * epoch, 10, [])[1] for epoch in range(8)] == pytest.approx([1] * 6 + [0.7, 0.49])
