import json

import html5lib
import pytest

OWN = ("--source", "source", "--reference", "ref0", "--reference", "ref1")


@pytest.fixture(autouse=True)
def files(tmp_path):
    contents = {
        "source": "We commence in 1990.\nThey purchase <script>x</script> here.\n",
        "ref0": "We start in 1990.\nThey buy it here.\n",
        "ref1": "We begin in 1990.\r\nThey buy things.",
        "good": "We start in 1990.\nThey buy <script>x</script> here.\n\n",
        "<b>bad": "We start.\nThey <img src=x> here.\n",
        "short": "We start.\n",
    }
    for name, content in contents.items():
        (tmp_path / name).write_bytes(content.encode())


def test_json_has_each_score_with_its_signature_and_interval(plainer):
    record = json.loads(plainer("evaluate", "good", *OWN, "--json", "--legacy", "--nts").out)
    for key in (
        "sari",
        "add",
        "keep",
        "delete",
        "fkgl",
        "bleu",
        "sari_legacy",
        "sari_nts",
        "bleu_nts",
        "unfaithful",
    ):
        low, high = record["intervals"][key]
        assert low <= record[key] <= high
        assert "nrefs:2" in record["signatures"][key]
    assert record["signature"] == record["signatures"]["sari"] != record["signatures"]["sari_legacy"]


def test_files_models_and_baselines_side_by_side(plainer, rules):
    arguments = ("good", "<b>bad", "--model", "default", "--identity", "--reference-baseline", *OWN)
    good, bad, model, identity, references = json.loads(plainer("evaluate", *arguments, "--json").out)
    assert (model["system"], model["sari"], model["differences"]["sari"]["p"]) == (
        "plainer standard",
        good["sari"],
        1,
    )
    assert (good["number_faults"], bad["number_faults"], identity["exact_copies"]) == (0, 50, 1)
    assert "leave-one-out" in references["signature"]
    assert "| SARI " in plainer("evaluate", *arguments).out


def test_without_references_only_the_other_scores_are_given(plainer):
    record = json.loads(plainer("evaluate", "-", "--source", "source", "--json", stdin="We go.\nThey go.").out)
    assert "sari" not in record
    assert record["number_faults"] == 50


def test_edits_against_labels_never_count_the_unjudged_as_right(plainer, rules, tmp_path):
    source = "We commence prior to the enormous sale of things."

    def edit(old, new, **more):
        return {"start": source.index(old), "end": source.index(old) + len(old), "new": new, **more}

    row = {
        "source": source,
        "edits": [edit("commence", "start"), edit("things", "goods")],
        "judged": [edit("enormous", "huge", verdict="wrong")],
    }
    (tmp_path / "dev.jsonl").write_text(json.dumps(row))
    (tmp_path / "out").write_text("We start prior to the huge big sale of things.")
    file, model = json.loads(plainer("evaluate", "out", "--level", "standard", "--labelled", "dev.jsonl", "--json").out)
    keys = ("edits_per_sentence", "edit_precision", "edit_wrong", "edit_unjudged", "edit_recall")
    assert [model[key] for key in keys] == pytest.approx([3, 50, 50, 100 / 3, 50])
    assert [file[key] for key in keys] == pytest.approx([2, 100, 0, 50, 50])


def test_the_report_is_self_contained_and_text_stays_text(plainer, tmp_path):
    assert plainer("evaluate", "good", "<b>bad", *OWN, "--reference-baseline", "--report", "r.html").status == 0
    page = html5lib.parse((tmp_path / "r.html").read_bytes(), namespaceHTMLElements=False)
    assert not [e for e in page.iter() if e.tag in ("script", "img", "b", "link") or {"src", "href"} & set(e.attrib)]
    assert "<script>x</script>" in "".join(page.itertext())
    assert len(page.findall(".//figure")) == 4
    assert "start" in [element.text for element in page.iter("ins")]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["short", *OWN], ["short has 1 lines", "has 2"]),
        (["good", "--source", "source", "--reference", "short"], ["short has 1 lines", "has 2"]),
        (["good", "--source", "short"], ["good has 2 lines", "has 1"]),
        (["good", "--test-set", "newsela"], ["unknown test set", "asset-test, asset-valid"]),
        (["good"], ["--test-set"]),
        ([*OWN], ["nothing to score"]),
        (["good", *OWN, "--report", "good"], ["is an input"]),
        (["--source", "source", "--reference", "ref0", "--reference-baseline"], ["two or more"]),
    ],
)
def test_bad_input_gets_one_line(plainer, arguments, words):
    assert plainer("evaluate", *arguments).failed_with(*words)
