import re
from itertools import combinations

import pytest

from plainer.edits import apply_edits
from plainer.text.articles import article_for
from plainer.text.changes import Change, in_whole_words
from plainer.text.realise import realise
from plainer.text.words import Sentence

MARK = re.compile(r"\[(.*?)>(.*?)\]", re.DOTALL)


def realised(marked):
    """The source and the edits for changes written as [old>new]."""
    sentence = Sentence.of(MARK.sub(r"\1", marked))
    changes = []
    for mark in MARK.finditer(marked):
        start = len(MARK.sub(r"\1", marked[: mark.start()]))
        first, stop, new = in_whole_words(sentence, start, start + len(mark[1]), mark[2])
        changes.append(Change(first, stop, tuple(new)))
    return sentence.text, realise(sentence, changes)


@pytest.mark.parametrize(
    ("marked", "expected"),
    [
        ("[Prior to>before] noon, pay.", "Before noon, pay."),
        ("1) [Commence>start] work.", "1) Start work."),
        ("It was an [enormous>huge] delay.", "It was a huge delay."),
        ("A [supplementary>extra] fee.", "An extra fee."),
        ("Vitamin A [assists>aids] sight.", "Vitamin A aids sight."),
        ("It took [numerous>a] hour.", "It took an hour."),
        ("It is a [very>] old one.", "It is an old one."),
        ("[Please note that>] the office is shut.", "The office is shut."),
        ("It is[, however,>] shut.", "It is shut."),
        ("It is shut [(for now)>].", "It is shut."),
        ("It is shut, [basically>].", "It is shut."),
        ("It ([basically>] all of it) is shut.", "It (all of it) is shut."),
        ("The shop[—a small one—>]is shut.", "The shop is shut."),
        ("We paid [and>.] they left.", "We paid. They left."),
        ("We paid[, which>. this] helped.", "We paid. This helped."),
        ("We paid[;>and] they left.", "We paid and they left."),
        ("We paid[, and>.] iPads came.", "We paid. iPads came."),
        ("We paid[, and>.] my_file came.", "We paid, and my_file came."),
        ("Pay  [prior to>before]   noon.", "Pay  before   noon."),
        ("Pay [prior\n   to>before] noon.", "Pay before\n   noon."),
        ("We paid[,\r\nand they>. they] left.", "We paid.\r\nThey left."),
        ("It is [basically>]\nshut.", "It is\nshut."),
        ("[Basically>].", "Basically."),
    ],
)
def test_capitals_articles_and_spacing(marked, expected):
    assert apply_edits(*realised(marked)) == expected


@pytest.mark.parametrize(
    ("marked", "outcomes"),
    [
        (
            "We paid[, and>.] [subsequently>later] left.",
            {"We paid, and subsequently left.", "We paid. Later left."},
        ),
        ("[Basically>] an [enormous>huge] fee.", {"Basically an enormous fee.", "A huge fee."}),
        ("A [really>] [enormous>huge] fee.", {"A really enormous fee.", "A huge fee."}),
        (
            "We [utilize>use] [additional>more] staff.",
            {f"We {a} {b} staff." for a in ("utilize", "use") for b in ("additional", "more")},
        ),
    ],
)
def test_every_subset_of_edits_is_well_formed(marked, outcomes):
    text, edits = realised(marked)
    assert {apply_edits(text, subset) for n in range(len(edits) + 1) for subset in combinations(edits, n)} == outcomes


def test_alternatives_cover_the_same_range():
    (edit,) = realise(Sentence.of("An enormous fee."), [Change(1, 2, ("huge",), alternatives=(("big",), ("awful",)))])
    assert (edit.old, edit.new, edit.alternatives) == ("An enormous", "A huge", ("A big", "An awful"))


@pytest.mark.parametrize(
    "phrase",
    "an hour,a house,a user,an uncle,a unit,an unimportant,an urgent,"
    "a usual,a one-off,an onerous,an NHS,a UK,a euro,an 18,a 180,an 80,an upper,a useful".split(","),
)
def test_articles_go_by_sound(phrase):
    article, word = phrase.split()
    assert article_for(word) == article
