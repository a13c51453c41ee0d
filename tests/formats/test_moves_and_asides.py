"""Edits that reorder words, and explanations, which only insert."""

import io
from dataclasses import replace

import openpyxl
import pytest
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont

from plainer.edits import Edit
from plainer.formats.registry import open_source
from plainer.formats.source import InputFile, Options
from plainer.results import Result

CUE = "1\n00:00:01,000 --> 00:00:02,000\n"


def opened(name, data):
    source = open_source(InputFile.of(data if isinstance(data, bytes) else data.encode(), name), Options())
    (passage,) = (passage for passages in source.documents() for passage in passages)
    return source, passage


def written(source, passage, edit):
    assert passage.can_write is None or passage.can_write(edit)
    source.write([Result(passage, [edit])], out := io.BytesIO())
    return out.getvalue()


def aside(passage):
    end = passage.text.index("lien") + 4
    return Edit(end, end, "", " (a claim)", "explain", reason="Why.")


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.md", "It is **signed** by us."),
        ("a.md", "It is <b>signed</b> by us."),
        ("a.html", "It is <span class=a><i>signed</i></span> by us."),
        ("a.srt", f"{CUE}It is <i>signed</i> by us."),
    ],
)
def test_seams_are_where_the_formatting_changes(name, text):
    assert opened(name, text)[1].seams == (6, 12)


@pytest.mark.parametrize(
    ("name", "before", "after"),
    [
        ("a.md", "A lien", "A lien (a claim)"),
        ("a.md", "A lien\nstays.", "A lien (a claim)\nstays."),
        ("a.md", "A ***lien***.", "A ***lien*** (a claim)."),
        ("a.md", "A **lien stays**.", "A **lien (a claim) stays**."),
        ("a.md", "A [_lien_](x)", "A [_lien_](x) (a claim)"),
        ("a.md", "A lien&nbsp;stays", "A lien (a claim)&nbsp;stays"),
        ("a.html", "<p>A <a href=x><b>lien</b></a></p>", "<p>A <a href=x><b>lien</b></a> (a claim)</p>"),
        ("a.html", "<p>A lien<br>stays", "<p>A lien (a claim)<br>stays"),
        ("a.srt", f"{CUE}A lien\nstays.", f"{CUE}A lien (a claim)\nstays."),
        ("a.txt", "A lien", "A lien (a claim)"),
        ("a.csv", "text\nA lien\n", "text\nA lien (a claim)\n"),
        ("a.jsonl", '{"text": "A lien"}\n', '{"text": "A lien (a claim)"}\n'),
    ],
)
def test_an_explanation_goes_after_the_term_and_its_markup(name, before, after):
    source, passage = opened(name, before)
    assert written(source, passage, aside(passage)).decode() == after
    assert [edit.reason for edit in source.whole([Result(passage, [aside(passage)])])[1]] == ["Why."]


def test_an_insertion_cannot_add_markup_to_a_subtitle():
    passage = opened("a.srt", f"{CUE}A lien")[1]
    assert not passage.can_write(replace(aside(passage), new=" <b>x"))


@pytest.mark.parametrize(
    ("name", "shape"), [("a.md", "> *So*: {}\n> {}."), ("a.html", "<b>So</b>: {}\n{}."), ("a.srt", CUE + "{}\n{}.")]
)
def test_words_move_across_a_hard_wrap(name, shape):
    source, passage = opened(name, shape.format("it can be", "issued by us"))
    edit = Edit(
        passage.text.index("it"), len(passage.text) - 1, "it can be\nissued by us", "we can\nissue it", "rewrite"
    )
    assert written(source, passage, edit).decode() == shape.format("we can", "issue it")


def test_a_rich_cell():
    book = openpyxl.Workbook()
    book.active.append(["text"])
    book.active.append([CellRichText("It is ", "signed by us: a ", TextBlock(InlineFont(b=True), "lien"))])
    book.save(data := io.BytesIO())
    source, passage = opened("a.xlsx", data.getvalue())
    assert passage.seams == (22,)
    for edit, expected in [
        (Edit(0, 18, "It is signed by us", "We sign it", "rewrite"), "We sign it: a lien"),
        (aside(passage), "It is signed by us: a lien (a claim)"),
    ]:
        assert openpyxl.load_workbook(io.BytesIO(written(source, passage, edit))).active["A2"].value == expected
