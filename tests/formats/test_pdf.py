import pytest
from fpdf import FPDF


def pdf(path, *pages, password=None):
    document = FPDF()
    if password:
        document.set_encryption(owner_password=password, user_password=password)
    document.set_font("helvetica")
    for lines in pages:
        document.add_page()
        for index, line in enumerate(lines):
            document.text(20, 20 + 6 * index, line)
    document.output(path)
    return path


def test_a_pdf_gives_its_text_with_sentences_whole(rules, tmp_path):
    path = pdf(tmp_path / "a.pdf", ["We will com-", "mence the work prior"], ["to noon.", "Then we purchase more."])
    results = rules.simplify_file(path, tmp_path / "a.txt")
    assert (tmp_path / "a.txt").read_text() == "We will start the work before\nnoon.\nThen we buy more.\n"
    assert [str(result.place) for result in results] == ["page 1", "page 2"]


@pytest.mark.usefixtures("rules")
def test_bad_pdfs_and_pdf_output_are_refused(plainer, tmp_path):
    good = pdf(tmp_path / "a.pdf", ["We commence."])
    (tmp_path / "cut.pdf").write_bytes(good.read_bytes()[:100])
    assert plainer("simplify", "cut.pdf").failed_with("corrupt")
    assert plainer("simplify", pdf(tmp_path / "scan.pdf", [])).failed_with("no text", "OCR")
    assert plainer("simplify", pdf(tmp_path / "locked.pdf", ["Hi."], password="x")).failed_with("password")
    assert plainer("simplify", good, "-o", "b.pdf").failed_with("cannot be saved as b.pdf")
    assert plainer("simplify", good, "--in-place").failed_with("cannot be changed in place")
