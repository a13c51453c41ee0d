"""A toy language and a tiny encoder, so that training runs in seconds with no download."""

import json
import random

import pytest

pytest.importorskip("torch", reason="needs the train extra")

SUBJECTS = ["We", "They", "Staff", "Tenants"]
# "Raise" is "ask" before a question but never before a flag: only context can tell.
EVENTS = [
    ("commence", "start", "the work", "good"),
    ("purchase", "buy", "the food", "good"),
    ("raise", "ask", "the question", "good"),
    ("raise", "ask", "the flag", "wrong"),
]
ENDINGS = ["today", "soon", "here", "again", "later"]
RECIPE = """
engine = "phrase"
[data]
train = ["train.jsonl"]
dev = "dev.jsonl"
[tagger]
encoder = '{encoder}'
epochs = 6
encoder_rate = 3e-3
dropout = 0.1
[verifier]
encoder = '{encoder}'
epochs = 6
encoder_rate = 3e-3
[levels]
light = {{ kinds = ["swap"], max_wrong = 0.0 }}
standard = {{ kinds = ["swap", "split"], max_wrong = 0.0 }}
bold = {{ kinds = ["swap", "split", "drop"], max_wrong = 0.5 }}
"""


def toy_rows(count, rng):
    for number in range(count):
        subject, (old, new, thing, verdict) = rng.choice(SUBJECTS), rng.choice(EVENTS)
        edit = {"start": len(subject) + 1, "end": len(subject) + 1 + len(old), "old": old, "new": new}
        source = f"{subject} {old} {thing} {rng.choice(ENDINGS)}."
        yield {
            "id": number,
            "source": source,
            "edits": [edit] * (verdict == "good"),
            "judged": [edit | {"verdict": verdict}],
        }


def toy_pairs(count, rng):
    for row in toy_rows(count, rng):
        target = row["source"]
        for edit in row["edits"]:
            target = target.replace(edit["old"], edit["new"])
        yield row["source"], target


@pytest.fixture
def toy_test_sets(tmp_path, monkeypatch):
    """A data folder in which pwkp-valid and pwkp-test are in the toy language."""
    monkeypatch.setenv("PLAINER_DATA", str(tmp_path / "data"))
    (folder := tmp_path / "data/test-sets/pwkp").mkdir(parents=True)
    for seed, split in enumerate(("valid", "test")):
        for side, lines in zip(("orig", "simp"), zip(*toy_pairs(8, random.Random(seed)), strict=True), strict=True):
            (folder / f"pwkp.{split}.{side}").write_text("".join(f"{line}\n" for line in lines))


@pytest.fixture(scope="session")
def recipe(tmp_path_factory):
    import torch
    from transformers import BertConfig, BertModel, BertTokenizer

    folder = tmp_path_factory.mktemp("toy")
    rng = random.Random(0)
    for name, count in (("train", 320), ("dev", 40)):
        (folder / f"{name}.jsonl").write_text("".join(json.dumps(row) + "\n" for row in toy_rows(count, rng)))
    words = " ".join([*SUBJECTS, *ENDINGS, *(" ".join(event[:3]) for event in EVENTS)]).lower().split()
    vocabulary = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", ".", *sorted(set(words))]
    BertTokenizer(vocab={word: index for index, word in enumerate(vocabulary)}).save_pretrained(folder / "encoder")
    torch.manual_seed(0)
    shape = {"hidden_size": 32, "num_hidden_layers": 1, "num_attention_heads": 2, "intermediate_size": 64}
    BertModel(BertConfig(vocab_size=len(vocabulary), initializer_range=0.2, **shape)).save_pretrained(
        folder / "encoder"
    )
    (folder / "pairs.tsv").write_text("".join(f"{old}\t{new}\n" for old, new in toy_pairs(320, rng)))
    (folder / "toy.toml").write_text(RECIPE.format(encoder=folder / "encoder"))
    return folder / "toy.toml"
