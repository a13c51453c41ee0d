import io
import json
import tempfile
import zipfile

import docx
import pytest
from support import RuleEngine

from plainer import Simplifier
from plainer.corpora.labelled import read_labelled
from plainer.text.readability import count
from plainer.text.reasons import reason_of_kind

TEXT = "We will commence the work prior to June."
MARKDOWN = b"# Title\r\n\r\nWe *commence* the `code` work prior to June.\r\n"


def apply(client, name, data, edits, **fields):
    return client.post("/v1/document/apply", files={"file": (name, data)}, data={"edits": json.dumps(edits), **fields})


def test_simplify_gives_what_the_library_does(client):
    assert client.post("/v1/simplify", json={"text": TEXT}).json() == Simplifier().simplify(TEXT).to_dict()
    kept = client.post("/v1/simplify", json={"text": TEXT, "keep": ["commence"]}).json()
    assert kept["text"] == "We will commence the work before June."
    texts = ["We purchase food.", "", "We commence \ud83d work."]
    body = json.dumps({"texts": texts, "level": "light"})
    results = client.post("/v1/batch", content=body, headers={"Content-Type": "application/json"}).json()["results"]
    assert [result["text"] for result in results] == ["We purchase food.", "", "We start \ud83d work."]


def test_a_document_comes_back_with_only_the_chosen_edits(client, letter):
    found = client.post("/v1/document", files={"file": ("letter.docx", letter)}).json()
    first, _ = found["passages"][0]["edits"]
    assert (found["format"], found["grade"]["after"] < found["grade"]["before"]) == ("docx", True)
    streamed = client.post("/v1/document/stream", files={"file": ("letter.docx", letter)}).text.splitlines()
    assert list(map(json.loads, streamed[1:])) == found["passages"]

    plain = apply(client, "letter.docx", letter, [first])
    (paragraph,) = docx.Document(io.BytesIO(plain.content)).paragraphs
    assert [(run.text, run.bold) for run in paragraph.runs][1:] == [("start", True), (" the work prior to June.", None)]
    tracked = apply(client, "letter.docx", letter, [first], track_changes=True)
    assert b"<w:ins " in zipfile.ZipFile(io.BytesIO(tracked.content)).read("word/document.xml")
    assert apply(client, "letter.docx", letter, [first], as_text=True).text == TEXT.replace("commence", "start") + "\n"
    assert apply(client, "a.md", MARKDOWN, []).content == MARKDOWN


def test_a_grade_takes_the_surest_edits_and_says_if_it_is_missed(client):
    text = "We commence the work, and purchase additional food for the men."
    easy = client.post("/v1/simplify", json={"text": text, "grade": count(text).grade - 0.5}).json()
    assert ([edit["new"] for edit in easy["edits"]], easy["missed_grade"]) == (["extra"], False)
    assert easy["edits"][0]["reason"] == "A more familiar word."
    results = client.post("/v1/batch", json={"texts": [text, "Go."], "grade": 0}).json()["results"]
    assert [result["missed_grade"] for result in results] == [True, False]
    form = {"files": {"file": ("a.txt", f"Go.\n\n{text * 3}".encode())}, "data": {"grade": 0}}
    assert client.post("/v1/document", **form).json()["missed_grade"]
    assert json.loads(client.post("/v1/document/stream", **form).text.splitlines()[1])["missed_grade"]


@pytest.mark.parametrize("name", ["a.txt", "a.md"])
def test_a_term_is_explained_once_in_a_document_and_the_insertion_is_written(client, name):
    data = b"We now hold a lien, and they know all about it.\n\nThe lien stays."
    first, second = client.post("/v1/document", files={"file": (name, data)}, data={"explain": True}).json()["passages"]
    added, split = first["edits"]
    assert (added["old"], added["start"], second["edits"]) == ("", split["start"], [])
    assert apply(client, name, data, [split, added]).text.startswith(f"We now hold a lien{added['new']}. They know")
    reviewed = {"source": first["source"], "edits": [added, split | {"accepted": True}]}
    assert [edit["new"] for edit in client.post("/v1/labels", json={"paragraphs": [reviewed]}).json()["edits"]] == [
        split["new"]
    ]


def test_a_term_keeps_one_replacement_from_passage_to_passage(client, engine):
    engine.rules = RuleEngine({"commence": "start", "to commence": "to begin"}, {"commence": 0.9}).rules

    def replacements(text):
        lines = client.post("/v1/document/stream", files={"file": ("a.txt", text)}).text.splitlines()
        return [edit["new"].split()[-1] for line in lines[1:] for edit in json.loads(line)["edits"]]

    assert replacements(b"We plan to commence.") == ["begin"]
    assert replacements(b"We commence.\n\nWe plan to commence.") == ["start", "start"]


def test_a_list_can_be_sent_back_but_only_to_a_format_that_holds_one(client, run_in):
    def edits(name, **form):
        return client.post("/v1/document", files={"file": (name, run_in)}, data=form).json()["passages"][0]["edits"]

    assert [edit["kind"] for edit in edits("a.md", level="bold", lists=False)] == ["swap"]
    (edit,) = edits("a.md", lists=True)
    assert "\n- (b) the date on which you start" in apply(client, "a.md", run_in, [edit]).text
    assert apply(client, "a.md", run_in, [edit | {"new": edit["alternatives"][0]}]).text.count("\n- ") == 3
    for old, new in (("the date", "the\r\rdate"), ("the date", "the\n\ndate")):
        assert apply(client, "a.md", run_in, [edit | {"new": edit["new"].replace(old, new)}]).status_code == 422
    assert apply(client, "a.txt", run_in, [edit | {"old": None}]).status_code == 422


def test_a_word_comment_has_the_edits_reason_or_that_of_its_kind(client, letter):
    first, second = client.post("/v1/document", files={"file": ("a.docx", letter)}).json()["passages"][0]["edits"]
    del second["reason"]
    written = apply(client, "a.docx", letter, [first | {"reason": "<b>\x00Mine"}, second], comments=True)
    comments = docx.Document(io.BytesIO(written.content)).comments
    assert [comment.text for comment in comments] == ["<b>Mine", reason_of_kind(second["kind"])]


@pytest.mark.parametrize(
    ("name", "data", "start", "written"),
    [
        ("a.html", b"<p>We commence.</p>", 3, b"<p>We a &lt;b&gt; &amp; *c* d.</p>"),
        ("a.md", b"We commence.", 3, rb"We a \<b> \& \*c\* d."),
    ],
)
def test_a_readers_own_words_stay_text(client, name, data, start, written):
    edit = {"passage": 0, "start": start, "end": start + 8, "new": "a <b> & *c* d"}
    assert apply(client, name, data, [edit]).content.replace(b"\\>", b">") == written


def test_a_cell_is_never_turned_into_a_formula(client):
    table = b"id,note\n1,commence the work\n"
    found = client.post("/v1/document", files={"file": ("a.csv", table)}, data={"column": "note"}).json()
    (edit,) = found["passages"][0]["edits"]
    assert edit["alternatives"] == ["begin"]
    together = [edit | {"end": 9, "old": None, "new": ""}, {"passage": 0, "start": 9, "end": 12, "new": "=1+"}]
    assert "into a formula" in apply(client, "a.csv", table, together, column="note").json()["detail"]
    assert "would damage" in apply(client, "a.csv", table, [edit | {"new": "=1+"}], column="note").json()["detail"]


@pytest.mark.parametrize(
    ("edits", "cause"),
    [
        ([{"passage": 9}], "no passage 9"),
        ([{"end": 999}], "not made for this text"),
        ([{"old": "purchase"}], "not made for this text"),
        ([{}, {"start": 5}], "overlaps"),
        ([{"start": 16, "end": 20}], "would damage"),
        ([{"start": 18, "end": 18}], "would damage"),
        ([{"start": 12}], "not made for this text"),
        ([{"new": "a\n\nb"}], "would damage"),
        ([{"new": "a\x00b"}], "would damage"),
        ([{"start": "x"}], "edits.0.start"),
    ],
)
def test_an_edit_that_does_not_fit_is_refused(client, edits, cause):
    response = apply(client, "a.md", MARKDOWN, [{"passage": 1, "start": 3, "end": 11, "new": "go"} | e for e in edits])
    assert (response.status_code, cause in response.json()["detail"]) == (422, True), response.text


@pytest.mark.parametrize(
    ("path", "request_", "cause"),
    [
        ("simplify", {"json": {"txt": "a"}}, "text: Field required"),
        ("simplify", {"json": {"text": 3}}, "text: Input should be a valid string"),
        ("simplify", {"json": {"text": "a", "level": "max"}}, "unknown level 'max'"),
        ("simplify", {"json": {"text": "a", "grade": 31}}, "grade: Input should be less"),
        ("simplify", {"content": b'{"text": ', "headers": {"Content-Type": "application/json"}}, "not valid JSON"),
        ("simplify", {"content": b"[" * 100_000, "headers": {"Content-Type": "application/json"}}, "parsing the body"),
        ("document", {"data": {"level": "bold"}}, "file: Field required"),
        ("document", {"files": {"file": ("a.docx", b"nonsense")}}, "a.docx is corrupt"),
        ("document", {"content": b"x", "headers": {"Content-Type": "multipart/form-data"}}, "boundary"),
        ("document/apply", {"files": {"file": ("a.txt", b"a"), "edits": ("e.json", b"[]")}}, "edits: send it as"),
        ("document/stream", {"files": {"file": ("a.txt", b"a")}, "data": {"level": "max"}}, "unknown level"),
    ],
)
def test_a_malformed_request_gets_422_with_its_cause(client, path, request_, cause):
    response = client.post(f"/v1/{path}", **request_)
    assert (response.status_code, cause in response.json()["detail"]) == (422, True), response.text


def test_a_word_file_with_bytes_missing_is_called_corrupt(client, letter):
    assert "is corrupt" in client.post("/v1/document", files={"file": ("a.docx", letter[100:])}).json()["detail"]


def test_a_file_name_stays_text_in_the_header(client):
    response = apply(client, "../é<b>; x=1.txt", b"Text.", [])
    assert response.headers["Content-Disposition"] == "attachment; filename*=UTF-8''%C3%A9%3Cb%3E%3B%20x%3D1-plain.txt"
    assert response.headers["Content-Type"] == "application/octet-stream"


def test_a_large_upload_is_never_written_to_disk(client, monkeypatch):
    monkeypatch.setattr(tempfile.SpooledTemporaryFile, "rollover", pytest.fail)
    page = b"<p>We commence.</p><!--" + b"x" * 3_000_000 + b"-->"
    assert client.post("/v1/document", files={"file": ("a.html", page)}).status_code == 200


def test_decisions_become_labelled_edits_that_training_reads(client, tmp_path):
    source = "We commence soon. We purchase food. We utilize it. We obtain assistance."

    def edit(old, new, accepted, **more):
        return {
            "start": source.index(old),
            "end": source.index(old) + len(old),
            "new": new,
            "accepted": accepted,
            **more,
        }

    edits = [
        edit("commence", "start", True),
        edit("purchase", "buy", False),
        edit("utilize", "try", True, proposed="use"),
        edit("obtain", "get", True),
        edit("assistance", "help", None),
    ]
    labels = client.post("/v1/labels", json={"paragraphs": [{"source": source, "edits": edits}]})
    (tmp_path / "a.jsonl").write_bytes(labels.content)
    rows = read_labelled([tmp_path / "a.jsonl"])
    assert [([e.new for e in row.edits], [(e.new, e.verdict) for e in row.judged]) for row in rows] == [
        ([("start",)], [(("start",), "good")]),
        ([], [(("buy",), "wrong")]),
        ([("try",)], []),
    ]


def test_schemathesis_finds_no_server_error(client):
    import hypothesis
    import schemathesis
    from schemathesis.checks import not_a_server_error

    schema = schemathesis.openapi.from_dict(client.get("/openapi.json").json())
    operations = [result.ok() for result in schema.get_all_operations()]
    assert len(operations) == 9
    statuses = set()
    for operation in operations:
        for mode in schemathesis.GenerationMode if operation.body else [schemathesis.GenerationMode.POSITIVE]:

            @hypothesis.settings(max_examples=15)
            @hypothesis.given(operation.as_strategy(generation_mode=mode))
            def check(case):
                response = case.call(base_url=str(client.base_url), proxies={"http": ""})
                statuses.add(response.status_code)
                case.validate_response(response, checks=[not_a_server_error])

            check()
    assert {200, 422} <= statuses
