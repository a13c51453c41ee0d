import itertools

from plainer import Simplifier
from plainer.corpora.pairs import Pair
from plainer.model.folder import ModelFolder
from plainer.training.phrase.pair_edits import labelled_from


def test_pairs_become_labelled_edits_without_capitals_articles_or_lost_punctuation():
    pair = Pair("An enormous dog, which is Bob’s, met the mayor.", "A huge dog. It is Bobs and met Mayor Smith.")
    (row,) = labelled_from([pair])
    found = [(" ".join(row.sentence.words[e.first : e.stop]), " ".join(e.new), e.kind, e.adds_name) for e in row.edits]
    assert found[:2] == [("enormous", "huge", "swap", False), (", which", ". it", "split", False)]
    assert found[-1][3]
    assert next(labelled_from([Pair("It’s Bob’s – “dog”.", "Its Bobs dog.")])).edits == []


def test_pieces_of_a_larger_rewrite_are_not_learned():
    (row,) = labelled_from([Pair("Prices have risen, the board is saying.", "Prices rose, the board says.")])
    assert row.edits == []


def test_two_commands_teach_the_default_model_a_house_wording(plainer, tmp_path):
    people, things = ["tenant", "owner", "manager", "applicant"], ["form", "letter", "notice", "report", "request"]
    for level, verb in (("before", "transmit"), ("after", "mail")):
        (tmp_path / "documents" / level).mkdir(parents=True)
        for person, thing in itertools.product(people, things):
            text = f"The {person} will {verb} the {thing} to the regional administration department."
            (tmp_path / "documents" / level / f"{person} {thing}.txt").write_text(text)
    assert plainer("align", "documents", "-o", "pairs").status == 0
    assert plainer("adapt", "pairs", "-o", "model", "--epochs", 4).status == 0

    text = "The landlord will transmit the agreement to the regional administration department."
    assert "mail" not in Simplifier().simplify(text).text
    assert "will mail the" in Simplifier(model="model").simplify(text).text
    assert Simplifier(model="model").simplify("We will commence the work prior to June.").text == (
        "We will start the work before June."
    )
    assert list(ModelFolder.open("model").levels) == ["light", "standard", "bold"]
    assert plainer("adapt", "pairs", "--model", "model", "-o", "model").failed_with("is an input")
