from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from plainer.text.sentences import MAX_SENTENCE_CHARACTERS, paragraph_spans, passage_sentences
from plainer.text.words import Sentence


@given(st.text(st.sampled_from('ab .?\n\r\t"é🙂-1)') | st.characters()))
def test_sentences_and_words_cover_all_but_white_space_in_order(text):
    spans = list(passage_sentences(text))
    assert all(left[1] <= right[0] for left, right in pairwise(spans))
    words = [word for start, end in spans for word in Sentence.of(text[start:end]).words]
    assert "".join(words) == "".join(text.split())


@pytest.mark.parametrize(
    "paragraphs",
    [
        ["A line that is wrapped at a fixed width by the\nCouncil, and goes on for a while before it\nends."],
        ["Your rights", "You can appeal against the decision that we have made\nat any time."],
        ["Bring these:", "- a passport, which must not have run\n  out", "- a bill", "(a) a photograph"],
        ["Dear Sir,", "Thank you for your letter of last week about the bins."],
    ],
)
def test_hard_wraps_join_but_headings_and_items_do_not(paragraphs):
    text = "\n".join(paragraphs)
    assert [text[start:end] for start, end in paragraph_spans(text)] == paragraphs


def test_text_with_no_full_stop_is_parted_between_words():
    text = "word " * MAX_SENTENCE_CHARACTERS
    parts = [text[start:end] for start, end in passage_sentences(text)]
    assert max(map(len, parts)) <= MAX_SENTENCE_CHARACTERS
    assert " ".join(parts).split() == text.split()


def test_compounds_numbers_and_addresses_are_single_words():
    text = "Don’t e-mail a.b@c.org (£1,250.50), see https://x.org/a?b[]=1."
    assert Sentence.of(text).words == (
        *(
            "Don’t",
            "e-mail",
            "a.b@c.org",
            "(",
            "£",
            "1,250.50",
            ")",
            ",",
            "see",
            "https://x.org/a?b[]=1",
            ".",
        ),
    )
