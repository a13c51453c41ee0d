import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import data_path

from plainer import Simplifier
from plainer.evaluation.faithfulness import find_faults


@given(
    st.lists(st.sampled_from(["We commence", "café’s £5", ".", " ", "\t", "\n", "\r\n", "\r", "\f"]), max_size=20).map(
        " ".join
    ),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
    st.booleans(),
)
def test_every_byte_outside_an_edit_stays(rewrite, text, codec, lines):
    output = rewrite("a.txt", text.encode(codec), lines=lines)
    assert output.decode(codec).replace("start", "commence").encode(codec) == text.encode(codec)
    assert len(output) <= len(text.encode(codec)) - 3 * ("commence" in text)


def test_fenced_code_is_left_alone_across_blank_lines(rewrite, rules):
    text = "We {0}.\n\n```\nfirst\n\nwe commence\n```\nWe {0}."
    assert (
        rewrite("a.txt", text.format("commence"))
        == rules.simplify(text.format("commence")).text
        == text.format("start")
    )


@pytest.mark.parametrize(
    "name",
    [
        "legal_apache_2.txt",
        "health_hypoglycemia.txt",
        "legal_terms_of_service.md",
        "gov_guidance.docx",
        "gov_training_page.html",
    ],
)
def test_no_fact_changes_in_real_documents(name):
    results = [result for result in Simplifier().simplify_file(data_path("documents", name)) if result.edits]
    assert results
    assert [result.text for result in results if any(find_faults(result.source, result.text))] == []
