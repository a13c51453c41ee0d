import pytest
import sacrebleu
from hypothesis import given
from hypothesis import strategies as st
from sacrebleu.tokenizers.tokenizer_13a import Tokenizer13a

from plainer.evaluation.bleu import BLEU
from plainer.evaluation.faithfulness import OPERATIONS, Faults, find_faults
from plainer.evaluation.fkgl import paper_syllables, sentence_count
from plainer.evaluation.grammar import grammar_metric, is_installed
from plainer.evaluation.normalise import normalise
from plainer.evaluation.sari import corpus_sari
from plainer.evaluation.scoring import compare, evaluate
from plainer.evaluation.test_sets import TestSet

SOURCE = "About 95 species are currently accepted."
REFERENCES = [
    "About 95 species are currently known.",
    "About 95 species are now accepted.",
    "95 species are now accepted.",
]


@pytest.mark.parametrize(
    ("output", "expected"),
    [
        ("About 95 you now get in.", [31.3502, 8.3333, 22.5275, 63.1899]),
        ("About 95 species are now agreed.", [63.2374, 32.1429, 79.3750, 78.1944]),
        ("About 95 species are currently agreed.", [46.7293, 0.0, 77.6605, 62.5275]),
    ],
)
def test_sari_and_bleu_of_one_example(output, expected):
    scored = evaluate(TestSet("one", [SOURCE], [REFERENCES]), [output])
    assert [scored[key].value for key in ("sari", "add", "keep", "delete")] == pytest.approx(expected, abs=1e-4)
    assert corpus_sari([SOURCE], [output], [REFERENCES]) == pytest.approx(expected[0], abs=1e-4)
    assert scored["bleu"].value == pytest.approx(
        sacrebleu.corpus_bleu([output], [[r] for r in REFERENCES], lowercase=True).score
    )


@given(st.lists(st.sampled_from([*"aB1.,-'/ \n\u00a0é", "&amp;", "&quot;", "<skipped>"])).map("".join))
def test_tokenising_word_by_word_equals_13a_on_the_line(line):
    assert normalise(line) == tuple(Tokenizer13a()(line.lower()).split())


@given(st.lists(st.lists(st.text("ab ", max_size=20), min_size=3, max_size=3), min_size=1, max_size=4))
def test_bleu_equals_sacrebleu(rows):
    outputs, *references = map(list, zip(*rows, strict=True))
    scored = evaluate(TestSet("random", outputs, [row[1:] for row in rows]), outputs, [BLEU], resamples=1)
    assert scored["bleu"].value == pytest.approx(sacrebleu.corpus_bleu(outputs, references).score)


def test_the_papers_syllables_and_sentences():
    counts = {
        "table": 2,
        "people": 1,
        "area": 2,
        "media": 3,
        "queue": 2,
        "beautiful": 4,
        "lately": 2,
        "language": 2,
        "she": 0,
        "60": 2,
    }
    assert {word: paper_syllables(word) for word in counts} == counts
    assert [sentence_count(line.split()) for line in ("", "dr . no .", 'a . " )', "a . . . b")] == [
        0,
        2,
        1,
        4,
    ]


def test_empty_outputs_score_without_failing():
    scored = evaluate(TestSet("two", [SOURCE, ""], [REFERENCES, ["", "", ""]]), ["", ""])
    assert (scored["bleu"].value, scored["fkgl"].value, scored["keep"].value) == (0, 0, 0)


def test_the_paired_test_sees_a_steady_gain_inside_wide_intervals():
    sources = [" ".join(["word"] * (3 + 2 * n)) + " organisation ." for n in range(40)]
    test_set = TestSet("lengths", sources, [()] * 40)
    plain, hard = (
        evaluate(test_set, [s.replace("organisation", word) for s in sources]) for word in ("group", "council")
    )
    assert plain["fkgl"].low < hard["fkgl"].value < plain["fkgl"].high
    gap = compare(plain, hard)["fkgl"]
    assert gap.high < 0
    assert gap.p < 0.01
    assert compare(plain, plain)["fkgl"] == (0, 0, 0, 1)


@pytest.mark.parametrize(
    ("source", "output", "faults"),
    [
        (
            "It cost 1,500 dollars in 1990.",
            "It cost 150 dollars.",
            Faults(("150", "1500", "1990"), (), False),
        ),
        ("He met Ada Byron in York.", "he met byron in leeds .", Faults((), ("Ada", "York"), False)),
        ("You must not drive.", "You must drive.", Faults((), (), True)),
        ("You may drive.", "You may not drive.", Faults((), (), True)),
        (
            "Two (of 1,000) didn't see York's wall.",
            "2 -lrb- of 1000 -rrb- did n't see york 's wall .",
            Faults((), (), False),
        ),
        ("We left. However, it rained.", "We left. But it rained.", Faults((), (), False)),
        ("Funds are insufficient.", "There is not enough money.", Faults((), (), False)),
        ("The fee is non-refundable.", "The fee is not paid back.", Faults((), (), False)),
        ("Pay now, except where it is free.", "Pay now. This does not apply where it is free.", Faults((), (), False)),
        ("Pay now where it is free.", "Pay now. This does not apply where it is free.", Faults((), (), True)),
        ("Initially he was unable to go.", "At first he could not go.", Faults((), (), False)),
    ],
)
def test_faults(source, output, faults):
    assert find_faults(source, output) == faults


@pytest.mark.parametrize(
    ("output", "counts"),
    [
        ("We met Byron, a poet, in the town. It lies on the old road to York.", [1, 0, 0]),
        ("we met byron , a poet , in the town . it lies on the old road to york .", [1, 0, 0]),
        ("We met Byron in the town that lies on the old road to York.", [0, 1, 0]),
        ("We met Byron, a poet, in the town.", [0, 1, 0]),
        ("We met Keats, a poet, in the town that lies on the old road to it.", [0, 0, 1]),
    ],
)
def test_splits_shortenings_and_replaced_names(output, counts):
    assert (
        OPERATIONS.counts("We met Byron, a poet, in the town that lies on the old road to York.", output, []) == counts
    )


def test_names_are_not_scored_where_the_source_has_no_capitals():
    assert "name_faults" not in evaluate(TestSet("low", ["he met byron ."], [()]), ["he met ."]).samples


@pytest.mark.skipif(not is_installed(), reason="needs link-grammar")
def test_word_salad_no_longer_parses():
    sources = ["The town is on the coast.", "We met Byron in York.", "Of the the in."]
    outputs = ["It is is of the of the . . in the in", "we saw byron in york .", "!echo of the the"]
    assert evaluate(TestSet("s", sources, [()] * 3), outputs, [grammar_metric()])["unparsed"].value == 50
