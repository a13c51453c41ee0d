import pytest

from plainer import Glossary, InputError, Simplifier
from plainer.glossary import find_project_glossary, read_glossary

HOUSE = Glossary(
    keep=["additional leave"],
    replace={
        "initiate": "begin",
        "minor": "child",
        "levy": "extra fee",
        "Tenant": "you",
        "hereby": "",
        "tax": "Council Tax",
    },
)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("We initiated it and she initiates more.", "We began it and she begins more."),
        ("It has already initiated.", "It has already begun."),
        ("Initiating work takes time.", "Beginning work takes time."),
        ("All minors pay a levy.", "All children pay an extra fee."),
        ("We hereby ask Tenant to tell each tenant.", "We ask you to tell each tenant."),
        ("Pay the tax, as the council tax is due.", "Pay the Council Tax, as the council tax is due."),
        ("Ask the Levy Board about the `levy` field.", "Ask the Levy Board about the `levy` field."),
        ("How to Initiate a Claim", "How to Begin a Claim"),
        ("Take additional leave for additional rest.", "Take additional leave for extra rest."),
    ],
)
def test_house_replacements_are_inflected_and_realised(rules, text, expected):
    assert Simplifier(glossary=HOUSE).simplify(text).text == expected


def test_the_model_neither_replaces_a_house_term_nor_writes_a_banned_one(rules):
    simplifier = Simplifier(glossary=Glossary(replace={"buy": "purchase", "start": "open"}))
    assert simplifier.simplify("We purchase it and commence work.").edits == []


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("g.toml", 'keep = ["annual leave"]\n[replace]\ncommence = "start"\n'),
        ("g.toml", '[glossary]\nkeep = ["annual leave"]\nreplace = {commence = "start"}\n'),
        ("g.CSV", "Our terms\r\n\r\nTerm;Replacement\r\nannual leave;\r\n;\r\n commence ;start\r\n"),
    ],
)
def test_glossary_files(tmp_path, name, content):
    (tmp_path / name).write_text(content, "utf-8-sig")
    assert read_glossary(tmp_path / name) == Glossary(["annual leave"], {"commence": "start"})


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("kep = []", "unknown key 'kep'"),
        ('keep = "leave"', "must be a list"),
        ("replace = {a = 1}", "must be a table"),
        ('keep = ["Fee"]\nreplace = {fee = "cost"}', "both to keep and to replace"),
        ("keep = [", "not valid TOML"),
    ],
)
def test_a_bad_glossary_names_the_cause(tmp_path, content, message):
    (tmp_path / "g.toml").write_text(content)
    with pytest.raises(InputError, match=message):
        read_glossary(tmp_path / "g.toml")


def test_the_project_file_is_found_from_a_folder_below(tmp_path):
    (tmp_path / "plainer.toml").touch()
    assert find_project_glossary(tmp_path / "docs" / "letters") == tmp_path / "plainer.toml"
