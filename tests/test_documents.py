"""What holds across a whole document: its terms, its spelling, its explanations and its grade."""

import json
from dataclasses import replace

import pytest
from support import RuleEngine

from plainer import Glossary, Simplifier, UsageError
from plainer.glossary import read_glossary
from plainer.terms.lookup import packaged_dictionary
from plainer.text.words import keys_of


def simplifier(engine, **settings):
    made = Simplifier(**settings)
    made._engine = engine
    return made


class ChangingEngine(RuleEngine):
    """Prefers another replacement in sentences about a boat."""

    def propose(self, sentence, options, admit):
        usual = RuleEngine({"vendor": "seller"}).propose(sentence, options, admit)
        if "boat" not in sentence.keys:
            return usual
        return [replace(usual[0], new=("trader",)), replace(usual[0], is_rival=True)]


def test_a_term_gets_one_replacement_in_a_document_and_its_own_in_the_next():
    texts = ["The vendor has a car. The vendor has a boat.", "The vendor has a boat."]
    results = simplifier(ChangingEngine()).simplify_many(texts)
    assert [r.text for r in results] == ["The seller has a car. The seller has a boat.", "The trader has a boat."]


def test_two_terms_never_become_one_word():
    engine = RuleEngine({"vendor": "seller", "merchant": "seller"})
    text = "We paid the vendor in the spring. We paid the merchant in the autumn."
    assert simplifier(engine).simplify(text).text == text.replace("vendor", "seller")


@pytest.mark.parametrize(("cue", "word"), [("colour", "neighbours"), ("color", "neighbors")])
@pytest.mark.parametrize("written", ["neighbours", "neighbors"])
def test_replacements_follow_the_documents_spelling(cue, word, written):
    result = simplifier(RuleEngine({"residents": written})).simplify(f"We like the {cue}. Tell the residents about it.")
    assert [edit.new for edit in result.edits] == [word]


def test_a_term_of_art_is_not_swapped():
    result = simplifier(RuleEngine({"annual": "yearly"})).simplify("Book annual leave after the annual picnic.")
    assert result.text == "Book annual leave after the yearly picnic."


def test_a_term_is_explained_once_and_only_on_request():
    text = "The incubation period is short. The incubation period may vary."
    plain = packaged_dictionary().terms["incubation period"].explanation
    assert simplifier(RuleEngine()).simplify(text).text == text
    (edit,) = simplifier(RuleEngine(), explain=True).simplify(text).edits
    assert (edit.start, edit.end, edit.new, edit.kind) == (21, 21, f" ({plain})", "explain")


def test_a_term_that_the_author_explains_is_left_alone():
    text = "The incubation period (the wait) is short. The incubation period may vary."
    assert simplifier(RuleEngine(), explain=True).simplify(text).edits == []


def test_a_sense_that_the_verifier_doubts_waits_for_a_later_use():
    class Doubting(RuleEngine):
        def confirm(self, sentence, explanations):
            return [replace(change, confidence=0.1 if "eggs" in sentence.keys else 0.99) for change in explanations]

    text = "The incubation period of eggs is long. The incubation period of flu is short."
    (edit,) = simplifier(Doubting(), explain=True).simplify(text).edits
    assert text[edit.start :] == " of flu is short."


def test_the_glossary_overrides_the_dictionary(tmp_path):
    (tmp_path / "terms.csv").write_text("Term;Replacement;Explanation\nzorb;;our van\n")
    assert read_glossary(tmp_path / "terms.csv").explain == {"zorb": "our van"}
    glossary = Glossary(explain={"Annual leave": "your days off", "incubation period": "", "zorb": "our van"})
    text = "Use annual leave in the incubation period, and take the zorb."
    expected = "Use annual leave (your days off) in the incubation period, and take the zorb (our van)."
    assert simplifier(RuleEngine(), explain=True, glossary=glossary).simplify(text).text == expected


def test_the_dictionary_is_large_and_every_term_can_be_found():
    dictionary = packaged_dictionary()
    assert len(dictionary.terms) >= 3000
    assert [name for name in dictionary.terms if " ".join(keys_of(name)) != name] == []
    assert all(term.explanation.isascii() and "(" not in term.explanation for term in dictionary.terms.values())


GRADED = "We utilize additional machinery. They purchase enormous containers."
SURE = {"utilize": 0.99, "additional": 0.98, "purchase": 0.995, "enormous": 0.97}


def test_a_grade_takes_the_surest_edits_and_no_more_than_it_needs():
    every = simplifier(RuleEngine(confidences=SURE))
    full = every.simplify(GRADED)
    result = every.using(grade=full.grade.before - 3).simplify(GRADED)
    assert [edit.old for edit in result.edits] == ["utilize", "purchase"]
    assert result.grade.after <= full.grade.before - 3
    assert not result.missed_grade
    assert every.using(grade=30).simplify(GRADED).edits == []


def test_a_grade_out_of_reach_takes_every_edit_and_says_so(plainer):
    result = simplifier(RuleEngine(confidences=SURE), grade=0).simplify(GRADED)
    assert (len(result.edits), result.missed_grade) == (4, True)
    run = plainer("simplify", "--grade", 0, "--show", "json", stdin=GRADED)
    assert "cannot bring" in run.err
    assert json.loads(run.out)["grade"]["after"] > 0


@pytest.mark.parametrize("grade", [-1, float("nan"), 99])
def test_a_grade_must_be_one(grade):
    with pytest.raises(UsageError, match="from 0 to 30"):
        Simplifier(grade=grade)
