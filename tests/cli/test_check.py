import json

import pytest

pytestmark = pytest.mark.usefixtures("rules")


def test_findings_have_their_place_in_the_file(plainer, tmp_path):
    text = "# Title\n\n> Café **bills**\n> commence soon.\n\n" + "We go and " * 11 + "stop.\n"
    (tmp_path / "a.md").write_text(text, "utf-8")
    run = plainer("check", "a.md")
    assert run.status == 1
    assert run.out.splitlines()[0] == 'a.md:4:3: swap: "commence" -> "start"'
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
        '9 words, over the limit of 3: "It is 5%250A::error::x and more words."\n'
    )


@pytest.mark.parametrize("suffix", ["md", "html", "txt"])
def test_ignore_comments(plainer, tmp_path, suffix):
    lines = [
        "<!-- plainer: ignore -->",
        "We commence.",
        "We purchase. <!-- plainer: ignore -->",
        "<!-- plainer: off -->",
        "We utilize it" + " and go" * 20 + ".",
        "<!-- plainer: on -->",
        "It is enormous.",
    ]
    (tmp_path / f"a.{suffix}").write_text(
        "\n\n".join(f"<p>{x}</p>" if suffix == "html" and x[0] != "<" else x for x in lines)
    )
    assert [line.split(":")[1] for line in plainer("check", f"a.{suffix}").out.splitlines()] == ["13"]


def test_a_bad_file_gives_status_2_and_the_rest_are_checked(plainer, tmp_path):
    (tmp_path / "a.txt").write_text("We commence.")
    run = plainer("check", "gone.txt", "a.txt", "--json")
    assert (run.status, json.loads(run.out)[0]["edit"]["new"]) == (2, "start")
