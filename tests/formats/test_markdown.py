import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt
from support import RULES, data_path

from plainer import Glossary, InputError, Simplifier

PARSER = MarkdownIt("commonmark").enable(["table", "strikethrough"])


def structure(markdown):
    """Everything but the wording, by an independent parser."""
    tokens = [token for block in PARSER.parse(markdown) for token in (block, *(block.children or ()))]
    return [
        (t.type, t.markup, t.attrs, t.map, "" if t.type == "inline" else t.content) for t in tokens if t.type != "text"
    ]


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("An **enormous** fee.", "A **huge** fee."),
        ("> Café: pay prior\r\n> to noon.\r\n", "> Café: pay before\r\n> noon.\r\n"),
        (
            "- [ ] Purchase [additional seats](/purchase 'purchase')",
            "- [ ] Buy [extra seats](/purchase 'purchase')",
        ),
        (
            "| purchase | `purchase` |\n|-|-|\n| &amp; commence | x |",
            "| buy | `purchase` |\n|-|-|\n| &amp; start | x |",
        ),
        ("---\ntitle: we commence\n---\nWe commence.", "---\ntitle: we commence\n---\nWe start."),
        ("We commence.[^a]\n\n[^a]: We purchase it.", "We start.[^a]\n\n[^a]: We buy it."),
        ("It is $5 or $6 to purchase it.", "It is $5 or $6 to buy it."),
        ("We <b>commence</b> <code>commence</code>.", "We <b>start</b> <code>commence</code>."),
        ("# How to commence\r\rWe commence.", "# How to start\r\rWe start."),
    ],
)
def test_only_the_wording_changes(rewrite, before, after):
    assert rewrite("a.md", before) == after


@pytest.mark.parametrize(
    "text",
    [
        "```\nwe commence\n```\n\n    we commence\n",
        "See $we commence$ and \\( we commence \\).\n\n$$\nwe commence\n$$\n",
        "See {{ we commence }} and {% if we commence %}.\n\n{% raw %}\n\nWe commence.\n\n{% endraw %}",
        "See [we commence] and [we commence][] and ![we commence](a.png).\n\n[we commence]: /url",
        "<div>\nWe commence.\n</div>",
        'It is <span translate="no">enormous</span>.',
        "# How to commence\n\nSee [above](#how-to-commence).",
        "Please note that - this is no list.",
        "It is *basically* done.",
    ],
)
def test_left_alone(rewrite, text):
    assert rewrite("a.md", text) == text


def test_new_words_cannot_become_markup(rewrite):
    house = Simplifier(glossary=Glossary(replace={"fee": "small *sum* <b> due"}))
    assert rewrite("a.md", "The fee is here.", house) == "The small \\*sum\\* \\<b\\> due is here."


MARKUP = [
    "*",
    "**",
    "_",
    "`",
    "[",
    "](u)",
    "]",
    "\n",
    "\n\n",
    "\n> ",
    "\n- ",
    "\n# ",
    "1.",
    "|",
    "\\",
    "<b>",
    "&amp;",
    "~~",
    "!",
    "  \n",
    "=",
]
WORDS = [*RULES, "an", "We pay the rent", "go to the shop.", "Please note that", "é🙂", ".", "(", ")"]


@given(
    st.lists(
        st.tuples(st.sampled_from(MARKUP) | st.sampled_from(WORDS), st.sampled_from([" ", " ", ""])),
        max_size=30,
    )
)
def test_structure_survives_any_markup(rewrite, parts):
    text = "".join(piece + gap for piece, gap in parts)
    assert structure(rewrite("a.md", text)) == structure(text)


@pytest.mark.parametrize("name", ["legal_terms_of_service.md", "legal_dmca_policy.md", "gov_word_list.md"])
def test_real_documents_keep_their_structure(tmp_path, name):
    source = data_path("documents", name)
    results = Simplifier(level="bold", lists=False).simplify_file(source, tmp_path / name)
    assert any(result.edits for result in results)
    assert structure((tmp_path / name).read_text("utf-8")) == structure(source.read_text("utf-8"))


def test_deep_nesting_is_refused(rewrite):
    assert rewrite("a.md", ">" * 900 + " We commence.").endswith("We start.")
    with pytest.raises(InputError, match="1,000 levels"):
        rewrite("a.md", ">" * 1001 + " We commence.")
