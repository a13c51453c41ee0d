from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import data_path

from plainer import InputError
from plainer.corpora.pairs import read_pairs
from plainer.engines.tst.alignment import align, tag_pairs
from plainer.engines.tst.tagged_file import parse_tagged, read_tagged, write_tagged
from plainer.engines.tst.tags import GENERAL, UNKNOWN, Tag, rewrite
from plainer.engines.tst.transformations import transform
from plainer.engines.tst.vocabulary import Vocabulary, overlap
from plainer.text.tokens import split_tokens


def tags_of(source, target):
    tagged = align(tuple(source.split()), tuple(target.split()))
    return " ".join("+".join(str(tag).removeprefix("$").removeprefix("TRANSFORM_") for tag in t) for t in tagged.tags)


@pytest.mark.parametrize(
    ("name", "token", "result"),
    [
        ("CASE_LOWER", "The", "the"),
        ("CASE_UPPER", "nhs", "NHS"),
        ("CASE_CAPITAL", "lONDON", "London"),
        ("CASE_CAPITAL_1", "iphone", "iPhone"),
        ("AGREEMENT_PLURAL", "child", "children"),
        ("AGREEMENT_PLURAL", "City", "Cities"),
        ("AGREEMENT_SINGULAR", "boxes", "box"),
        ("AGREEMENT_SINGULAR", "glass", "glass"),
        ("VERB_VB_VBD", "go", "went"),
        ("VERB_VBD_VBN", "wrote", "written"),
        ("VERB_VBN_VBG", "stopped", "stopping"),
        ("VERB_VBG_VBZ", "carrying", "carries"),
        ("VERB_VBZ_VB", "is", "be"),
        ("VERB_VBZ_VB", "went", "went"),
        ("SPLIT_HYPHEN", "up-to-date", "up to date"),
        ("SPLIT_HYPHEN", "-", "-"),
    ],
)
def test_transformations_know_real_forms(name, token, result):
    assert transform(f"TRANSFORM_{name}", token) == tuple(result.split())


@pytest.mark.parametrize(
    ("source", "target", "tags"),
    [
        ("We utilise it", "We use it now", "KEEP KEEP REPLACE_use APPEND_now"),
        ("prior to June", "before June", "KEEP REPLACE_before DELETE KEEP"),
        ("go home", "Please do go home", "APPEND_Please+APPEND_do KEEP KEEP"),
        ("the mouse ran", "The mice run", "KEEP CASE_CAPITAL AGREEMENT_PLURAL VERB_VBD_VB"),
        ("a web site", "a website", "KEEP KEEP MERGE_SPACE KEEP"),
        ("up to date", "up-to-date", "KEEP MERGE_HYPHEN MERGE_HYPHEN KEEP"),
        ("well-known man", "well known old man", "KEEP SPLIT_HYPHEN+APPEND_old KEEP"),
        ("late , but fine", "late . But fine", "KEEP KEEP REPLACE_. CASE_CAPITAL KEEP"),
    ],
)
def test_alignment_prefers_transformations(source, target, tags):
    assert tags_of(source, target) == tags


def test_each_pass_is_an_example_on_the_sentence_that_the_last_one_left():
    passes = list(align(("We", "utilise", "it"), ("We", "make", "use", "of", "it")).passes())
    assert [" ".join(example.tokens) for example in passes] == ["We utilise it", "We make it", "We make use it"]
    assert [str(tag) for example in passes for tag in example.tags if tag.word] == [
        "$REPLACE_make",
        "$APPEND_use",
        "$APPEND_of",
    ]


sentences = st.lists(st.sampled_from("a A b ab a-b a-b-a go went Goes box boxes , - 's _".split()), max_size=9)


@given(sentences.map(tuple), sentences.map(tuple))
def test_replaying_the_tags_rebuilds_the_target(source, target):
    assert align(source, target).replay() == target


def test_replaying_rebuilds_real_targets():
    """benchmarks/tagging.py checks every pair of the file."""
    pairs = read_pairs(data_path("pairs/wikipedia.tsv.gz"))[::25]
    assert [tagged.replay() for tagged in tag_pairs(pairs)] == [split_tokens(pair.target) for pair in pairs]


@pytest.mark.parametrize(
    "tags",
    ["$DELETE $KEEP $KEEP", "$REPLACE_x $KEEP $KEEP", "$KEEP $KEEP $MERGE_SPACE", "$KEEP $MERGE_SWAP @@UNKNOWN@@"],
)
def test_a_tag_that_cannot_apply_does_nothing(tags):
    assert rewrite(("a", "b"), list(map(Tag.parse, tags.split()))) == [(), ("a",), ("b",)]


def test_tagged_files_are_in_gectors_format(tmp_path):
    tagged = align(("We", "utilise", "it"), ("We", "make", "use_of", "it"))
    write_tagged(tmp_path / "tags", [tagged])
    assert (tmp_path / "tags").read_text() == (
        "$STARTSEPL|||SEPR$KEEP WeSEPL|||SEPR$KEEP utiliseSEPL|||SEPR$REPLACE_makeSEPL__SEPR$APPEND_use_of "
        "itSEPL|||SEPR$KEEP\n"
    )
    assert list(read_tagged(tmp_path / "tags")) == [tagged]


def test_gectors_own_orders_of_tags_replay():
    line = "$STARTSEPL|||SEPR$KEEP aSEPL|||SEPR$KEEPSEPL__SEPR$APPEND_b cSEPL|||SEPR$DELETESEPL__SEPR$APPEND_d"
    assert next(parse_tagged([line], "tags")).replay() == ("a", "b", "d")


def test_a_line_without_tags_is_refused():
    with pytest.raises(InputError, match="tags:2"):
        list(parse_tagged(["", "We utilise it"], "tags"))


def test_a_vocabulary_keeps_the_general_tags_and_the_commonest_words():
    common, rare = Tag("APPEND", "the"), Tag("REPLACE", "yak")
    vocabulary = Vocabulary.build(Counter({common: 9, rare: 1}), 32)
    assert vocabulary.text.split()[:3] == ["$KEEP", "$DELETE", "$APPEND_the"]
    assert vocabulary.text.split()[32:] == ["@@UNKNOWN@@", "@@PADDING@@"]
    assert vocabulary.tags[vocabulary.index(rare)] == UNKNOWN
    assert overlap(vocabulary, Vocabulary.build(Counter({rare: 1}), 32)) == (31, 31 / 32, 31 / 32)


def test_gectors_vocabulary_has_the_same_29_transformations():
    path = data_path("gec/gector-vocabulary/labels.txt")
    vocabulary = Vocabulary.read(path)
    assert {tag for tag in vocabulary.tags[:5000] if not tag.word} == set(GENERAL)
    assert len(GENERAL) == 2 + 29
    assert vocabulary.text.split() == path.read_text().split()


@pytest.mark.parametrize(
    ("text", "message"), [("$KEEP\n$KEEP", "twice"), ("$KEEP\n@@UNKNOWN@@", "lacks $DELETE"), ("CORRECT", "not a tag")]
)
def test_a_bad_vocabulary_is_refused(text, message):
    with pytest.raises(InputError) as error:
        Vocabulary.parse(text.split(), "labels.txt")
    assert message in str(error.value)
