import pytest
from hypothesis import given
from hypothesis import strategies as st

from plainer.text.tokens import as_words, split_tokens, token_spans


@pytest.mark.parametrize(
    "text",
    ["Ann’s dog (a pug) can't say “no”.", "Ann 's dog -LRB- a pug -RRB- ca n't say `` no '' ."],
)
def test_raw_and_tokenised_text_give_the_same_tokens(text):
    assert " ".join(split_tokens(text)) == """Ann 's dog ( a pug ) ca n't say " no " ."""


def test_a_quoted_word_is_not_a_clitic():
    assert split_tokens("the 'd-day' and 'real' one") == ("the", "'", "d-day", "'", "and", "'", "real", "'", "one")


def test_clitics_go_back_on_their_words():
    assert as_words(["'s", "it", "'s", "ca", "n't", "'"]) == ["'s", "it's", "can't", "'"]


@given(st.text("ant's’ `-LRB.,é1"))
def test_tokens_cover_all_but_white_space_in_order(text):
    assert "".join(text[start:end] for start, end in token_spans(text)) == "".join(text.split())
