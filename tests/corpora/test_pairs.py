import gzip
import json

import pytest
from support import data_path

from plainer import InputError
from plainer.corpora import filters
from plainer.corpora.mistakes import with_mistakes
from plainer.corpora.pairs import Pair, read_pairs, write_pairs
from plainer.engines.tst.alignment import tag_pairs
from plainer.engines.tst.vocabulary import count_tags
from plainer.evaluation.test_sets import TestSet

PAIRS = [Pair('"We" commence café work', '"We" start café work'), Pair("Go, now", "Go")]
TSV = "".join(f"{source}\t{target}\n" for source, target in PAIRS)


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("a.tsv", TSV.encode()),
        ("a.TSV.GZ", gzip.compress(TSV.encode(), mtime=0)),
        ("a.txt", TSV.replace("\n", "\r\n\t\r\n").encode("utf-16")),
        ("a.tsv", f"Our pairs\nComplex\tSimple\n{TSV}No target\t\n".encode("cp1252")),
        ("a.tsv", 'After\tBefore\n"""We"" start café work"\t"""We"" commence café work"\nGo\tGo, now\n'.encode()),
        ("a.csv", 'Title\nTarget;Source\n"""We"" start café work";"""We"" commence café work"\nGo;Go, now\n'.encode()),
    ],
)
def test_tables_as_people_save_them(tmp_path, name, data):
    (tmp_path / name).write_bytes(data)
    assert read_pairs(tmp_path / name) == PAIRS


def test_written_pairs_are_read_back(tmp_path):
    write_pairs(tmp_path / "a.tsv.gz", [*PAIRS, Pair("complex", "simple"), Pair("a\tb\nc", "d")])
    assert read_pairs(tmp_path / "a.tsv.gz") == [*PAIRS, Pair("complex", "simple"), Pair("a b c", "d")]


def test_parallel_files_are_found_by_wikilarges_names_and_must_match(tmp_path):
    (tmp_path / "wiki.train.src").write_text("a b\n\nc d\n\n\n")
    (tmp_path / "wiki.train.dst").write_text("a\nlost\nc")
    assert read_pairs(tmp_path / "wiki.train.src") == [Pair("a b", "a"), Pair("c d", "c")]
    (tmp_path / "short").write_text("a\n")
    with pytest.raises(InputError, match=r"wiki\.train\.src has 5 lines, but .*short has 1"):
        read_pairs(tmp_path / "wiki.train.src", tmp_path / "short")


def test_m2_gives_each_annotators_version(tmp_path):
    (tmp_path / "a.m2").write_text(
        "S He go to the school\n"
        "A 1 2|||R:VERB|||goes|||REQUIRED|||-NONE-|||0\n"
        "A 3 4|||U:DET||||||REQUIRED|||-NONE-|||0\n"
        "A 5 5|||M:PUNCT|||.|||REQUIRED|||-NONE-|||0\n"
        "A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||1\n\n"
        "S Fine\n"
    )
    assert [pair.target for pair in read_pairs(tmp_path / "a.m2")] == [
        "He goes to school .",
        "He go to the school",
        "Fine",
    ]


def test_labelled_edits_give_the_edited_sentence(tmp_path):
    row = {"source": "An enormous dog.", "edits": [{"start": 3, "end": 11, "new": "huge"}]}
    (tmp_path / "a.jsonl").write_text(json.dumps(row))
    assert read_pairs(tmp_path / "a.jsonl") == [Pair("An enormous dog.", "A huge dog.")]


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.tsv", "a\tb\nno tab\n", "a.tsv:2: expected two sentences"),
        ("a.tsv", "", "no sentence pairs"),
        ("a.tsv", "a" * 5001 + "\tb", "more than 5,000 characters"),
        ("a.tsv.gz", "a\tb", "cannot read"),
        ("a.m2", "A 1 2|||R|||x|||REQUIRED|||-NONE-|||0", "a.m2:1"),
        ("a.m2", "S a\nA 1 9|||R|||x|||REQUIRED|||-NONE-|||0", "outside its sentence"),
        ("a.jsonl", '{"source": "a b", "target": "a"}', "no labelled edits"),
        ("a.csv", "old,new\na,b", "source"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(tmp_path, name, text, message):
    (tmp_path / name).write_text(text)
    with pytest.raises(InputError, match=message):
        read_pairs(tmp_path / name)


def test_the_grammar_corpora_are_read():
    assert len(read_pairs(data_path("gec/c4_200m_sample.csv"), columns=["input", "target"])) == 9935
    assert any(source != target for source, target in read_pairs(data_path("gec/CWEB-G.dev.m2")))


@pytest.mark.parametrize(
    ("text", "filtered"),
    [
        ("a well-known firm -LRB- x -RRB- grew", "a well-known firm grew"),
        ("a (b (c) d) e -lrb- f -rrb-", "a e"),
        ("a -LRB- b and c) d ) e ( f", "a d e f"),
    ],
)
def test_brackets_go_with_what_they_hold(text, filtered):
    assert filters.without_brackets(text) == filtered


def test_test_sentences_are_removed_however_they_are_tokenised():
    test = TestSet("t", ["Ann's dog (a pug) ran."], [["It ran off."]])
    pairs = [Pair("ann 's dog -LRB- a pug -RRB- ran .", "x"), Pair("Ann's dog ran", "x"), Pair("y", "It ran off .")]
    assert filters.without_test_sentences([*pairs, *PAIRS], [test]) == PAIRS


def test_mistakes_are_seeded_and_of_many_kinds():
    clean = [f"In year {n}, the well-known teachers were writing a letter to Paris." for n in range(100)]
    pairs = list(with_mistakes(clean, 0.15, seed=1))
    assert pairs[50:] == list(with_mistakes(clean[50:], 0.15, seed=1)) != list(with_mistakes(clean[50:], 0.15, seed=2))
    assert all(source == target for source, target in with_mistakes(clean, 0, seed=1))
    mends = " ".join(map(str, count_tags(tag_pairs(pairs))))
    assert all(kind in mends for kind in "$APPEND_the $DELETE $REPLACE_to VERB PLURAL CAPITAL MERGE_HYPHEN".split())
