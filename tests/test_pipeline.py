import pytest
from support import RuleEngine

from plainer.edits import apply_edits
from plainer.levels import Level
from plainer.pipeline import edit_sentence, jobs_of
from plainer.text.changes import Change
from plainer.text.locks import Terms
from plainer.text.passage import Passage

EVERYTHING = dict.fromkeys(["swap", "trim", "split", "drop"], 0.5)


def edits_for(text, rules, level=None, confidences=None, **passage):
    engine = RuleEngine(rules, confidences)
    jobs = jobs_of(Passage(text, **passage), Terms.of([text]))
    return [edit for job in jobs for edit in edit_sentence(job, engine, level or Level(EVERYTHING))]


def test_a_level_picks_by_kind_and_confidence():
    rules = {"commence": "start", "purchase": "buy", "in order to": "to"}
    edits = edits_for("We commence in order to purchase it.", rules, Level({"swap": 0.8}), {"purchase": 0.7})
    assert [edit.old for edit in edits] == ["commence"]


def test_the_surer_of_two_overlapping_changes_wins():
    rules = {"prior": "earlier", "prior to": "before"}
    assert [edit.new for edit in edits_for("Pay prior to noon.", rules, confidences={"prior": 0.6})] == ["before"]


@pytest.mark.parametrize(
    ("text", "rules", "expected"),
    [
        ("Read the rules and regulations.", {"regulations": "rules"}, "Read the rules and regulations."),
        ("It rose up to approaching that.", {"approaching": "up to"}, "It rose up to approaching that."),
        (
            "A resident who is not the inhabitant pays.",
            {"resident": "tenant", "inhabitant": "tenant"},
            "A tenant who is not the inhabitant pays.",
        ),
        (
            "A resident who is not the resident pays.",
            {"resident": "tenant"},
            "A tenant who is not the tenant pays.",
        ),
    ],
)
def test_words_are_not_doubled_and_two_terms_stay_two(text, rules, expected):
    assert apply_edits(text, edits_for(text, rules)) == expected


def test_later_passes_are_reported_against_the_source():
    text = "Staff utilize it, and they then commence the work."
    rules = {"utilize": "employ", "employ": "use", "commence": "start"}
    edits = edits_for(text, rules, Level(EVERYTHING, passes=3))
    assert [(edit.old, edit.new) for edit in edits] == [("utilize", "use"), ("commence", "start")]


def test_composed_edits_are_guarded_again():
    """Each step is allowed, but together they turn the word into its opposite."""
    edits = edits_for(
        "The act is unlawful here.", {"unlawful": "shady", "shady": "lawful"}, Level(EVERYTHING, passes=2)
    )
    assert [edit.new for edit in edits] == ["shady"]


def test_locked_ranges_hold_in_later_passes():
    text = "Staff utilize the enormous box."
    edits = edits_for(text, {"utilize": "use", "enormous": "big"}, Level(EVERYTHING, passes=2), locked=((18, 26),))
    assert apply_edits(text, edits) == "Staff use the enormous box."


def test_headings_and_fragments_are_never_split():
    text = "Tenants pay the rent monthly, and they keep the flat clean"
    rules = {", and they": ". they"}
    assert len(edits_for(text + ".", rules)) == 1
    assert edits_for(text, rules) == []
    assert edits_for(text + ".", rules, heading=True) == []


def test_an_easy_sentence_needs_a_greater_gain():
    level = Level({"swap": 0.5}, min_gain=0.2, min_gain_if_easy=0.8)
    wanted = [[level.wants(Change(0, 1, (), gain=gain), grade) for gain in (0.1, 0.5, 0.9)] for grade in (3, 14)]
    assert wanted == [[False, False, True], [False, True, True]]
