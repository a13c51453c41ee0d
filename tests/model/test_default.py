"""The shipped model, as users get it."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from support import ROOT, data_path

from plainer import Simplifier, simplify
from plainer.corpora.labelled import read_labelled
from plainer.evaluation.edit_scores import as_changes, score_edits
from plainer.evaluation.faithfulness import find_faults
from plainer.evaluation.scoring import evaluate
from plainer.evaluation.test_sets import load_test_set

LETTERS = [json.loads(line) for line in (ROOT / "benchmarks/data/letters-valid.jsonl").read_text("utf-8").splitlines()]
HARD = [row["text"] for row in LETTERS if row["kind"] == "hard"]


def test_the_first_example():
    assert simplify("We will commence the work prior to June.").text == "We will start the work before June."


def test_reported_faults_stay_mended():
    for line in data_path("..", "cases", "standard.jsonl").read_text("utf-8").splitlines():
        case = json.loads(line)
        text = simplify(case["text"]).text
        assert all(part in text for part in case.get("keep", [])), case["why"]
        assert not any(part in text for part in case.get("gone", [])), case["why"]
        assert text.endswith(case.get("ends", "")), case["why"]
        assert text == case["text"] or not case.get("same"), case["why"]


def test_edits_do_not_depend_on_batch_order_or_threads():
    texts = HARD[:40]
    alone = [Simplifier(threads=1).simplify(text).edits for text in texts]
    shared = Simplifier(threads=4)
    assert any(alone)
    assert [result.edits for result in shared.simplify_many(texts[::-1])] == alone[::-1]
    with ThreadPoolExecutor(4) as pool:
        assert [result.edits for result in pool.map(shared.simplify, texts)] == alone


def test_a_sentence_of_many_windows_is_edited_from_end_to_end():
    clause = "they will purchase the tickets for the show at the door"
    result = simplify("On the day " + ", and then ".join([clause] * 40) + ".")
    assert "purchase" not in result.text


def test_the_verifier_copes_with_a_window_full_of_edits():
    assert Simplifier(level="asset").simplify("utilize (aside) approximately, " * 100).edits


def test_each_level_does_more_than_the_last():
    kinds = {
        level: [edit.kind for result in Simplifier(level=level).simplify_many(HARD) for edit in result.edits]
        for level in ("light", "standard", "bold")
    }
    assert len(kinds["light"]) < len(kinds["standard"]) < len(kinds["bold"])
    assert set(kinds["light"]) <= {"swap", "trim"}
    assert "split" in kinds["standard"]
    assert "drop" not in kinds["standard"]
    assert "drop" in kinds["bold"]


@pytest.mark.parametrize(("level", "least_edits", "most_wrong"), [("light", 0.5, 0.04), ("standard", 1.2, 0.09)])
def test_dev_edits_are_many_and_seldom_wrong_and_change_no_fact(level, least_edits, most_wrong):
    rows = read_labelled([data_path("edits", "dev.jsonl")], [ROOT / "labels/dev-judged.jsonl"])
    results = list(Simplifier(level=level).simplify_many(row.sentence.text for row in rows))
    scores = score_edits(rows, (as_changes(row.sentence, r.edits) for row, r in zip(rows, results, strict=True)))
    assert scores.edits / scores.sentences >= least_edits
    assert (scores.wrong + scores.unjudged) / scores.edits <= most_wrong
    assert [result.text for result in results if any(find_faults(result.source, result.text))] == []


@pytest.mark.parametrize(("level", "least_sari"), [("asset", 43.2), ("turk", 41.5)])
def test_the_tuned_levels_reach_the_tst_paper(level, least_sari):
    data_path("test-sets")
    test_set = load_test_set(f"{level}-test")
    scored = evaluate(test_set, [result.text for result in Simplifier(level=level).simplify_many(test_set.sources)])
    assert scored["sari"].value >= least_sari
    assert scored["bleu"].value >= 65


@pytest.mark.parametrize(
    ("text", "plain"),
    [
        ("A permit can be issued by us.", "We can issue a permit."),
        ("This may lead to improvement in your sleep.", "This may improve your sleep."),
        ("It is expected that you will attend.", "You should"),
    ],
)
def test_structure_is_rewritten(text, plain):
    result = simplify(text)
    assert result.text.startswith(plain)
    assert result.edits[0].kind == "rewrite"


def test_a_term_is_explained_in_its_own_sense_only():
    simplifier = Simplifier(explain=True)
    assert "premium (" in simplifier.simplify("Your car insurance premium is due on Monday.").text
    assert "(" not in simplifier.simplify("We sell premium coffee beans.").text
