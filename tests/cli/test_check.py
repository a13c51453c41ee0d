import json

import pytest

pytestmark = pytest.mark.usefixtures("rules")


def test_findings_have_their_place_in_the_file(plainer, tmp_path):
    text = "# Title\n\n> Café **bills**\n> commence soon.\n\n" + "We go and " * 11 + "stop.\n"
    (tmp_path / "a.md").write_text(text, "utf-8")
    run = plainer("check", "a.md")
    assert run.status == 1
    assert run.out.splitlines()[0] == 'a.md:4:3: swap: "commence" -> "start". A more familiar word.'
    assert run.out.splitlines()[1].startswith("a.md:6:1: long-sentence: 34 words")
    assert (tmp_path / "a.md").read_text("utf-8") == text


def test_a_cell_is_placed_by_its_line_and_column(plainer, tmp_path):
    (tmp_path / "a.csv").write_text('id,text\n1,"Hello.\nSay ""hi"" and commence."\n2,We commence.\n')
    lines = plainer("check", "a.csv", "--column", "text").out.splitlines()
    assert [line.split(": ")[0] for line in lines] == ["a.csv:3:16", "a.csv:4:6"]


def test_plain_text_passes_unless_its_grade_is_too_high(plainer):
    text = "International organisations communicate regularly."
    assert plainer("check", "--json", stdin=text)[:2] == (0, "[]\n")
    run = plainer("check", "--max-grade", 8, "--show", "json", stdin=text)
    assert (run.status, [finding["rule"] for finding in json.loads(run.out)]) == (1, ["grade"])


def test_github_annotations_escape_the_users_text(plainer, tmp_path):
    (tmp_path / "a,b.txt").write_text("It is 5%0A::error::x and more words.")
    assert plainer("check", "a,b.txt", "--show", "github", "--max-words", 3).out == (
        "::warning file=a%2Cb.txt,line=1,col=1,title=plainer long-sentence::"
        '9 words, over the limit of 3: "It is 5%250A::error::x and more words." '
        "No safe edit shortens it, so split it yourself.\n"
    )


@pytest.mark.parametrize("suffix", ["md", "html", "txt"])
def test_ignore_comments(plainer, tmp_path, suffix):
    lines = [
        "<!-- plainer: ignore -->",
        "We commence.",
        "We purchase. <!-- plainer: ignore -->",
        "<!-- plainer: off -->",
        "The DWP must be told of the lien, and we utilize it" + " and go" * 20 + ".",
        "<!-- plainer: on -->",
        "It is enormous.",
    ]
    (tmp_path / f"a.{suffix}").write_text(
        "\n\n".join(f"<p>{x}</p>" if suffix == "html" and x[0] != "<" else x for x in lines)
    )
    assert [line.split(":")[1] for line in plainer("check", f"a.{suffix}").out.splitlines()] == ["13"]


def test_advice_fails_a_run_only_when_it_is_strict(plainer):
    text = "Ask the DWP."
    run = plainer("check", stdin=text)
    assert (run.status, run.err) == (0, "No findings in 1 file, and 1 piece of advice\n")
    assert ':1:9: acronym: "DWP" is never spelled out.' in run.out
    assert plainer("check", "--show", "github", stdin=text).out.startswith("::notice ")
    run = plainer("check", "--strict", "--json", stdin=text)
    assert (run.status, json.loads(run.out)[0]["advisory"]) == (1, True)
    assert plainer("check", "--strict", "--max-advice", 0, stdin=text)[:2] == (0, "")


def test_advice_is_limited_by_kind_and_a_table_counts_as_one_text(plainer, tmp_path):
    rows = ["Ask the DWP and the IRS.", "Ask the DWP or HMRC.", "Tell the FCA.", "The Internal Revenue Service"]
    (tmp_path / "a.csv").write_text("\n".join(["text", *rows, "It must be signed."]))
    run = plainer("check", "a.csv", "--column", "text", "--max-advice", 2)
    assert [line.split('"')[1] for line in run.out.splitlines()] == ["DWP", "HMRC", "must be signed"]
    assert "more advice: 1 acronym" in run.err


def test_explain_turns_advice_on_a_term_into_an_edit(plainer, tmp_path):
    (tmp_path / "plainer.toml").write_text('[explain]\nlien = "a claim"')
    text = "The bank now has a lien."
    assert 'term: "lien" may be new to your reader. It means "a claim".' in plainer("check", stdin=text).out
    run = plainer("check", "--explain", "--json", stdin=text)
    (finding,) = json.loads(run.out)
    assert (run.status, finding["message"]) == (1, f'add "(a claim)" after "has a lien". {finding["edit"]["reason"]}')


def test_a_list_mends_a_long_sentence(plainer, tmp_path):
    item = "a copy of the signed lease for the flat"
    (tmp_path / "a.md").write_text(f"You must send us (a) {item}, (b) {item}, and (c) {item}. We then reply.")
    long, edit = plainer("check", "a.md", "--lists").out.splitlines()
    assert (long.endswith("within the limit."), edit.endswith("in a list.")) == (True, True)


def test_a_bad_file_gives_status_2_and_the_rest_are_checked(plainer, tmp_path):
    (tmp_path / "a.txt").write_text("We commence.")
    run = plainer("check", "gone.txt", "a.txt", "--json")
    assert (run.status, json.loads(run.out)[0]["edit"]["new"]) == (2, "start")
