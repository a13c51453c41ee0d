from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from plainer import Edit, PlainerError
from plainer.edits import apply_edits, compose


@st.composite
def edits_of(draw, text):
    cuts = sorted(draw(st.sets(st.integers(0, len(text)), max_size=8)))
    spans = zip(cuts[::2], cuts[1::2], strict=False)
    return [Edit(start, end, text[start:end], draw(st.text("xyz ", max_size=4))) for start, end in spans]


@given(st.text("abc 🙂\n", max_size=30), st.data())
def test_composed_edits_do_both_passes_in_source_offsets(text, data):
    first = data.draw(edits_of(text))
    middle = apply_edits(text, first)
    second = data.draw(edits_of(middle))
    composed = compose(text, first, second)
    assert apply_edits(text, composed) == apply_edits(middle, second)
    assert all(left.end <= right.start for left, right in pairwise(composed))


def test_an_edit_of_an_edit_becomes_one_and_others_stay_apart():
    first = [Edit(0, 7, "utilize", "employ", confidence=0.9)]
    second = [Edit(0, 6, "employ", "use", confidence=0.5), Edit(11, 19, "enormous", "big", confidence=0.7)]
    assert compose("utilize the enormous box", first, second) == [
        Edit(0, 7, "utilize", "use", confidence=0.45),
        Edit(12, 20, "enormous", "big", confidence=0.7),
    ]


def test_a_pass_that_undoes_another_leaves_no_edit():
    assert compose("big", [Edit(0, 3, "big", "large")], [Edit(0, 5, "large", "big")]) == []


@pytest.mark.parametrize(
    "edits",
    [[Edit(0, 3, "cat", "x")], [Edit(0, 3, "abc", "x"), Edit(2, 4, "cd", "y")], [Edit(9, 9, "", "x")]],
)
def test_foreign_or_overlapping_edits_are_refused(edits):
    with pytest.raises(PlainerError):
        apply_edits("abcdef", edits)
