import json
import random

import pytest
import torch

from plainer import Simplifier
from plainer.engines.nts.engine import NtsEngine
from plainer.engines.nts.vocabulary import Words
from plainer.model.folder import ModelFolder
from plainer.training import run
from plainer.training.nts.export import model_files
from plainer.training.nts.network import Example, NtsTask, Seq2Seq
from plainer.training.nts.recipe import Model

RECIPE = """
engine = "nts"
[model]
hidden = 32
embedding = 16
dropout = 0.0
vocabulary_size = 12
copy_words = true
tied_embeddings = true
beam = 4
max_tokens = 12
[schedule]
epochs = 8
optimiser = "adam"
encoder_rate = 2e-2
head_rate = 2e-2
[corpora.toy]
file = '{folder}/pairs.tsv'
"""


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    """Holds a model whose vocabulary has no room for the names in its pairs."""
    folder, rng = tmp_path_factory.mktemp("nts"), random.Random(0)
    lines = []
    for number in range(400):
        (old, new), thing = rng.choice([("commence", "start"), ("purchase", "buy")]), rng.choice(["work", "food"])
        lines.append(f"We {old} the {thing} for Name{number}.\tWe {new} the {thing} for Name{number}.\n")
    (folder / "pairs.tsv").write_text("".join(lines))
    (folder / "nts.toml").write_text(RECIPE.format(folder=folder))
    run.train(folder / "nts.toml", folder / "model", checkpoints=folder / "checkpoints")
    return folder


def test_the_network_learns_a_toy_task_and_copies_an_unknown_name(home):
    result = Simplifier(model=home / "model", level="light").simplify("We purchase the food for Zoë.")
    assert result.text == "We buy the food for Zoë."
    assert [(edit.old, edit.new, edit.confidence) for edit in result.edits] == [("purchase", "buy", None)]


def test_a_sentence_longer_than_the_model_knows_is_left_whole(home):
    text = "We purchase the food and the work and the food and the work for Zoë."
    assert Simplifier(model=home / "model", guards=False).simplify(text).text == text


def test_all_four_hypotheses_are_printed_and_tuning_picks_among_them(home, plainer, tmp_path):
    (tmp_path / "source").write_text(source := "We commence the work for Ann.\n")
    rows = [
        line.split("\t")
        for line in plainer("hypotheses", "--model", home / "model", stdin=f"\n{source}").out.splitlines()
    ]
    assert [row[:2] for row in rows] == [["2", str(rank)] for rank in range(1, 5)]
    assert rows[0][3] == "We start the work for Ann."
    assert len({row[3] for row in rows}) == 4
    assert json.loads(plainer("hypotheses", "source", "--model", home / "model", "--json").out)["hypotheses"][0] == {
        "text": rows[0][3],
        "score": float(rows[0][2]),
    }

    (tmp_path / "reference").write_text(rows[1][3])
    sets = "--source", "source", "--reference", "reference"
    assert plainer("tune", "--model", home / "model", "-o", "tuned", "--name", "best", "--no-guards", *sets).status == 0
    assert ModelFolder.open("tuned").level("best").options == {"hypothesis": 2}


def test_the_papers_network_decodes_as_it_was_trained(tmp_path):
    """With no copying and no tying, an unknown word is taken from the source by attention."""
    torch.manual_seed(0)
    words = Words.build([("a", "b")], 2)
    network = Seq2Seq(Model(hidden=8, embedding=6), len(words)).eval()
    for parameter in network.parameters():
        torch.nn.init.normal_(parameter)
    network.output.bias.data[1] += 3  # so that unknown words are written
    folder = ModelFolder.create(tmp_path, "nts", model_files(network, words, [("a", "b")], int8=False))
    settings = {"layers": 2, "hidden": 8, "beam": 12, "max_tokens": 80}
    source = ("Ann", "Bob", "Cy")
    found = NtsEngine(ModelFolder(folder.path, "nts", folder.checksums, settings)).hypotheses(source)
    assert {token for hypothesis in found for token in hypothesis.tokens} - {"a", "b"} <= set(source)
    assert any(token in source for hypothesis in found for token in hypothesis.tokens)

    task, examples = NtsTask(network, [], words), [Example(source, hypothesis.tokens) for hypothesis in found]
    losses = [task.loss([example], "cpu").item() for example in examples]
    assert [-hypothesis.score for hypothesis in found] == pytest.approx(losses, abs=1e-3)
    longer = Example(("a",) * 9, ("b",) * 12)  # padding must change nothing
    expected = (losses[0] + task.loss([longer], "cpu").item()) / 2
    assert task.loss([examples[0], longer], "cpu").item() == pytest.approx(expected, rel=1e-4)


def test_the_study_prints_its_three_tables(home, plainer, toy_test_sets, tmp_path):
    (tmp_path / "news").mkdir()
    for number in range(10):
        for level, verb in (("before", "purchase"), ("after", "buy")):
            (tmp_path / f"news/{number}-{level}.txt").write_text(f"We {verb} the food for Town{number}.")
    corpora = 'valid_set = "pwkp-valid"\ntest_set = "pwkp-test"\n[corpora.news]\ndocuments = "news"\nepochs = 1\n'
    (tmp_path / "study.toml").write_text((home / "nts.toml").read_text() + corpora)
    printed = plainer("reproduce", "study.toml", "--out", home, "--scores", "scores.json").out
    rows = [[cell.strip() for cell in line.split("|")[1:-1]] for line in printed.splitlines()]
    assert [line[:7] for line in printed.splitlines() if line.startswith("Table")] == ["Table 1", "Table 4", "Table 7"]
    assert ["news", "toy", "1 (chosen)", "100.00"] in [row[:4] for row in rows]
    assert ["news", "default model"] in [row[:2] for row in rows]
    assert ["toy", "news", "0", "0", "0"] in rows
    assert plainer("reproduce", "study.toml", "--out", "new", "--scores", "scores.json").out == printed
    assert not (tmp_path / "new/checkpoints").exists()
