import csv
import io
import json

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.styles import Font
from support import RULES, data_path

from plainer import Glossary, InputError, Simplifier
from plainer.evaluation.faithfulness import find_faults

TEXT = {"columns": ["text"]}
CELLS = (
    st.lists(st.sampled_from([*RULES, "We", '"', ",", ";", "\t", "\n", "\\", "é🙂", "."]), max_size=6)
    .map(" ".join)
    .map(str.strip)
)


@pytest.mark.parametrize(
    "template",
    [
        'id,text,note\n007,"We {0}, ""soon"".",commence\n',
        "id;Text\r\n1,5;We {0}, soon.\r\n;\r\n\r\n2\r\n",
        "Our report, final\n\nsep=|\nid| TEXT \n1| We {0}.",
        'id\ttext\n1\t"Hi" we said, and we {0}.\n',
        "Text\n,text,n\n0,We {0}.,1\n1,text,2\n",
        "text\nWe go, then {0}; soon.\n",
        '"id", "text"\r"1", "Line.\nWe {0}."\r',
    ],
)
@pytest.mark.parametrize("codec", ["utf-8-sig", "utf-16"])
def test_csv_as_people_save_it(rewrite, template, codec):
    assert rewrite("a.csv", template.format("commence").encode(codec), **TEXT) == template.format("start").encode(codec)


@given(
    st.lists(st.tuples(CELLS, CELLS, CELLS), max_size=4),
    st.sampled_from(",;\t"),
    st.sampled_from([csv.QUOTE_ALL, csv.QUOTE_MINIMAL]),
)
def test_only_the_chosen_csv_column_changes(rewrite, rules, rows, separator, quoting):
    csv.writer(text := io.StringIO(), delimiter=separator, quoting=quoting).writerows([("a", "text", "b"), *rows])
    output = csv.reader(io.StringIO(rewrite("a.csv", text.getvalue(), **TEXT), newline=""), delimiter=separator)
    assert list(output)[1:] == [[a, rules.simplify(text).text, b] for a, text, b in rows]


def test_the_encoding_is_known_even_if_it_shows_only_at_the_end(rewrite):
    text = "id,text\n" + "1,2\n" * 50_000 + "2,We {} at the café.\n"
    assert rewrite("a.csv", text.format("commence").encode("cp1252"), **TEXT) == text.format("start").encode("cp1252")


def test_an_edit_never_makes_a_formula_or_an_extra_cell(rewrite):
    house = Simplifier(glossary=Glossary(replace={"total": "=SUM(A1)", "fee": "cost, all told"}))
    before = "a,text\n1,total due\n2,Please note that -5 is low.\n3,=commence(A1)\n4,the fee\n"
    assert rewrite("a.csv", before, house, **TEXT) == before.replace("the fee", '"the cost, all told"')


@pytest.mark.parametrize(
    ("name", "content", "columns", "message"),
    [
        ("a.csv", "id;name\n1;x\n", ["text"], "no column 'text': it has 'id', 'name'"),
        ("a.csv", "A title\nid,name\n1,x\n", [], "choose with --column from 'id', 'name'"),
        ("a.csv", "text,text\n1,2\n", ["text"], "2 columns called"),
        ("a.csv", 'id,text\n1,"open\n2,x\n', ["text"], "a.csv:2: the quotation marks"),
        ("a.csv", "id,text\n1,a, b\n", ["text"], "row 2 has 3 cells"),
        ("a.jsonl", '{"id": 1}\n{"name": 2}\n', ["text"], "it has 'id', 'name'"),
        ("a.jsonl", '{"text": "a"}\n{"text": \n', ["text"], r"a.jsonl:2:\d+: not JSON"),
        ("a.jsonl", "[1]\n", ["text"], "expected a JSON object"),
        ("a.jsonl", '{"text": ' + "[" * 100_000, ["text"], "1,000 levels"),
        ("a.xlsx", "not a zip", ["text"], "corrupt"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_table_names_the_cause(rewrite, tmp_path, name, content, columns, message):
    with pytest.raises(InputError, match=message):
        rewrite(name, content, columns=columns)
    assert [path.name for path in tmp_path.iterdir()] == [name]


def test_json_lines_keep_their_spelling(rewrite):
    template = '{{ "n":1.50, "in": {{"text": "commence"}}, "Text" : "\\u00e9\\ud83d\\ude42\\/ we {}" }}\r\n'
    template += '\n{{"Text": null}}\n{{}}'
    assert rewrite("a.jsonl", template.format("commence"), **TEXT) == template.format("start")


@given(st.lists(st.fixed_dictionaries({"a": CELLS, "text": CELLS}), min_size=1, max_size=4), st.booleans())
def test_only_the_chosen_json_key_changes(rewrite, rules, rows, ensure_ascii):
    def dumped(rows):
        return "".join(json.dumps(row, ensure_ascii=ensure_ascii) + "\n" for row in rows)

    assert rewrite("a.jsonl", dumped(rows), **TEXT) == dumped(
        row | {"text": rules.simplify(row["text"]).text} for row in rows
    )


def test_a_workbook_changes_only_in_the_chosen_column(rewrite):
    book = openpyxl.Workbook()
    sheet = book.active
    for row in (
        ["A title"],
        [],
        ["same", "Text", "n"],
        ["We commence.", "We commence.", 1.5],
        [None, "=commence(A4)"],
    ):
        sheet.append(row)
    sheet["B4"].font = Font(bold=True)
    sheet["B6"] = CellRichText("An ", TextBlock(InlineFont(i=True), "enormous"), " fee.")
    sheet.merge_cells("A1:C1")
    book.create_sheet("Other").append(["We commence."])
    book.save(data := io.BytesIO())

    book = openpyxl.load_workbook(io.BytesIO(rewrite("a.xlsx", data.getvalue(), **TEXT)), rich_text=True)
    sheet = book.active
    assert [cell.value for cell in sheet[4]] == ["We commence.", "We start.", 1.5]
    assert sheet["B4"].font.bold
    assert (sheet["B5"].value, sheet["B5"].data_type) == ("=commence(A4)", "f")
    assert (str(sheet["B6"].value), sheet["B6"].value[1].text) == ("A huge fee.", "huge")
    assert str(sheet.merged_cells) == "A1:C1"
    assert book["Other"]["A1"].value == "We commence."
    with pytest.raises(InputError, match="no column 'body': it has 'same', 'Text', 'n'"):
        rewrite("a.xlsx", data.getvalue(), columns=["body"])


def test_a_real_table_changes_only_in_the_chosen_column(tmp_path):
    source = data_path("documents", "gov_tax_programs.csv")
    results = Simplifier().simplify_file(source, tmp_path / "a.csv", columns=["description"])
    before, after = (
        list(csv.reader(io.StringIO(p.read_bytes().decode(), newline=""))) for p in (source, tmp_path / "a.csv")
    )
    assert [row[:2] + row[3:] for row in before] == [row[:2] + row[3:] for row in after]
    assert [row[2] for row in after[1:]] == [result.text for result in results] != [row[2] for row in before[1:]]
    assert not any(any(find_faults(result.source, result.text)) for result in results)
