import numpy as np
import pytest
import torch

from plainer import ModelError, Simplifier
from plainer.model.folder import ModelFolder
from plainer.training import export, loop
from plainer.training.encoder import load_pieces
from plainer.training.phrase.stages import Stages
from plainer.training.phrase.tagger import TaggerTask
from plainer.training.recipe import read_recipe


def test_a_recipe_trains_a_model_that_reads_context_and_can_be_tuned(recipe, plainer, tmp_path):
    assert plainer("train", recipe, "--out", "model").status == 0
    text = "We commence the work soon. They raise the question here. They raise the flag here."
    expected = "We start the work soon. They ask the question here. They raise the flag here."
    assert Simplifier(model="model").simplify(text).text == expected
    assert "| `standard` |" in (tmp_path / "model/README.md").read_text()
    assert not any(b"site-packages" in path.read_bytes() for path in (tmp_path / "model").iterdir())

    (tmp_path / "source").write_text("We commence the work soon.\nStaff purchase the food today.\n")
    (tmp_path / "reference").write_text("We start the work soon.\nStaff buy the food today.\n")
    tune = (
        "tune",
        "--model",
        "model",
        "--source",
        "source",
        "--reference",
        "reference",
        "--name",
        "own",
        "--trials",
        10,
    )
    assert "SARI 100.00" in plainer(*tune).out
    assert list(ModelFolder.open("model").levels) == ["light", "standard", "bold", "own"]
    assert plainer(*tune).failed_with("already has a level 'own'")


def test_an_interrupted_run_resumes_to_the_same_weights(recipe, tmp_path, monkeypatch):
    monkeypatch.setattr(loop, "CHECKPOINT_SECONDS", 0)
    settings = read_recipe(recipe)
    settings = settings.model_copy(update={"tagger": settings.tagger.model_copy(update={"epochs": 2})})
    whole, broken = Stages(settings, tmp_path / "whole"), Stages(settings, tmp_path / "broken")

    def interrupt(progress):
        if progress.done == 27:
            raise KeyboardInterrupt

    whole.train("tagger", lambda progress: None)
    with pytest.raises(KeyboardInterrupt):
        broken.train("tagger", interrupt)
    steps = []
    broken.train("tagger", lambda progress: steps.append(progress.done))
    assert steps == list(range(27, 41))
    first, second = (torch.load(s.checkpoint("tagger"), weights_only=True)["network"] for s in (whole, broken))
    assert all(torch.equal(first[name], second[name]) for name in first)


def test_a_changed_recipe_does_not_resume_from_the_old_checkpoint(recipe, tmp_path):
    settings = read_recipe(recipe)
    changed = settings.model_copy(update={"tagger": settings.tagger.model_copy(update={"head_rate": 0.5})})
    before, after = Stages(settings, tmp_path), Stages(changed, tmp_path)
    assert before.checkpoint("tagger") != after.checkpoint("tagger")
    assert before.checkpoint("verifier") == after.checkpoint("verifier")


def test_a_sentence_is_not_offered_an_edit_that_only_it_taught(recipe, tmp_path):
    stages = Stages(read_recipe(recipe), tmp_path)
    commence = [row for row in stages.rows if "commence" in row.sentence.keys]
    for rows, offered in ((commence[:1], False), (commence[:2], True)):
        few = Stages(stages.recipe, tmp_path)
        few.rows = rows
        task = TaggerTask(None, rows, few.table, load_pieces(few.recipe.tagger))
        assert (task.encode(rows[0]) is not None) == offered


def test_export_fails_if_it_disagrees_with_pytorch():
    class Lopsided(torch.nn.Module):
        """One huge input that the layer ignores leaves no 8-bit steps for the others."""

        def __init__(self):
            super().__init__()
            self.layer = torch.nn.Linear(400, 400)
            self.layer.weight.data[:, 0] = 0

        def forward(self, rows):
            return self.layer(rows)

    torch.manual_seed(0)
    rows = np.random.default_rng(0).normal(size=(5, 400)).astype(np.float32)
    assert export.export_int8(Lopsided(), [{"rows": rows}], {"rows": {0: "rows"}}, "net")[1] < 0.05
    rows[:, 0] = 1e4
    with pytest.raises(ModelError, match="int8 net disagrees with PyTorch"):
        export.export_int8(Lopsided(), [{"rows": rows}], {"rows": {0: "rows"}}, "net")


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("dropout", "drop_out", "tagger.drop_out: unknown key"),
        ("epochs = 6", "epochs = 0", "tagger.epochs"),
        ("dev.jsonl", "gone.jsonl", "there is no file"),
        ("[levels]", "[levels", "not valid TOML"),
    ],
)
def test_a_bad_recipe_fails_before_training(recipe, plainer, tmp_path, old, new, message):
    bad = recipe.with_name("bad.toml")
    bad.write_text(recipe.read_text().replace(old, new))
    assert plainer("train", bad, "--out", "model").failed_with(message)
    assert list(tmp_path.iterdir()) == []


def test_a_folder_of_other_files_is_not_written_to(recipe, plainer, tmp_path):
    (tmp_path / "README.md").write_text("mine")
    assert plainer("train", recipe, "--out", ".").failed_with("not a model folder")
