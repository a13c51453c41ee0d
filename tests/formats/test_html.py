import html5lib
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import RULES, data_path

from plainer import Glossary, InputError, Simplifier


def structure(page):
    """Elements, attributes and unseen text, by an independent parser."""
    tree = html5lib.parse(page, namespaceHTMLElements=False)
    fixed = ("script", "style", "code", "pre", "title")
    return [(e.tag, e.attrib, len(e), e.text if e.tag in fixed or callable(e.tag) else None) for e in tree.iter()]


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("<P CLASS=a>An <B>enormous</B> fee &amp; more", "<P CLASS=a>A <B>huge</B> fee &amp; more"),
        ("<p>Pay prior\r\n    to noon.</p>", "<p>Pay before\r\n    noon.</p>"),
        ("<p>Pay pri<b>or to noon</b>.</p>", "<p>Pay <b>before noon</b>.</p>"),
        (
            '<a href="/purchase" title="purchase">Purchase it</a>',
            '<a href="/purchase" title="purchase">Buy it</a>',
        ),
        ("<p lang=fr>commence<p>commence", "<p lang=fr>commence<p>start"),
        (
            '<div translate="no">commence<p translate="yes">commence</div>',
            '<div translate="no">commence<p translate="yes">start</div>',
        ),
        (
            "<head><title>commence</title><p lang=en-GB>commence",
            "<head><title>commence</title><p lang=en-GB>start",
        ),
        (
            "<li>We commence<ul><li hidden>commence<li>commence</ul>",
            "<li>We start<ul><li hidden>commence<li>start</ul>",
        ),
    ],
)
def test_only_the_wording_changes(rewrite, before, after):
    assert rewrite("a.html", before) == after


@pytest.mark.parametrize(
    "page",
    [
        "<pre>We <b>commence</b></pre><p>We <code>commence</code> <q>commence</q><!-- commence -->",
        "<script>we('commence')</script><style>p { commence }</style><textarea>commence</textarea>",
        '<html lang="de"><p>We commence.',
        '<p class="x notranslate">We commence.<p style="display: none">We commence.',
        "<p>Pay prior <a href=x>to noon</a>, and {{ we commence }}.",
        "<td>Pay prior</td><td>to noon</td>",
        "<h2>Tenants pay the rent monthly, and they keep the flat clean.</h2>",
        '<p>Hello <a href="commence',
    ],
)
def test_left_alone(rewrite, page):
    assert rewrite("a.html", page) == page


def test_new_words_cannot_become_markup(rewrite):
    house = Simplifier(glossary=Glossary(replace={"fee": "<script>café"}))
    assert rewrite("a.html", "<p>The fee.", house) == "<p>The &lt;script&gt;caf&#233;."


MARKUP = [
    "<p>",
    "</p>",
    "<b>",
    "</b>",
    "<a href=u>",
    "</a>",
    "<code>",
    "</code>",
    "<br>",
    "<li>",
    "&amp;",
    "&",
    "<",
    "\r\n",
    "<!--c-->",
]
WORDS = [*RULES, "an", "We pay the rent", "go to the shop.", "é🙂", "."]


@given(st.lists(st.sampled_from(MARKUP) | st.sampled_from(WORDS), max_size=30))
def test_structure_survives_any_markup(rewrite, parts):
    page = " ".join(parts)
    assert [row[:3] for row in structure(rewrite("a.html", page))] == [row[:3] for row in structure(page)]


def test_a_real_page_keeps_its_structure(tmp_path):
    source = data_path("documents", "gov_training_page.html")
    assert any(
        result.edits for result in Simplifier(level="bold", lists=False).simplify_file(source, tmp_path / "a.html")
    )
    assert structure((tmp_path / "a.html").read_bytes()) == structure(source.read_bytes())


def test_deep_nesting_is_refused_but_omitted_end_tags_are_not_nesting(rewrite):
    assert rewrite("a.html", "<table>" + "<tr><td><p>a<li>b" * 1500 + "<td>commence").endswith("start")
    with pytest.raises(InputError, match="1,000 levels"):
        rewrite("a.html", "<div>" * 1001)
