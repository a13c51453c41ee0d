import pytest

from plainer.text.readability import Counts, count, syllables


@pytest.mark.parametrize(
    ("word", "expected"),
    {
        "idea": 3,
        "baked": 1,
        "queue": 1,
        "table": 2,
        "wanted": 2,
        "Business": 2,
        "didn’t": 2,
        "well-being": 3,
        "rhythm": 2,
        "1990": 1,
        "blorpified": 3,
    }.items(),
)
def test_syllables(word, expected):
    assert syllables(word) == expected


def test_the_grade_counts_words_and_not_punctuation():
    counts = count("The committee considered it, briefly.\n\nNobody objected!")
    assert counts == Counts(sentences=2, words=7, syllables=16)
    assert counts.grade == 12.7


def test_no_words_is_grade_zero():
    assert count(" ... ").grade == 0
