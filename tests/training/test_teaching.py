"""Lessons, a teacher, alternatives and moves, in the toy language."""

import json
from dataclasses import replace

import numpy as np
import torch

from plainer import Simplifier
from plainer.corpora.labelled import read_labelled
from plainer.engines.phrase.passives import read_verbs
from plainer.engines.phrase.proposals import FIRST_EVIDENCE
from plainer.engines.phrase.structures import best_rewrite, find_sites
from plainer.engines.phrase.tagger_input import TaggerEncoder
from plainer.engines.phrase.verifier_input import encode_for_verifier, encode_with_alternatives
from plainer.levels import Level
from plainer.model.folder import ModelFolder
from plainer.progress import ignore
from plainer.text.changes import Change
from plainer.text.words import Sentence
from plainer.training.encoder import load_encoder, load_pieces
from plainer.training.export import export_int8, outputs_of
from plainer.training.loop import fit
from plainer.training.phrase.build import VARYING, tagger_samples
from plainer.training.phrase.stages import Stages
from plainer.training.phrase.table import build_table
from plainer.training.phrase.tagger import Tagger, TaggerTask
from plainer.training.phrase.word_lists import verb_table
from plainer.training.recipe import read_recipe

TWO_EDITS = Sentence.of("We commence and purchase the food.")


def test_a_verifier_learns_from_its_teacher_what_its_own_labels_lack(recipe, plainer, tmp_path):
    """Only the teacher's lesson has the verdicts on "raise", and the tagger is told that it is always "ask"."""
    rows = [json.loads(line) for line in (recipe.parent / "train.jsonl").read_text().splitlines()]
    own = [row | {"edits": row["judged"], "judged": row["judged"] * ("raise" not in row["source"])} for row in rows]
    own = [row | {"edits": [edit | {"verdict": "good"} for edit in row["edits"]]} for row in own]
    (tmp_path / "train.jsonl").write_text("".join(json.dumps(row) + "\n" for row in own))
    (tmp_path / "dev.jsonl").write_bytes((recipe.parent / "dev.jsonl").read_bytes())
    (tmp_path / "taught.toml").write_text(
        f"""{recipe.read_text()}
[teacher]
encoder = '{recipe.parent / "encoder"}'
encoder_rate = 1e-6
head_rate = 1e-6
[[teacher.lessons]]
train = ['{recipe.parent / "train.jsonl"}']
epochs = 6
encoder_rate = 3e-3
"""
    )
    assert plainer("train", "taught.toml", "--out", "model").status == 0
    text = "They raise the question here. They raise the flag here."
    assert Simplifier(model="model").simplify(text).text == "They ask the question here. They raise the flag here."


def test_an_alternative_is_judged_on_its_own_and_sways_no_other_verdict(recipe, tmp_path):
    stages = Stages(read_recipe(recipe), tmp_path)
    verifier, pieces = stages.network("verifier"), load_pieces(stages.settings("verifier"))
    sentence, other = Sentence.of("They raise the flag today."), Change(4, 5, ("soon",))

    def logits(new, *alternatives):
        changes = [Change(1, 2, (new,), alternatives=tuple((word,) for word in alternatives)), other]
        return outputs_of(verifier, [encode_with_alternatives(sentence, changes, pieces)])[0][0]

    assert np.allclose(logits("ask"), logits("ask", "buy", "start")[:2], atol=1e-5)
    assert np.allclose(logits("ask", "buy")[2], logits("ask", "start", "buy")[3], atol=1e-5)
    assert not np.allclose(*logits("ask", "start", "buy")[2:], atol=1e-3)


def test_the_tagger_learns_where_words_move(recipe, tmp_path):
    sources = {"agent": "Today the food is raised by tenants here.", "time": "Today the food is raised by today."}
    edits = [{"start": 10, "end": 14, "new": "work"}]
    records = [
        {"id": f"{name}{n}", "source": text, "edits": edits} for name, text in sources.items() for n in range(32)
    ]
    move = {"at": 25, "start": 6, "end": 35, "plural": True}
    moves = [{"id": record["id"], "moves": [move] * ("agent" in record["id"])} for record in records]
    for name, lines in (("rows", records), ("moves", moves)):
        (tmp_path / name).write_text("".join(json.dumps(line) + "\n" for line in lines))
    rows = read_labelled([tmp_path / "rows"], [tmp_path / "moves"])
    stage = read_recipe(recipe).tagger.model_copy(update={"epochs": 20})
    torch.manual_seed(0)
    tagger, table, pieces = Tagger(load_encoder(stage), points=True), build_table(rows, ()), load_pieces(stage)
    fit(TaggerTask(tagger, rows, table, pieces), stage, name="", seed=0, checkpoint=tmp_path / "saved", report=ignore)

    def rewritten(text):
        sentence = Sentence.of(text)
        (outputs,) = outputs_of(tagger, [TaggerEncoder(table, pieces).encode(sentence).arrays])
        return best_rewrite(*find_sites(sentence, read_verbs(verb_table())), *outputs[2:])

    move, chance = rewritten(sources["agent"])
    assert move.new == ("tenants", "raise", "the", "food")
    assert chance > 0.5 > rewritten(sources["time"])[1]


def test_a_model_of_format_version_1_still_works(recipe, tmp_path):
    """Its tagger has no pointers, its verifier three inputs, and it has no word lists."""
    stages = Stages(read_recipe(recipe), tmp_path)
    pieces = load_pieces(stages.settings("tagger"))
    samples = {
        "tagger": tagger_samples(stages.rows, stages.table, pieces),
        "verifier": [
            encode_for_verifier(Sentence.of("We buy it."), [Change(n, n + 1, ("a",)) for n in (0, 2)], pieces)
        ],
    }
    samples["tagger"].append(tagger_samples([replace(stages.rows[0], sentence=TWO_EDITS)], stages.table, pieces)[0])
    networks = {"tagger": Tagger(load_encoder(stages.settings("tagger"))), "verifier": stages.network("verifier")}
    files = {"phrases.tsv": stages.table.text.encode()}
    for name, network in networks.items():
        files[f"{name}.onnx"] = export_int8(network, samples[name], VARYING, name)[0]
        files[f"{name}-tokenizer.json"] = pieces.tokenizer.to_str().encode()
    folder = ModelFolder.create(tmp_path / "model", "phrase", files)
    replace(folder, settings=dict.fromkeys(FIRST_EVIDENCE, 1.0), levels={"standard": Level({"swap": 0.0})}).save()
    manifest = folder.path / "manifest.json"
    manifest.write_text(json.dumps(json.loads(manifest.read_text()) | {"format_version": 1}))
    result = Simplifier(model=folder.path, explain=True).simplify("We commence the annual leave today.")
    assert [edit.kind for edit in result.edits] == ["swap", "explain"]


def test_an_unlabelled_sentence_adds_its_verdicts_and_is_hidden_from_the_tagger(recipe, tmp_path):
    wrong = {"start": 3, "end": 11, "new": "start", "verdict": "wrong"}
    (tmp_path / "more.jsonl").write_text(json.dumps({"id": "u", "source": "We commence.", "judged": [wrong]}))
    plain = Stages(read_recipe(recipe), tmp_path)
    data = plain.recipe.data.model_copy(update={"unlabelled": [tmp_path / "more.jsonl"]})
    more = Stages(plain.recipe.model_copy(update={"data": data}), tmp_path)
    before, after = plain.table["commence"], more.table["commence"]
    assert after.entries[0].refused == before.entries[0].refused + 1
    assert (after.occurrences, more.rows) == (before.occurrences, plain.rows)
    assert more.checkpoint("tagger") == plain.checkpoint("tagger")
    assert more.checkpoint("verifier") != plain.checkpoint("verifier")
