"""Lists, explanations and comments in Word files."""

import io
import zipfile
from itertools import combinations, pairwise

import docx
import pytest
from formats.word_files import W, characters, parts, run, saved, text_of, with_paragraphs
from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import etree

from plainer import UsageError
from plainer.edits import Edit
from plainer.formats.registry import open_source
from plainer.formats.source import InputFile, Options
from plainer.results import Result
from plainer.text.reasons import REASONS

LABELLED = "We need (a) an enormous fee in cash; or (b) some assistance from you. We commence."
PIECES = "We need:|a huge fee in cash; or|some help from you.|We start."
RUN_IN = "You must pay the rent on time, keep the garden in order, and return all the keys."


@pytest.fixture
def lists(rules):
    return rules.using(lists=True)


def find(element, path):
    return etree.XPath(path, namespaces={"w": W})(element)


def settled(data, *, accept):
    """Each paragraph's properties and formatted characters, once every revision is accepted or rejected."""
    body = etree.fromstring(parts(data)["word/document.xml"])[0]
    paragraphs, text = [], []
    for paragraph in find(body, "w:p"):
        for content in find(paragraph, ".//w:t" if accept else ".//w:delText | .//w:t[not(ancestor::w:ins)]"):
            look = (
                [(e.tag, dict(e.attrib)) for e in find(content, "../w:rPr/*")],
                find(content, "ancestor::*/@w:anchor"),
            )
            text += [(character, look) for character in content.text or ""]
        if accept or not find(paragraph, "w:pPr/w:rPr/w:ins"):
            (owner, *_) = (not accept and find(paragraph, "w:pPr/w:pPrChange")) or [paragraph]
            own = find(owner, "w:pPr/*[not(self::w:rPr or self::w:pPrChange)]/descendant-or-self::*")
            paragraphs.append(([(e.tag, dict(e.attrib)) for e in own], text))
            text = []
    return paragraphs


def assert_tracked_exactly(original, plain, tracked):
    assert settled(tracked, accept=False) == settled(original, accept=True)
    assert settled(tracked, accept=True) == settled(plain, accept=True)
    ids = find(etree.fromstring(parts(tracked)["word/document.xml"]), "//*[@w:author]/@w:id")
    assert len(ids) == len(set(ids))


def numbering_of(data):
    """For each paragraph: its list, that list's format and label, and its indent."""
    document = docx.Document(io.BytesIO(data))
    definitions = document.part.numbering_part.element
    found = []
    for paragraph in document.paragraphs:
        number = find(paragraph._p, "string(w:pPr/w:numPr/w:numId/@w:val)")
        level = f"w:abstractNum[@w:abstractNumId=../w:num[@w:numId='{number}']/w:abstractNumId/@w:val]/w:lvl[1]"
        label = find(definitions, f"concat({level}/w:numFmt/@w:val, {level}/w:lvlText/@w:val)")
        found.append((number, label, find(paragraph._p, "string(w:pPr/w:ind/@w:left)")))
    return found


def written(data, edits, **options):
    source = open_source(InputFile.of(data, "a.docx"), Options(**options))
    ((passage,),) = source.documents()
    assert all(map(passage.can_write, edits))
    source.write([Result(passage, list(edits))], out := io.BytesIO())
    return out.getvalue()


def commented(data):
    """Each comment's text, with the words that it is about."""
    document = docx.Document(io.BytesIO(data))
    found = []
    for comment in document.comments:
        start, end, reference = (
            f"w:comment{n}[@w:id={comment.comment_id}]" for n in ("RangeStart", "RangeEnd", "Reference")
        )
        assert len(find(document.element, f"//{start}/following::{end}/following::{reference}")) == 1
        found.append(
            (comment.text, "".join(find(document.element, f"//w:t[preceding::{start}][following::{end}]/text()")))
        )
    return found


def test_each_list_has_its_own_numbering_in_the_style_of_its_labels(rewrite, lists):
    data = rewrite("a.docx", with_paragraphs(run(LABELLED), run(f"{LABELLED} {RUN_IN}")), lists)
    assert text_of(data).startswith(f"{PIECES}|{PIECES} You must:|pay the rent on time,|keep")
    numbers, labels, _ = zip(*numbering_of(data), strict=True)
    assert labels == ("", *["lowerLetter(%1)"] * 2, "") * 2 + ("bullet•",) * 3
    assert numbers[1] == numbers[2] != numbers[5] == numbers[6]
    order = [etree.QName(e).localname for e in etree.fromstring(parts(data)["word/numbering.xml"])]
    assert order == sorted(order)


def test_a_file_without_numbering_gets_the_part(rewrite, lists):
    with zipfile.ZipFile(bare := io.BytesIO(), "w") as archive:
        for name, content in parts(with_paragraphs(run(LABELLED))).items():
            if name.endswith((".rels", "[Content_Types].xml")):
                root = etree.fromstring(content)
                root[:] = [entry for entry in root if "numbering" not in str(entry.attrib)]
                content = etree.tostring(root)
            if "numbering" not in name:
                archive.writestr(name, content)
    assert numbering_of(rewrite("a.docx", bare.getvalue(), lists))[1][1] == "lowerLetter(%1)"


def test_text_after_a_list_in_a_numbered_paragraph_takes_no_number(rewrite, lists):
    document = docx.Document()
    document.add_paragraph(LABELLED, "List Number 2").paragraph_format.page_break_before = True
    plain = rewrite("a.docx", original := saved(document), lists)
    lead, item, _, rest = numbering_of(plain)
    assert (lead, item[1:], rest) == (("", "", ""), ("lowerLetter(%1)", "1440"), ("0", "", "720"))
    assert parts(plain)["word/document.xml"].count(b"pageBreakBefore") == 1
    assert_tracked_exactly(original, plain, rewrite("a.docx", original, lists, track_changes=True))


def test_no_list_in_headings_cells_quotations_headers_or_links(rewrite, lists):
    document = docx.Document(io.BytesIO(with_paragraphs(f'<w:hyperlink w:anchor="a">{run(RUN_IN)}</w:hyperlink>')))
    document.add_heading(RUN_IN)
    document.add_paragraph(RUN_IN, "Quote")
    document.add_table(1, 1).cell(0, 0).text = document.sections[0].header.paragraphs[0].text = RUN_IN
    assert parts(rewrite("a.docx", data := saved(document), lists)) == parts(data)


@settings(max_examples=25)
@given(st.sets(st.integers(0, len(LABELLED)), max_size=20), st.booleans())
def test_a_list_however_its_text_is_cut_into_runs(rewrite, lists, cuts, comments):
    spans = pairwise(sorted({0, len(LABELLED), *cuts}))
    original = with_paragraphs("".join(run(LABELLED[a:b], f'<w:sz w:val="{a}"/>') for a, b in spans))
    plain = rewrite("a.docx", original, lists, comments=comments)
    assert text_of(plain) == PIECES
    assert_tracked_exactly(original, plain, rewrite("a.docx", original, lists, track_changes=True, comments=comments))


def test_every_subset_of_edits_is_a_correct_document(lists):
    original = with_paragraphs(run(f"{LABELLED} {RUN_IN}"))
    (result,) = lists.simplify_documents(open_source(InputFile.of(original, "a.docx"), Options()).documents())
    assert len(result.edits) == 3
    for chosen in (some for size in range(4) for some in combinations(result.edits, size)):
        expected = result.apply(chosen)
        for mark in "\n- (a) ", "\n- (b) ", "\n- ", "\n\n":
            expected = expected.replace(mark, "|")
        plain = written(original, chosen)
        assert text_of(plain) == expected
        assert_tracked_exactly(original, plain, written(original, chosen, track_changes=True))


@pytest.mark.parametrize("rest", ["", run(" stays.")])
@pytest.mark.parametrize("term", [run("lien", "<w:b/>"), f'<w:hyperlink w:anchor="a">{run("lien")}</w:hyperlink>'])
def test_an_explanation_is_outside_its_terms_link_or_bold(term, rest):
    original = with_paragraphs(run("Here is a ") + term + rest)
    edits = [Edit(14, 14, "", " (a claim)", "explain", reason="Why.")]
    plain = written(original, edits, comments=True)
    assert settled(plain, accept=True)[0][1][14:24] == [(character, ([], [])) for character in " (a claim)"]
    assert commented(plain) == [("Why.", " (a claim)")]
    assert_tracked_exactly(original, plain, written(original, edits, track_changes=True))


def test_words_move_between_runs_that_look_the_same():
    original = with_paragraphs(run("It is sig") + run("ned by us", '<w:lang w:val="en-GB"/>') + run(" now.", "<w:b/>"))
    ((passage,),) = open_source(InputFile.of(original, "a.docx"), Options()).documents()
    assert passage.seams == (18,)
    edits = [Edit(0, 18, "It is signed by us", "We sign it", "rewrite")]
    plain = written(original, edits)
    assert text_of(plain) == "We sign it now."
    assert_tracked_exactly(original, plain, written(original, edits, track_changes=True))


@pytest.mark.parametrize("track_changes", [False, True])
@pytest.mark.parametrize("earlier", [[], [("Mine", "Hello.")]])
def test_reasons_are_comments_beside_the_existing_ones(rewrite, lists, earlier, track_changes):
    document = docx.Document()
    for text, words in earlier:
        document.add_comment(document.add_paragraph(words).runs, text)
    document.add_paragraph(LABELLED)
    document.sections[0].header.paragraphs[0].text = "We commence."
    data = rewrite("a.docx", saved(document), lists, comments=True, track_changes=track_changes)
    assert commented(data) == [
        *earlier,
        (REASONS["list"], ":a huge fee in cash; orsome help from you."),
        (REASONS["word"], "start"),
    ]
    assert b"start" in parts(data)["word/header1.xml"]


def test_comments_change_no_text_and_are_only_for_word(rewrite, plainer, tmp_path):
    original = with_paragraphs(run("We basically commence ", "<w:b/>") + run("prior to noon."))
    with_comments, without = (characters(rewrite("a.docx", original, comments=flag)) for flag in (True, False))
    assert [c for c in with_comments if not c[0].startswith("<comment")] == without
    assert plainer("simplify", "a.docx", "--comments", "-o", "b.docx").status == 0
    assert len(commented((tmp_path / "b.docx").read_bytes())) == 2
    assert plainer("simplify", "a.docx", "--comments").failed_with("-o")
    with pytest.raises(UsageError, match="--comments is for Word files"):
        rewrite("a.md", "We commence.", comments=True)
