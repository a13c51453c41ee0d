"""Run-in lists as real ones in Markdown and HTML."""

import io
from dataclasses import replace
from itertools import combinations

import html5lib
import pytest
from markdown_it import MarkdownIt

from plainer import Simplifier
from plainer.formats.registry import open_source
from plainer.formats.source import InputFile, Options
from plainer.text.reasons import REASONS

RUN_IN = "You must pay the rent on time, keep the garden in order, and return all the keys."
ITEMS = ["pay the rent on time,", "keep the garden in order, and", "return all the keys."]
BULLETS = "".join(f"\n- {item}" for item in ITEMS)
LIS = "".join(f"\n<li>{item}</li>" for item in ITEMS)


@pytest.fixture
def lists(rules):
    return rules.using(lists=True)


def opened(simplifier, name, text):
    source = open_source(InputFile.of(text.encode(), name), Options())
    return source, list(simplifier.simplify_documents(source.documents()))


def written(source, results):
    source.write(results, out := io.BytesIO())
    return out.getvalue().decode()


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (RUN_IN, f"You must:\n{BULLETS}"),
        (f"Hello. {RUN_IN} We commence.\n", f"Hello. You must:\n{BULLETS}\n\nWe start.\n"),
        (f"{RUN_IN}\n\n- Other", f"You must:\n{BULLETS.replace('-', '*')}\n\n- Other"),
        (f"1. {RUN_IN} Bye.\n2. Next", f"1. You must:{BULLETS.replace('-', '   -')}\n\n   Bye.\n2. Next"),
        (
            "**We need:** (a) an **enormous** fee prior\r\nto noon `ET`; and \r\n  (b) [additional help](/x) from you.",
            "**We need:**\r\n\r\n- (a) a **huge** fee before\r\n  noon `ET`; and\r\n- (b) [extra help](/x) from you.",
        ),
    ],
)
def test_markdown(rewrite, lists, before, after):
    assert rewrite("a.md", before, lists) == after


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (f"<p>\n{RUN_IN}\n</p>", f"<p>\nYou must:</p>\n<ul>{LIS}\n</ul>"),
        (f"<li>{RUN_IN} Bye.</li>", f"<li>You must:\n<ul>{LIS}\n</ul>\nBye.</li>"),
        (
            f"<p id=a lang=en>{RUN_IN} <b>Bye.</b></p>",
            f'<p id=a lang=en>You must:</p>\n<ul lang="en">{LIS}\n</ul>\n<p lang="en"><b>Bye.</b></p>',
        ),
        (
            "<p>We need (i) an <b>enormous</b> fee &amp; tax; or (ii) <a href=x>additional help</a> from you.<p>Bye",
            '<p>We need:</p>\n<ol type="i">\n<li style="list-style-type: \'(i) \'">a <b>huge</b> fee &amp; tax; or</li>'
            "\n<li style=\"list-style-type: '(ii) '\"><a href=x>extra help</a> from you.</li>\n</ol><p>Bye",
        ),
    ],
)
def test_html(rewrite, lists, before, after):
    assert rewrite("a.html", before, lists) == after


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.txt", RUN_IN),
        ("a.srt", f"1\n00:00:01,000 --> 00:00:02,000\n{RUN_IN}\n"),
        *(
            ("a.md", shape.format(RUN_IN))
            for shape in (
                "# {}",
                "> {}",
                "| a |\n|-|\n| {} |",
                "*{}*",
                "[{}](x)",
                "- [ ] {}",
                "x[^a]\n\n[^a]: {}",
                "{}\n\n    code",
                "{} 1. Bye",
                "<!-- plainer: ignore -->\n{}",
            )
        ),
        *(
            ("a.html", shape.format(RUN_IN))
            for shape in (
                "<h2>{}</h2>",
                "<blockquote><p>{}</p></blockquote>",
                "<table><tr><td>{}</table>",
                "<p><b>{}</b></p>",
                "<button>{}</button>",
                "<p>{}<img src=x></p>",
            )
        ),
        ("a.html", f"<p>{RUN_IN.replace('time, keep', '<a href=x>time, keep</a>')}</p>"),
        ("a.html", f"<p>{RUN_IN.replace('rent', 'rent {% if a %}').replace('keys', '{% endif %} keys')}</p>"),
    ],
)
def test_where_no_list_can_go(rewrite, lists, name, text):
    assert rewrite(name, text, lists) == text


@pytest.mark.parametrize(("name", "shape"), [("a.md", "{}\n"), ("a.md", "- {}\n- Next\n"), ("a.html", "<p>{}</p>")])
def test_every_subset_of_edits_is_a_correct_document(lists, name, shape):
    second = "We need (a) an enormous fee in cash; and (b) some assistance from you."
    source, (result, *others) = opened(lists, name, shape.format(f"We commence. {RUN_IN} Purchase it. {second}"))
    assert [edit.kind for edit in result.edits] == ["swap", "rewrite", "swap", "rewrite"]
    for chosen in (list(some) for size in range(5) for some in combinations(result.edits, size)):
        page = written(source, [replace(result, edits=chosen), *others])
        page = MarkdownIt().render(page) if name == "a.md" else page
        tree = html5lib.HTMLParser(strict=True, namespaceHTMLElements=False).parseFragment(page)
        words = [word for word in result.apply(chosen).split() if word not in ("-", "(a)", "(b)")]
        assert [word for word in " ".join(tree.itertext()).split() if word not in ("Next", "(a)", "(b)")] == words
        made = [len(e) for e in tree.iter() if e.tag in ("ul", "ol")][len(others) :]
        assert made == [edit.new.count("\n- ") for edit in chosen if edit.kind == "rewrite"]


def test_a_list_is_one_edit_that_a_reviewer_may_reword(lists):
    source, (result,) = opened(lists, "a.md", "We need (a) an enormous fee in `cash`; and (b) some help from you.")
    (edit,) = result.edits
    assert (edit.kind, edit.reason) == ("rewrite", REASONS["list"])
    assert edit.new == ":\n- (a) a huge fee in cash; and\n- (b) some help from you."
    assert edit.alternatives == (edit.new.replace("a huge", "an enormous"),)
    assert source.whole([result])[1][0].reason == REASONS["list"]
    own = replace(edit, new=edit.new.replace("help", "<real> help"))
    assert written(source, [replace(result, edits=[own])]).endswith("- (b) some \\<real\\> help from you.")
    for old, new in [("cash", "coins"), ("(b)", "(c)"), ("some", "some\n- more"), ("some", "some\n\n"), ("\n-", "")]:
        assert not result.passage.can_write(replace(edit, new=edit.new.replace(old, new)))


def test_a_split_inside_an_item_gives_way_to_the_list(rewrite, lists):
    text = "We agree that (a) tenants pay the rent monthly, and they commence in the spring; and (b) we mend the roof."
    assert "\n- (a) tenants pay the rent monthly, and they start in the spring; and\n" in rewrite("a.md", text, lists)


def test_lists_are_on_at_bold_unless_asked_otherwise(rewrite, rules):
    bold = Simplifier(level="bold")
    on = [bold, rules.using(level="bold"), Simplifier(lists=True).using(level="light"), bold.using(grade=1)]
    off = [rules, bold.using(lists=False), bold.using(level="light"), bold.using(keep=["on time, keep"])]
    assert [rewrite("a.md", RUN_IN, using) != RUN_IN for using in on + off] == [True] * 4 + [False] * 4


def test_the_command_line(plainer, rules, tmp_path):
    (tmp_path / "a.md").write_text(RUN_IN)
    assert plainer("simplify", "a.md", "--level", "bold", "--no-lists").out == RUN_IN
    run = plainer("simplify", "a.md", "--lists", "--interactive", stdin="y\n")
    assert run.out == f"You must:\n{BULLETS}"
    assert REASONS["list"] in run.err
    assert f"\n  - {ITEMS[1]}\n" in run.err
