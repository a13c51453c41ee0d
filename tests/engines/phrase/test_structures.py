"""Moves, given the parts that a tagger would mark."""

from dataclasses import replace

import numpy as np
import pytest
from support import RuleEngine

from plainer.edits import apply_edits
from plainer.engines.phrase.passives import read_verbs
from plainer.engines.phrase.structures import PLURAL, best_rewrite, find_sites
from plainer.engines.phrase.subjects import SLOT, fill_slot, with_slot
from plainer.levels import Level
from plainer.pipeline import edit_sentence, jobs_of
from plainer.text.changes import ALL_KINDS, Change
from plainer.text.locks import Terms
from plainer.text.passage import Passage
from plainer.text.words import Sentence, keys_of

VERBS = read_verbs(
    """issue issues issued issued issuing
send sends sent sent sending
carry carries carried carried carrying
take takes took taken taking
sign signs signed signed signing"""
)


class MovingEngine(RuleEngine):
    def __init__(self, first, last, plural):
        super().__init__()
        self.parts = first, last, plural

    def propose(self, sentence, options, admit):
        first, last, plural = self.parts
        (site,) = find_sites(sentence, VERBS)
        firsts = [i for i in site.firsts if sentence.words[i] == first]
        move = site.rewrite(firsts[-1], next(i for i in site.lasts if sentence.words[i] == last), plural)
        new = tuple(word.lower() if word == sentence.words[0] else word for word in move.new)
        return [replace(move, new=new, confidence=0.9), *super().propose(sentence, options, admit)]


def moved(text, first, last, plural=False, **passage):
    (job,) = jobs_of(Passage(text, **passage), Terms.of([text]))
    return edit_sentence(job, MovingEngine(first, last, plural), Level(dict.fromkeys(ALL_KINDS, 0.5)))


@pytest.mark.parametrize(
    ("text", "parts", "expected"),
    [
        ("A permit can be issued by us today.", ("A", "us", True), "We can issue a permit today."),
        ("The form is signed by the clerk.", ("The", "clerk"), "The clerk signs the form."),
        ("The forms were not taken by the clerk.", ("The", "clerk"), "The clerk did not take the forms."),
        ("The forms have been sent to you by Dr Okafor.", ("The", "Okafor"), "Dr Okafor has sent the forms to you."),
        ("It is being carried out by two teams.", ("It", "teams", True), "Two teams are carrying it out."),
        ("Later, they were sent away by me.", ("they", "me"), "Later, I sent them away."),
        ("A pass can only be issued by staff.", ("A", "staff", True), "Only staff can issue a pass."),
        ("Keep the form that was sent by us.", ("that", "us", True), "Keep the form that we sent."),
        ("The £40 refund will be sent by us.", ("The", "us", True), "We will send the £40 refund."),
        (
            "The fee, which covers the cost of the first visit, is due on the first day.",
            ("which", "visit"),
            "The fee covers the cost of the first visit. The fee is due on the first day.",
        ),
        (
            "Unless you write to us this week, we will close the case.",
            ("Unless", "week"),
            "We will close the case. This does not apply if you write to us this week.",
        ),
    ],
)
def test_words_are_moved_and_inflected(text, parts, expected):
    (edit,) = moved(text, *parts)
    assert (apply_edits(text, [edit]), edit.kind) == (expected, "rewrite")


def test_a_move_carries_the_swaps_inside_it_and_leaves_the_rest_to_review():
    text = "Additional forms will be sent by us prior to the start."
    edits = moved(text, "Additional", "us", True)
    assert [edit.new for edit in edits] == ["We will send extra forms", "before"]
    assert edits[0].reason == "Says first who does it."


@pytest.mark.parametrize("passage", [{"seams": (4,)}, {"locked": ((4, 8),)}, {"heading": True}])
def test_words_do_not_move_across_formatting_or_in_a_heading(passage):
    assert moved("The form is signed by the clerk.", "The", "clerk", **passage) == []


@pytest.mark.parametrize(
    ("text", "first", "last"),
    [
        ("No work shall start until a pass is issued by us.", "No", "us"),
        ("The form is long and should be signed by us.", "The", "us"),
        ("The form is signed by us and sent to you.", "The", "us"),
        ("The form is signed by us and is final.", "The", "us"),
        ("The form is signed by the clerk, who keeps it.", "The", "clerk"),
        ("The form is signed by Ada, our clerk, today.", "The", "clerk"),
        ("The form is signed by us or by the clerk.", "The", "clerk"),
        ("The form may not be signed by anyone else.", "The", "else"),
    ],
)
def test_a_passive_stays_where_the_new_order_would_break_the_sentence(text, first, last):
    sentence = Sentence.of(text)
    (site,) = find_sites(sentence, VERBS)
    assert site.rewrite(sentence.words.index(first), sentence.words.index(last), True) is None


def test_an_agent_belongs_to_the_nearest_participle():
    assert find_sites(Sentence.of("Your name was taken from a list sent by the court."), VERBS) == []


def test_a_move_does_not_part_a_name_or_a_quotation():
    assert moved("The form is signed by Dr Ada Okafor today.", "The", "Ada") == []
    assert moved('The card says "the form is signed by the clerk" on it.', "the", "clerk") == []


def test_the_tagger_chooses_the_parts_and_the_number():
    sentence = Sentence.of("Today the form is signed by two clerks at noon.")
    (site,) = find_sites(sentence, VERBS)
    pointers, tags = np.zeros((len(sentence), 4, 1), np.float32), np.zeros((len(sentence), 3), np.float32)
    pointers[site.anchor, :2], pointers[1, 2], pointers[7, 3], tags[site.anchor, PLURAL] = 1, 9, 9, 9
    move, chance = best_rewrite(site, pointers, tags)
    assert (move.first, move.new) == (1, ("two", "clerks", "sign", "the", "form"))
    assert chance > 0.99


def test_a_split_learns_a_slot_and_fills_it_from_the_source():
    sentence = Sentence.of("The county court sent a letter and will ring you.")
    new, copied = with_slot(sentence, Change(6, 7, keys_of(". the county court"), "split"))
    assert (new, copied) == ((".", "the", SLOT), (1, 3))
    pointers = np.zeros((len(sentence), 4, 1), np.float32)
    pointers[6, :2], pointers[1, 2], pointers[2, 3] = 1, 9, 9
    assert max(fill_slot(sentence, 6, new, pointers), key=lambda pair: pair[1])[0] == (".", "the", "county", "court")
