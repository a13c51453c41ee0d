import json
import subprocess
import sys

import pytest

from plainer import Edit
from plainer.cli.views import marked

pytestmark = pytest.mark.usefixtures("rules")

HARD, PLAIN = "We commence prior to June.\n", "We start before June.\n"


def test_standard_input_to_standard_output_with_a_summary(plainer):
    assert plainer("simplify", stdin=HARD) == (0, PLAIN, "2 edits; reading grade 2.9 -> 0.7\n")


@pytest.mark.parametrize("text", ["", "\n\n", "We go."])
def test_it_says_when_nothing_changed(plainer, text):
    run = plainer("simplify", stdin=text)
    assert (run.status, run.out) == (0, text)
    assert "nothing changed" in run.err


def test_it_says_when_most_of_the_input_is_not_english(plainer):
    assert "not English prose" in plainer("simplify", stdin="Le comité commence la discussion.").err


def test_json_has_offsets_into_the_whole_input(plainer):
    text = "🙂 Hello.\r\n\r\n" + HARD
    record = json.loads(plainer("simplify", "--show", "json", stdin=text).out)
    assert record["text"] == "🙂 Hello.\r\n\r\n" + PLAIN
    assert [text[edit["start"] : edit["end"]] for edit in record["edits"]] == ["commence", "prior to"]
    assert set(record["edits"][0]) == {"start", "end", "old", "new", "kind", "confidence", "alternatives", "reason"}
    assert record["grade"]["before"] >= record["grade"]["after"]


def test_lines_keep_their_number_and_stand_alone(plainer):
    text = "we pay prior\nto noon\n\nWe\u2028commence."
    assert plainer("simplify", "--lines", stdin=text).out == text.replace("commence", "start")
    assert len(plainer("simplify", "--lines", "--show", "json", stdin=text).out.splitlines()) == 4


def test_the_diff_marks_words_and_hides_terminal_commands(plainer):
    assert (
        plainer("simplify", "--show", "diff", stdin="\x1b[2J We commence.").out
        == "\ufffd[2J We [-commence-]{+start+}.\n"
    )
    assert marked("a b", [Edit(2, 3, "b", "c")], colour=True) == "a \x1b[9;31mb\x1b[0m\x1b[4;32mc\x1b[0m"


def test_keep_and_the_project_glossary(plainer, tmp_path):
    assert plainer("simplify", "--keep", "commence", stdin=HARD).out == "We commence before June.\n"
    (tmp_path / "plainer.toml").write_text('[replace]\ncommence = "open"\n')
    assert plainer("simplify", stdin=HARD).out == "We open before June.\n"


def test_an_input_is_overwritten_only_with_in_place(plainer, tmp_path):
    (tmp_path / "a.txt").write_text(HARD)
    assert plainer("simplify", "a.txt", "-o", "./a.txt").failed_with("--in-place")
    assert plainer("simplify", ".", "-o", ".").failed_with("--in-place")
    assert (tmp_path / "a.txt").read_text() == HARD
    assert plainer("simplify", "a.txt", "--in-place").status == 0
    assert (tmp_path / "a.txt").read_text() == PLAIN


def test_in_place_leaves_a_file_with_no_edits_untouched(plainer, tmp_path):
    (path := tmp_path / "a.txt").write_text(PLAIN)
    before = path.stat()
    assert plainer("simplify", path, "--in-place").status == 0
    assert (path.stat().st_ino, path.stat().st_mtime_ns) == (before.st_ino, before.st_mtime_ns)


def test_one_bad_file_does_not_stop_a_folder(plainer, tmp_path):
    files = {
        "a.docx": "junk",
        "b.MD": HARD,
        "deep/c.txt": HARD,
        ".hidden/d.txt": HARD,
        "logo.png": "x",
        "~$a.docx": "x",
    }
    for name, content in files.items():
        (tmp_path / "in" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "in" / name).write_text(content)
    for _ in range(2):  # the output folder is never read as input
        run = plainer("simplify", "in", "-o", "in/out")
        assert run.status == 2
        assert "a.docx is corrupt" in run.err
        out = tmp_path / "in/out"
        assert {p.relative_to(out).as_posix(): p.read_text() for p in out.rglob("*.*")} == {
            "b.MD": PLAIN,
            "deep/c.txt": PLAIN,
        }


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["gone.txt"], "cannot read gone.txt"),
        (["image.txt"], "binary"),
        (["huge.txt"], "100 MB"),
        (["old.doc"], "save it as .docx"),
        (["a.txt", "--model", "x"], "is damaged"),
        (["a.txt", "--level", "hard"], "unknown level"),
        (["a.txt", "--format", "tex"], "unknown format"),
        (["a.txt", "--column", "b"], "--column is for"),
        (["a.txt", "--track-changes", "-o", "b.txt"], "for Word files"),
        (["a.txt", "-o", "a.docx"], "cannot be saved as a.docx"),
        (["a.txt", "-o", "image.txt/b.txt"], "cannot write"),
        (["a.txt", "x/a.txt"], "-o or --in-place"),
        (["a.txt", "x/a.txt", "-o", "out"], "would both be written"),
        (["a.txt", "--in-place", "--show", "diff"], "only reports"),
        (["--interactive"], "needs a file"),
    ],
)
def test_bad_input_gets_one_line(plainer, tmp_path, arguments, message):
    (tmp_path / "x").mkdir()
    for name in ("a.txt", "x/a.txt", "old.doc"):
        (tmp_path / name).write_text(HARD)
    (tmp_path / "image.txt").write_bytes(bytes(range(256)))
    with (tmp_path / "huge.txt").open("wb") as stream:
        stream.truncate(100_000_001)
    assert plainer("simplify", *arguments).failed_with(message)


@pytest.mark.parametrize(
    ("answers", "expected"),
    [
        ("y\nn\ny\n", "We start prior to June. Buy it."),
        ("n\na\n", "We commence before June. Buy it."),
        ("what\ny\nq\n", "We start prior to June. Purchase it."),
        ("e\nbegin\nd\n", "We begin prior to June. Purchase it."),
        ("y\n", "We start prior to June. Purchase it."),
    ],
)
def test_interactive(plainer, tmp_path, answers, expected):
    (tmp_path / "a.txt").write_text("We commence prior to June. Purchase it.")
    run = plainer("simplify", "a.txt", "--interactive", stdin=answers)
    assert run.out == expected
    assert "a.txt:1:4" in run.err


def test_long_runs_show_progress(plainer, monkeypatch):
    monkeypatch.setattr("plainer.cli.terminal.QUIET_SECONDS", 0)
    assert "standard input: 100%" in plainer("simplify", stdin=HARD).err


def test_a_missing_extra_gives_the_install_command():
    script = "import sys; sys.modules['torch'] = None; from plainer.cli.main import main; main()"
    run = subprocess.run(
        [sys.executable, "-c", script, "train", "r.toml", "--out", "m"],
        capture_output=True,
        text=True,
        check=False,
    )
    assert (run.returncode, run.stderr.count("\n")) == (2, 1)
    assert "pip install '.[train]'" in run.stderr
