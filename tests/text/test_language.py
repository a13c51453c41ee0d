import pytest

from plainer.text.language import is_english_prose
from plainer.text.words import Sentence


@pytest.mark.parametrize(
    "text",
    [
        "Commence work immediately.",
        "Purchase tickets at La Scala or El Prado.",
        "The de facto owner may die intestate.",
        "The café lists 豆腐 for guests.",
        "Set max_size to the value that you require.",
        "submit the form(s) to us;",
    ],
)
def test_english(text):
    assert is_english_prose(Sentence.of(text))


@pytest.mark.parametrize(
    "text",
    [
        "La commission demande une assistance.",
        "El personal debe utilizar un formulario similar.",
        "Die Assistance ist optional und additional.",
        "Мы начнём работу prior to June.",
        "result = utilize(items, commence=True)",
        "import utilize",
    ],
)
def test_not_english_prose(text):
    assert not is_english_prose(Sentence.of(text))
