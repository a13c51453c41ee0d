import subprocess
import sys
from itertools import count, islice, pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import RULES

from plainer import PlainerError, Simplifier, simplify

PIECES = [
    *RULES,
    "an",
    "a",
    "An",
    "We",
    "the work",
    "Commence",
    ",",
    ".",
    "(",
    ")",
    '"',
    "🙂",
    "5",
    "\n",
    "\r\n\r\n",
    "\t",
    "—",
]
TEXTS = st.lists(st.tuples(st.sampled_from(PIECES), st.sampled_from([" ", " ", "", "  "])), max_size=25).map(
    lambda parts: "".join(piece + gap for piece, gap in parts)
)


@given(st.text(st.characters()) | TEXTS)
def test_any_text_with_no_edits_comes_back_exactly(text):
    assert simplify(text).apply([]) == text


@given(TEXTS, st.data())
def test_any_subset_of_edits_is_plain_splicing(rules, text, data):
    result = rules.simplify(text)
    assert all(left.end <= right.start for left, right in pairwise(result.edits))
    chosen = [edit for edit in result.edits if data.draw(st.booleans())]
    expected = text
    for edit in reversed(chosen):
        assert text[edit.start : edit.end] == edit.old != edit.new
        expected = expected[: edit.start] + edit.new + expected[edit.end :]
    assert result.apply(reversed(chosen)) == expected


def test_many_texts_are_read_lazily_and_in_order(rules):
    endless = (f"We commence job {number}." for number in count())
    results = islice(Simplifier(threads=3).simplify_many(endless), 60)
    assert [result.text for result in results] == [f"We start job {number}." for number in range(60)]


def test_kept_terms_match_any_case_the_plural_and_a_line_break(rules):
    text = "The purchase\nprices rose, so purchase now."
    assert Simplifier(keep=["Purchase Price"]).simplify(text).text == "The purchase\nprices rose, so buy now."


def test_terms_that_the_document_defines_are_kept(rules):
    text = 'Here, "assistance" means a loan. We commence the assistance (the "additional sum"). Pay the additional sum.'
    assert [edit.old for edit in rules.simplify(text).edits] == ["commence"]


def test_a_word_capitalised_elsewhere_is_a_name_at_the_start_too(rules):
    assert rules.simplify("Assistance ends soon.").text == "Help ends soon."
    assert rules.simplify("We offer Assistance. Assistance ends soon.").edits == []


def test_guards_can_be_turned_off(rules):
    text = 'He said "commence" to us.'
    assert (rules.simplify(text).text, Simplifier(guards=False).simplify(text).text) == (
        text,
        'He said "start" to us.',
    )


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: Simplifier(level="hard"), "light, standard, bold"),
        (lambda: Simplifier(device="tpu"), "unknown device"),
        (lambda: Simplifier(threads=0), "at least 1"),
        (lambda: simplify(b"bytes"), "must be a str"),
        (lambda: Simplifier().simplify_many("one text"), "several texts"),
    ],
)
def test_misuse_raises_a_plainer_error(call, message):
    with pytest.raises(PlainerError, match=message):
        call()


def test_a_file_is_overwritten_only_when_asked(rules, tmp_path):
    path = tmp_path / "letter.txt"
    path.write_text("Hello.\n\nWe commence soon.\n")
    with pytest.raises(PlainerError, match="is the input"):
        rules.simplify_file(path, path)
    results = rules.simplify_file(path, path, overwrite=True)
    assert path.read_text() == "Hello.\n\nWe start soon.\n"
    assert [(str(r.place), [edit.start for edit in r.edits]) for r in results] == [
        ("line 1", []),
        ("line 3", [3]),
    ]


def test_the_core_never_imports_the_training_libraries():
    script = """
import importlib, pkgutil, sys, plainer
for module in pkgutil.walk_packages(plainer.__path__, "plainer."):
    if not module.name.startswith("plainer.training."):
        importlib.import_module(module.name)
assert plainer.simplify("We will commence the work prior to June.").edits
print(sorted({"torch", "transformers", "optuna", "onnx", "wordfreq"} & set(sys.modules)))
"""
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout == "[]\n"
