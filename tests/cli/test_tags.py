def test_pairs_become_tags_and_a_vocabulary(plainer, tmp_path):
    (tmp_path / "pairs.tsv").write_text("We utilise it (the form).\tWe make use of it.\nSame here.\tSame here.\n")
    for _ in range(2):  # the second run replaces the file
        assert plainer("tags", "make", "pairs.tsv", "-o", "tags", "--filter-brackets").status == 0
    lines = (tmp_path / "tags").read_text().splitlines()
    assert len(lines) == 2
    assert "form" not in lines[0]
    assert plainer("tags", "make", "tags", "-o", "passes", "--unroll").status == 0
    assert (tmp_path / "passes").read_text().count("$START") == 3

    assert "100.0%" in plainer("tags", "vocabulary", "tags", "-o", "all.txt").err
    assert "33.3%" in plainer("tags", "vocabulary", "tags", "-o", "few.txt", "--size", 32).err
    assert plainer("tags", "overlap", "all.txt", "few.txt", "--tagged", "tags").out == (
        "32 tags in common: 94.12% of the first, 100.00% of the second\n"
        "Edits covered: 100.00% by the first, 33.33% by the second\n"
    )


def test_an_input_is_never_overwritten(plainer, tmp_path):
    (tmp_path / "a.src").write_text("One two.")
    (tmp_path / "a.dst").write_text("One.")
    assert plainer("tags", "make", "a.src", "-o", "a.dst").failed_with("is an input")
    assert plainer("augment", "mistakes", "a.src", "-o", "a.src").failed_with("is an input")
    assert plainer("augment", "mistakes", "a.src", "-o", "b.tsv", "--rate", 0).status == 0
    assert (tmp_path / "b.tsv").read_text() == "One .\tOne .\n"
