import struct

import docx
import numpy as np
import pytest

from plainer import InputError
from plainer.corpora.cats.matching import Aligner
from plainer.corpora.cats.similarity import MeanVectors, Trigrams, WordLinks
from plainer.corpora.cats.topics import read_topics
from plainer.corpora.cats.word2vec import read_vectors
from plainer.corpora.pairs import read_pairs
from plainer.evaluation.test_sets import read_test_set

RENT = "Tenants must remit the rent on Monday, and the landlord will furnish a receipt."
RENT_PLAIN = ["Tenants must pay the rent on Monday.", "The landlord will give a receipt."]
DOGS, DOGS_PLAIN = "Dogs are prohibited in the garden.", "Dogs are banned in the garden."
HISTORY, THANKS = "This building was erected long ago.", "Thank you kindly."
BEFORE, AFTER = [[RENT, HISTORY], [DOGS]], [RENT_PLAIN, [DOGS_PLAIN, THANKS]]
VECTORS = {"cat": np.array([1.0, 0]), "kitten": np.array([0.8, 0.6]), "car": np.array([0, 2.0])}


def aligner(*sentences, **options):
    return Aligner(Trigrams(sentences), 0.4, **options)


def text_of(version):
    return "\n\n".join(map(" ".join, version))


@pytest.mark.parametrize("options", [{}, {"strategy": "mst-lis"}, {"unit": "both"}])
def test_splits_are_joined_and_what_has_no_partner_is_left_out(options):
    links = aligner(RENT, HISTORY, DOGS, **options).align(BEFORE, AFTER)
    assert [link[:3] for link in links] == [(0, RENT, " ".join(RENT_PLAIN)), (2, DOGS, DOGS_PLAIN)]


def test_paragraphs_can_be_the_unit():
    links = aligner(RENT, HISTORY, DOGS, unit="paragraph").align(BEFORE, AFTER)
    assert [link.simple for link in links] == [" ".join(paragraph) for paragraph in AFTER]


def test_order_or_paragraphs_settle_a_repeated_sentence():
    originals = ["Sign the form.", "Cats purr.", "Dogs bark.", "Sign the form.", "Birds sing."]
    simples = originals[1:]
    assert [index for index, _ in aligner(*originals).match(originals, simples)] == [1, 2, 0, 4]
    assert [index for index, _ in aligner(*originals, strategy="mst-lis").match(originals, simples)] == [1, 2, 3, 4]
    links = aligner(*originals, unit="both").align([originals[:2], originals[2:]], [simples[1:]])
    assert [link.place for link in links] == [2, 3, 4]


def test_the_similarities_follow_their_formulas():
    shared, own = np.log(1 + 2 / 2), np.log(1 + 2 / 1)
    assert Trigrams(["abcd", "abce"]).against(["abcd", "xyz"])("abce") == pytest.approx(
        [shared**2 / (shared**2 + own**2), 0]
    )
    assert MeanVectors(VECTORS).against(["Cat, car!", "42"])("kitten") == pytest.approx([2 / 5**0.5, 0])
    # kitten-cat is found from both sides and counts once; car-kitten is added.
    assert WordLinks(VECTORS).against(["cat car", "42"])("kitten") == pytest.approx([(0.8 + 0.6) / 2, 0])


def test_word2vec_files_are_read_as_text_and_as_binary(tmp_path):
    entries = [("Cat", (9, 9)), ("cat", (1, 0)), ("dog", (5, 5)), ("Car", (0, 2))]
    (tmp_path / "v.txt").write_text("4 2\r\n" + "".join(f"{word} {a} {b} \r\n" for word, (a, b) in entries))
    (tmp_path / "v.bin").write_bytes(
        b"4 2\n" + b"".join(f"{w} ".encode() + struct.pack("<2f", *v) + b"\n" for w, v in entries)
    )
    for name in ("v.txt", "v.bin"):
        vectors = read_vectors(tmp_path / name, {"cat", "car"})
        assert {word: vector.tolist() for word, vector in vectors.items()} == {"cat": [1, 0], "car": [0, 2]}


@pytest.mark.parametrize(
    ("name", "data", "message"),
    [
        ("v.txt", b"cat one two", "not a word2vec file"),
        ("v.txt", b"cat 1 2\ncar 1", "different lengths"),
        ("v.txt", b"dog 1 2", "no vector for any word"),
        ("v.bin", b"2 2\ncat 12345678", "ends early"),
    ],
)
def test_bad_vectors_are_refused(tmp_path, name, data, message):
    (tmp_path / name).write_bytes(data)
    with pytest.raises(InputError, match=message):
        read_vectors(tmp_path / name, {"cat", "car"})


@pytest.mark.parametrize(
    "names",
    [
        ["lease.en.0.txt", "lease.en.4.txt"],
        ["Lease-adv.txt", "lease-ELE.txt"],
        ["Before/lease.txt", "After/lease.md"],
        ["lease (original).html", "lease_plain.docx"],
    ],
)
def test_each_layout_and_format_is_read(tmp_path, names):
    for name, version in zip(names, (BEFORE, AFTER), strict=True):
        (path := tmp_path / name).parent.mkdir(exist_ok=True)
        paragraphs = list(map(" ".join, version))
        if path.suffix == ".docx":
            document = docx.Document()
            for paragraph in paragraphs:
                document.add_paragraph(paragraph)
            document.save(path)
        else:
            path.write_text("".join(f"<p>{p}</p>" for p in paragraphs) if path.suffix == ".html" else text_of(version))
    assert read_topics(tmp_path, pytest.fail) == [("lease", [BEFORE, AFTER])]


def test_unusable_files_are_reported_and_skipped(plainer, tmp_path):
    files = {
        **{f"{name}-before.txt": text_of(BEFORE) for name in ("good", "twin", "lonely", "empty", "twice")},
        **{f"{name}-after.txt": text_of(AFTER) for name in ("good", "twin", "twice")},
        "empty-after.txt": " \n",
        "twice-after.md": text_of(AFTER),
        "notes.txt": "Notes.",
        "good.es.1.txt": "Hola.",
    }
    (tmp_path / "in").mkdir()
    for name, text in files.items():
        (tmp_path / "in" / name).write_text(text)
    run = plainer("align", "in", "-o", "out")
    for cause in ("lonely-before.txt: it has no partner", "empty-after.txt has no text", "the same version of twice"):
        assert cause in run.err
    for cause in ("twin: its original is the same", "notes.txt: name it", "not in English"):
        assert cause in run.err
    assert [pair.source for pair in read_pairs(tmp_path / "out/train.tsv")] == [RENT, DOGS]
    assert plainer("align", "in", "-o", "in/out").failed_with("is inside")
    assert plainer("align", "gone", "-o", "out").failed_with("no folder")


@pytest.mark.parametrize("options", [(), ("--similarity", "cwasa")])
def test_topics_are_split_whole_and_test_sets_have_a_reference_for_each_level(plainer, tmp_path, options):
    (tmp_path / "in").mkdir()
    for number in range(10):
        for level, verb in enumerate(["are prohibited", "are banned", "are not let"]):
            text = (
                f"Dogs {verb} in garden {number}. Yours faithfully, the council."
                + f" Cats in house {number} may stay." * (level != 2)
            )
            (tmp_path / f"in/story{number}.en.{level}.txt").write_text(text)
    assert plainer("align", "in", "-o", "out", "--test", 0.3, *options).status == 0
    rows = {name: (tmp_path / f"out/{name}.tsv").read_text().splitlines()[1:] for name in ("train", "valid", "test")}
    topics = [{row.split("\t")[3] for row in split} for split in rows.values()]
    assert (list(map(len, topics)), len(set.union(*topics))) == ([6, 1, 3], 10)
    assert not any("prohibited" in row and "not let" in row for row in rows["train"])
    test = read_test_set(tmp_path / "out/test.source.txt", [tmp_path / "out/test.references.tsv"])
    assert test.references == [[s.replace("prohibited", new) for new in ("banned", "not let")] for s in test.sources]
    assert len(test.sources) == 3
