import pytest
from hypothesis import given
from hypothesis import strategies as st

from plainer.edits import apply_edits
from plainer.engines.rewrites import Rewriting
from plainer.text.guards import Guard
from plainer.text.realise import realise
from plainer.text.tokens import split_tokens
from plainer.text.words import Sentence


def changes(source, output):
    rewriting = Rewriting(Sentence.of(source))
    return rewriting.changes(rewriting.slots(split_tokens(output)))


@pytest.mark.parametrize(
    ("source", "output", "kinds"),
    [
        ("We commence prior to June.", "We start before June.", ["swap"]),
        ("The council’s decision is final.", "The council’s choice is final.", ["swap"]),
        ("The applicant's form is here.", "The person's form is here.", ["swap"]),
        ("It is the tenant who pays.", "It is the tenant's son who pays.", ["swap"]),
        ("You do not pay.", "You don't pay.", ["swap"]),
        ("We met Ann, who was late.", "We met Ann. She was late.", ["split"]),
        ("We met the tall mayor in all of them.", "We met the mayor in all them.", ["drop", "trim"]),
        ("We quickly paid the students' $5 today.", "We paid the students' $5 quickly today.", ["swap"]),
        ("Pay the fee.", "Please pay the fee now.", ["swap", "swap"]),
    ],
)
def test_an_output_becomes_edits_that_rebuild_it(source, output, kinds):
    found = changes(source, output)
    assert [change.kind for change in found] == kinds
    assert apply_edits(source, realise(Sentence.of(source), found, "’" if "’" in source else "'")) == output


@pytest.mark.parametrize(
    ("source", "output", "allowed"),
    [
        ("We assist US forces.", "We help us forces.", False),
        ("Take 5 mg daily.", "Take 5 MG each day.", False),
        ("We call it plain.", 'We call it "plain".', False),
        ("We assist US forces.", "We help US forces.", True),
    ],
)
def test_guards_see_a_fact_that_changes_case_and_a_new_quotation(source, output, allowed):
    assert {Guard(Sentence.of(source)).allows(change) for change in changes(source, output)} == {allowed}


def test_both_halves_of_a_move_are_one_change():
    (change,) = changes("The form yesterday was sent by post.", "The form was sent by post yesterday.")
    assert change.new.count("yesterday") == 1


def test_what_stays_of_a_tokenised_source_keeps_its_own_tokenisation():
    source = "The U.S. army -LRB- `` big '' -RRB- commenced in 1,775 ."
    output = split_tokens(source.replace("commenced", "began work"))
    assert Rewriting(Sentence.of(source)).spaced(output) == source.replace("commenced", "began work")


words = st.lists(st.sampled_from(["it", "it's", "'s", "can't", "cat", "dog", ",", "."]), max_size=8).map(" ".join)


@given(words.filter(bool), words)
def test_changes_never_overlap(source, output):
    found = changes(source, output)
    edges = [edge for change in found for edge in (change.first, change.stop)]
    assert edges == sorted(edges)
    assert all(change.first < change.stop for change in found)
    assert bool(found) == (split_tokens(source) != split_tokens(output))
