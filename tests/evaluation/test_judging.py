import pytest

from plainer import InputError
from plainer.evaluation.judging import Line, Site, verdicts_on, write_sheet

LINES = [
    Line("empty", "Nothing to judge.", []),
    Line("7", "We commence soon.", [Site(3, 11, ["start", "open"]), Site(12, 16, [""], "rewrite")]),
]


def test_verdicts_find_their_edits(tmp_path):
    write_sheet(LINES, sheet := tmp_path / "sheet.txt")
    assert sheet.read_text() == "1 We [a commence>start |b open] [c soon>].\n"
    (answers := tmp_path / "answers").write_bytes(b"My verdicts\r\n\r\n1: A+ b= c-\r\n")
    (record,) = verdicts_on(sheet, answers)
    assert record["id"] == "7"
    assert [(e["new"], e["verdict"]) for e in record["judged"]] == [
        ("start", "good"),
        ("open", "neutral"),
        ("", "wrong"),
    ]
    assert record["judged"][2]["kind"] == "rewrite"


def test_a_missing_verdict_is_named(tmp_path):
    write_sheet(LINES, sheet := tmp_path / "sheet.txt")
    (answers := tmp_path / "answers").write_text("1: a+ c-\n")
    with pytest.raises(InputError, match="line 1 of the sheet needs 3 verdicts"):
        list(verdicts_on(sheet, answers))
