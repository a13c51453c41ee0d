import io
import shutil
import subprocess
import zipfile
from itertools import pairwise

import docx
import pytest
from formats.word_files import W, characters, field, parts, run, saved, text_of, with_paragraphs
from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import etree
from support import RULES, data_path

from plainer import InputError, Simplifier


def assert_revisions_are_exact(original, plain, tracked):
    assert characters(tracked, without="ins") == characters(original)
    assert characters(tracked, without="del") == characters(plain)
    assert [c for c in characters(plain) if len(c[0]) > 1] == [c for c in characters(original) if len(c[0]) > 1]


def test_edits_across_runs_keep_their_formatting(rewrite):
    data = with_paragraphs(
        run("An ") + run("enor", "<w:b/>") + "<w:proofErr/>" + run("mous", "<w:b/>") + run(" fee.", "<w:i/>")
    )
    runs = docx.Document(io.BytesIO(rewrite("a.docx", data))).paragraphs[0].runs
    assert [(r.text, r.bold, r.italic) for r in runs if r.text] == [
        ("A ", None, None),
        ("huge", True, None),
        (" fee.", None, True),
    ]


def test_tables_lists_headers_and_footers_are_covered_but_headings_are_not_split(rewrite):
    long = "Tenants pay the rent monthly, and they commence in the spring."
    document = docx.Document()
    document.add_heading(long)
    document.add_paragraph(long, "List Bullet")
    document.add_table(1, 1).cell(0, 0).text = "We purchase it."
    document.sections[0].header.paragraphs[0].text = "An enormous header"
    document.sections[0].footer.paragraphs[0].text = "For assistance"
    document = docx.Document(io.BytesIO(rewrite("a.docx", saved(document))))
    assert [p.text for p in document.paragraphs] == [
        "Tenants pay the rent monthly, and they start in the spring.",
        "Tenants pay the rent monthly. They start in the spring.",
    ]
    assert document.tables[0].cell(0, 0).text == "We buy it."
    section = document.sections[0]
    assert (section.header.paragraphs[0].text, section.footer.paragraphs[0].text) == (
        "A huge header",
        "For help",
    )


def test_both_copies_of_a_text_box_change_as_one_passage(rewrite, rules, tmp_path):
    box = f"<w:txbxContent><w:p>{run('We commence.')}</w:p></w:txbxContent>"
    both = f"<mc:Choice><w:drawing>{box}</w:drawing></mc:Choice><mc:Fallback><w:pict>{box}</w:pict></mc:Fallback>"
    data = with_paragraphs(f"<w:r><w:t>Purchase it.</w:t><mc:AlternateContent>{both}</mc:AlternateContent></w:r>")
    plain = rewrite("a.docx", data)
    assert text_of(plain) == "Buy it.|We start.|We start."
    assert [result.source for result in rules.simplify_file(tmp_path / "a.docx")] == [
        "Purchase it.",
        "We commence.",
    ]
    assert_revisions_are_exact(data, plain, rewrite("a.docx", data, track_changes=True))


def test_fields_revisions_and_hidden_text_are_left_alone(rewrite):
    other = 'w:author="Other" w:date="2020-01-01T00:00:00Z"'
    data = with_paragraphs(
        field("begin") + "<w:r><w:instrText>TOC commence</w:instrText></w:r>" + field("separate") + run("We commence."),
        run("We commence.") + field("end"),
        f'<w:fldSimple w:instr="REF a">{run("We commence.")}</w:fldSimple>',
        f'<w:ins w:id="1" {other}>{run("We commence.")}</w:ins>',
        run("Pay prior ")
        + f'<w:del w:id="2" {other}><w:r><w:delText>commence </w:delText></w:r></w:del>'
        + run("to noon."),
        run("We commence.", "<w:vanish/>"),
        run("Pay prior ") + f'<w:hyperlink w:anchor="a">{run("to noon")}</w:hyperlink>',
    )
    assert parts(rewrite("a.docx", data, track_changes=True)) == parts(data)


def test_revisions_get_ids_of_their_own(rewrite):
    data = with_paragraphs('<w:bookmarkStart w:id="1" w:name="a"/>' + run("We commence prior to noon."))
    root = etree.fromstring(parts(rewrite("a.docx", data, track_changes=True))["word/document.xml"])
    ids = root.xpath("//@w:id", namespaces={"w": W})
    assert len(ids) == len(set(ids)) == 5


@settings(max_examples=50)
@given(
    st.lists(st.sampled_from([*RULES, "an", "We pay the rent", "go to the shop."]), min_size=1, max_size=10),
    st.data(),
)
def test_however_text_is_cut_into_runs(rewrite, rules, words, data):
    text = " ".join(words)
    cuts = sorted({0, len(text), *data.draw(st.sets(st.integers(0, len(text)), max_size=8))})
    original = with_paragraphs("".join(run(text[a:b], f'<w:sz w:val="{a}"/>') for a, b in pairwise(cuts)))
    plain = rewrite("a.docx", original)
    assert text_of(plain) == rules.simplify(text).text
    assert_revisions_are_exact(original, plain, rewrite("a.docx", original, track_changes=True))


def test_a_real_file_with_footnotes_and_links(tmp_path):
    source = data_path("documents", "gov_guidance.docx")
    simplifier = Simplifier(level="bold", lists=False)
    results = simplifier.simplify_file(source, tmp_path / "plain.docx")
    simplifier.simplify_file(source, tmp_path / "tracked.docx", track_changes=True)
    assert {"", "footnotes"} <= {result.place.within for result in results if result.edits}
    assert_revisions_are_exact(
        *(path.read_bytes() for path in (source, tmp_path / "plain.docx", tmp_path / "tracked.docx"))
    )


@pytest.mark.skipif(not shutil.which("soffice"), reason="needs LibreOffice")
def test_libreoffice_sees_real_revisions(rewrite, tmp_path):
    rewrite("a.docx", with_paragraphs(run("We commence soon.")), track_changes=True)
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    subprocess.run(
        ["soffice", profile, "--headless", "--convert-to", "fodt", "out-a.docx"],
        cwd=tmp_path,
        check=True,
        capture_output=True,
        timeout=180,
    )
    root = etree.parse(tmp_path / "out-a.fodt")
    assert [len(root.findall(f".//{{*}}changed-region/{{*}}{kind}")) for kind in ("deletion", "insertion")] == [1, 1]


def repacked(data, **replaced):
    with zipfile.ZipFile(out := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts(data).items():
            archive.writestr(name, replaced.get(name.removeprefix("word/").removesuffix(".xml"), content))
    return out.getvalue()


def claiming_a_gigabyte(data):
    size = data.index(b"PK\x01\x02") + 24
    return data[:size] + (10**9).to_bytes(4, "little") + data[size + 4 :]


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda data: data[: len(data) // 2], "corrupt"),
        (lambda data: b"", "corrupt"),
        (lambda data: bytes.fromhex("d0cf11e0a1b11ae1") + data, "password-protected"),
        (lambda data: repacked(data, document="<w:document"), "corrupt"),
        (lambda data: repacked(data, document="<workbook/>"), "not a Word document"),
        (
            lambda data: repacked(data, document='<!DOCTYPE d [<!ENTITY e "x">]><document>&e;</document>'),
            "document type",
        ),
        (lambda data: repacked(data, document="<a>" * 1001 + "</a>" * 1001), "1,000 levels"),
        (lambda data: repacked(data, document="<a>" * 50_000 + "</a>" * 50_000), "1,000 levels"),
        (claiming_a_gigabyte, "more than 500 MB"),
    ],
)
def test_a_bad_file_names_the_cause(rewrite, damage, message):
    with pytest.raises(InputError, match=message):
        rewrite("a.docx", damage(with_paragraphs(run("We commence."))))
