import json
import os
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
import torch
from support import data_path

from plainer import Simplifier
from plainer.engines.tst.engine import TstEngine
from plainer.engines.tst.members import Ensemble
from plainer.model.folder import ModelFolder
from plainer.progress import ignore
from plainer.training import run
from plainer.training.recipe import read_recipe_as
from plainer.training.tst.recipe import TstRecipe
from plainer.training.tst.stages import TstStages

RECIPE = """
engine = "tst"
[model]
encoder = '{folder}/encoder'
max_tokens = 12
[corpora]
pairs = {{ file = '{folder}/pairs.tsv' }}
mistakes = {{ of = ["pairs"], sample = 64, mistakes = 0.2 }}
distilled = {{ of = ["pairs"], sample = 40, teachers = ["base", "base", "base"] }}
[schedule]
encoder_rate = 5e-3
head_rate = 1e-2
unchanged = 1.0
[stages]
grammar = {{ train = ["mistakes"] }}
final = {{ start_from = "base", train = ["pairs", "distilled"], encoder_rate = 1e-4, head_rate = 1e-4 }}
base = {{ start_from = "grammar", train = ["pairs"], epochs = 6 }}
"""
ABLATION = """
[tune.own]
valid_set = "pwkp-valid"
trials = 4
[ablation]
averaged = ["pwkp-test"]
others = []
rows = [{ name = "TST", stage = "base" }, { name = "+ Tweaks", stage = "final", tuned = true }]
"""
TEXT = "We commence the work soon. They raise the question here. They raise the flag here."
PLAIN = "We start the work soon. They ask the question here. They raise the flag here."


@pytest.fixture(scope="module")
def home(recipe, tmp_path_factory):
    """Holds a recipe, the model that it trains, and its checkpoints."""
    folder = tmp_path_factory.mktemp("tst")
    (folder / "tst.toml").write_text(RECIPE.format(folder=recipe.parent))
    run.train(folder / "tst.toml", folder / "model", checkpoints=folder / "checkpoints")
    return folder


def test_a_recipe_trains_a_model_that_runs_without_pytorch(home):
    code = """if True:
        import sys, plainer
        print(plainer.Simplifier(model=sys.argv[1]).simplify(sys.argv[2]).text, "torch" in sys.modules)"""
    printed = subprocess.run([sys.executable, "-c", code, home / "model", TEXT], capture_output=True, text=True).stdout
    assert printed == f"{PLAIN} False\n"
    assert list(ModelFolder.open(home / "model").levels) == ["light", "standard", "bold", "untuned"]


def test_a_long_sentence_is_read_to_its_end(home):
    reading = TstEngine(Ensemble.read(ModelFolder.open(home / "model"))).read(("we", "commence", "the", "work") * 10)
    assert [str(tag) for tag in reading.others[2::4]] == ["$REPLACE_start"] * 10


def test_guards_and_kept_terms_hold(home):
    assert Simplifier(model=home / "model", keep=["commence"]).simplify(TEXT).text == PLAIN.replace("start", "commence")


def test_tuning_saves_the_four_inference_settings(home, plainer, toy_test_sets):
    tuned = plainer(
        "tune", "--model", home / "model", "-o", "out", "--valid-set", "pwkp-valid", "--name", "own", "--trials", 12
    )
    assert "SARI 100.00" in tuned.out
    options = ModelFolder.open("out").level("own").options
    assert set(options) == {"keep_bias", "delete_bias", "min_edit_probability", "iterations"}


def test_the_ablation_prints_mean_and_spread_and_resumes_from_its_scores(home, plainer, toy_test_sets, tmp_path):
    (tmp_path / "ablation.toml").write_text((home / "tst.toml").read_text() + ABLATION)
    first = plainer("reproduce", "ablation.toml", "--out", home, "--scores", "scores.json")
    assert "| TST      | 100.00 |" in first.out
    assert (home / "seed-0/final-tuned.pwkp-test.txt").read_text() == data_path(
        "test-sets/pwkp/pwkp.test.simp"
    ).read_text()

    # Saved scores are enough: no checkpoint is needed, or made.
    scores = json.loads((tmp_path / "scores.json").read_text())
    scores["TST, seed 0"]["scores"]["pwkp-test"]["sari"] = 90
    (tmp_path / "scores.json").write_text(json.dumps(scores))
    again = plainer("reproduce", "ablation.toml", "--out", "new", "--scores", "scores.json")
    assert "| TST      |  90.00 |" in again.out
    assert not (tmp_path / "new").exists()

    (tmp_path / "ablation.toml").write_text(
        (tmp_path / "ablation.toml").read_text().replace('"final", tuned = true', '"base"')
    )
    both = plainer("reproduce", "ablation.toml", "--out", home, "--scores", "scores.json", "--seed", 0, "--seed", 1)
    assert "| TST      |  95.00 ± 7.07 |" in both.out


def test_an_ensemble_takes_the_weighted_mean(home):
    one = Ensemble.read(ModelFolder.open(home / "model"))
    # Another layout makes the same weights read the sentence differently.
    other = one._replace(members=[m._replace(layout=replace(m.layout, start=[1, 1, 1])) for m in one.members])
    both = Ensemble.of([("one", one), ("other", other)], [3, 1])
    first, second, mean = (
        TstEngine(e).read(("we", "raise", "the", "flag")).probabilities[:, :2] for e in (one, other, both)
    )
    assert not np.allclose(first, second, atol=1e-3)
    assert mean == pytest.approx(0.75 * first + 0.25 * second, abs=1e-5)


def test_an_ensemble_is_a_model_and_its_members_need_the_same_tags(home, plainer, tmp_path):
    model = home / "model"
    assert plainer("ensemble", model, model, "-o", "both", "--weight", 2, "--weight", 1).status == 0
    assert Simplifier(model="both").simplify(TEXT).text == PLAIN
    assert plainer("ensemble", model, model, "-o", "x", "--weight", 2).failed_with("2 models but 1 weights")

    files = Ensemble.read(ModelFolder.open(model)).files()
    files["labels.txt"] = files["labels.txt"].replace(b"_start", b"_begin")
    ModelFolder.create(tmp_path / "other", "tst", files).save()
    assert plainer("ensemble", model, "other", "-o", "x").failed_with("different tags")
    text = (home / "tst.toml").read_text().replace('"base", "base", "base"]', '"grammar"], teacher_models = ["other"]')
    (tmp_path / "bad.toml").write_text(text.replace('["pairs"], epochs', '["distilled"], epochs'))
    assert plainer("train", "bad.toml", "-o", "x").failed_with("the stage grammar and other have different tags")
    assert not (tmp_path / "x.checkpoints").exists()


def test_distillation_gives_each_source_the_teachers_output(home, plainer, tmp_path):
    (tmp_path / "in.tsv").write_text("We commence the work soon.\tAnything.\n")
    teachers = ["--teacher", home / "model"] * 3
    assert plainer("augment", "distil", "in.tsv", "-o", "out.tsv", *teachers).status == 0
    assert (tmp_path / "out.tsv").read_text() == "We commence the work soon.\tWe start the work soon .\n"
    assert sorted(path.name for path in tmp_path.iterdir()) == ["in.tsv", "out.tsv"]
    assert plainer("augment", "distil", "in.tsv", "-o", "in.tsv", *teachers).failed_with("is an input")


def test_two_processes_train_the_same_weights_as_one(home, tmp_path):
    text = (home / "tst.toml").read_text().split("[stages]")[0]
    (tmp_path / "two.toml").write_text(
        f'{text}[stages]\nonly = {{ train = ["pairs"], optimiser = "sgd", batch_size = 11 }}'
    )
    launch = [sys.executable, "-m", "torch.distributed.run", "--nproc-per-node", "2"]
    meeting = ["--rdzv-backend", "c10d", "--rdzv-endpoint", "127.0.0.1:0", "--local-addr", "127.0.0.1"]
    command = [*launch, *meeting, "-m", "plainer", "train", "two.toml", "--out", "model"]
    done = subprocess.run(
        command,
        cwd=tmp_path,
        capture_output=True,
        text=True,
        env=os.environ | {"GLOO_SOCKET_IFNAME": "lo"} if sys.platform == "linux" else None,
    )
    assert done.returncode == 0, done.stderr
    assert done.stderr.count("Wrote model") == 1

    alone = TstStages(read_recipe_as(TstRecipe, tmp_path / "two.toml"), tmp_path / "alone", ignore)
    alone.train("only")
    checkpoints = alone.checkpoint("only"), tmp_path / "model.checkpoints" / alone.checkpoint("only").name
    one, two = (torch.load(path, weights_only=True)["network"] for path in checkpoints)
    assert all(torch.allclose(one[name], two[name], atol=1e-6) for name in one)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("unchanged", "unchnaged", "schedule.unchnaged: unknown key"),
        ('"tst"', '"gpt"', "engine: expected 'phrase' or 'tst' or 'nts'"),
        ('train = ["mistakes"]', 'train = ["errors"]', "there is no [corpora.errors]"),
        ('train = ["mistakes"]', 'train = ["distilled"]', "depend on each other"),
        ("epochs = 6", "patience = 3", "need validation data"),
        ("pairs.tsv'", "pairs.tsv', target = 'bad.toml'", "has 320 lines, but"),
        ("mistakes = 0.2", "languages = ['de'], translator = './no-{source}'", "cannot load the translator ./no-en"),
    ],
)
def test_a_bad_recipe_fails_before_training(home, plainer, tmp_path, old, new, message):
    (tmp_path / "bad.toml").write_text((home / "tst.toml").read_text().replace(old, new))
    assert plainer("train", "bad.toml", "--out", "model").failed_with(message)
    assert [path.name for path in tmp_path.iterdir()] == ["bad.toml"]
