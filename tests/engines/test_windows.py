from hypothesis import given
from hypothesis import strategies as st

from plainer.engines.windows import windows


@given(st.lists(st.integers(1, 8), max_size=300), st.integers(20, 120))
def test_every_word_is_owned_once_by_a_window_that_fits(lengths, size):
    found = list(windows(lengths, size))
    assert [word for window in found for word in window.own] == list(range(len(lengths)))
    for start, stop, own in found:
        assert start <= own.start < own.stop <= stop
        assert sum(lengths[start:stop]) <= size


def test_inner_windows_have_context_on_both_sides():
    assert list(windows([1] * 200, 100))[1] == (60, 160, range(80, 140))
