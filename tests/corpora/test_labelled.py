import json

import pytest

from plainer import InputError
from plainer.corpora.labelled import read_labelled
from plainer.corpora.lexicon import read_lexicon

SOURCE = "In order to help, we paid, and the UK did."


def edit(old, new, **more):
    return {"start": SOURCE.index(old), "end": SOURCE.index(old) + len(old), "old": old, "new": new, **more}


def write(path, *records):
    path.write_text("".join(json.dumps(record) + "\n" for record in records))
    return path


def test_edits_become_trimmed_lower_case_words(tmp_path):
    edits = [
        edit("In order to", "To"),
        edit("paid", "paid up"),
        edit(", and the", ". The"),
        edit("UK", "Britain"),
    ]
    more = write(tmp_path / "more.jsonl", {"id": 7, "judged": [edit("help", "aid", verdict="wrong")]})
    (row,) = read_labelled([write(tmp_path / "a.jsonl", {"id": "7", "source": SOURCE, "edits": edits})], [more])
    assert [(row.sentence.keys[e.first : e.stop], e.new, e.kind) for e in row.edits[:3]] == [
        (("in", "order"), (), "trim"),
        (("paid",), ("paid", "up"), "swap"),
        ((",", "and"), (".",), "split"),
    ]
    assert [(label.new, label.verdict) for label in row.judged] == [(("aid",), "wrong")]


@pytest.mark.parametrize(
    ("record", "message"),
    [
        ({"edits": []}, "a.jsonl:1: no 'source' field"),
        ({"source": "Other words.", "edits": [edit("In", "At")]}, "does not match the source"),
        ({"source": SOURCE, "judged": [edit("In", "At", verdict="fine")]}, "'fine' is not one of"),
        ([1], "a.jsonl:1"),
    ],
)
def test_a_bad_line_is_named(tmp_path, record, message):
    with pytest.raises(InputError, match=message):
        read_labelled([write(tmp_path / "a.jsonl", record)])


def test_the_lexicon_is_inflected_on_both_sides(tmp_path):
    (tmp_path / "l.tsv").write_text("hard\tpart_of_speech\tplain\nrelinquish\tverb\tgive up\nminor\tnoun\tchild\n")
    pairs = {(" ".join(old), " ".join(new)) for old, new in read_lexicon(tmp_path / "l.tsv")}
    assert {("relinquished", "gave up"), ("relinquished", "given up"), ("minors", "children")} <= pairs
    assert ("relinquishes", "gave up") not in pairs
