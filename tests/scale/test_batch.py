"""The batch command, with one worker in this process in place of Ray."""

import json
import pickle
import sys
from pathlib import Path

import docx
import pytest
from support import RuleEngine

pytest.importorskip("pyarrow")
import pyarrow as pa
import pyarrow.parquet as pq

from plainer.scale import actors, run, worker

OLD, NEW = "We will commence the work prior to June.", "We will start the work before June."


class Killed(BaseException):
    pass


class Pool:
    """Does the bundles last first, sent through pickle as Ray sends them."""

    def __init__(self):
        self.done = []
        self.before_each = lambda: None

    def __call__(self, worker, bundles, **_):
        worker = pickle.loads(pickle.dumps(worker))
        for index in reversed(range(len(bundles))):
            self.before_each()
            self.work(worker, pickle.loads(pickle.dumps(bundles[index])))
            self.done += [task.key for task in bundles[index]]
            yield index

    def work(self, worker, tasks):
        worker.do(tasks)

    def kill_after(self, pieces):
        def kill():
            if len(self.done) == pieces:
                self.before_each = lambda: None
                raise Killed

        self.before_each = kill


@pytest.fixture(autouse=True)
def pool(rules, monkeypatch):
    monkeypatch.setattr(actors, "on_ray", pool := Pool())
    monkeypatch.setattr(run, "SMALLEST_PIECE", 200)
    return pool


def save(name, content):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())


def objects(name):
    return [json.loads(line) for line in Path(name).read_text().splitlines()]


def json_rows(count, text=OLD):
    return "".join(json.dumps({"id": number, "text": text}) + "\n" for number in range(count))


def on_text(plainer, *options, source="in.jsonl", target="out.jsonl"):
    return plainer("batch", source, "-o", target, "--column", "text", *options)


SAVED = "Café list\r\n\r\nid;Text;note\r\n" + f'007;"{OLD}\r\nIt is ""£5""; no more.";{OLD}\r\n;;\r\n8;{OLD};\r\n' * 9
TABLES = {
    "cp1252.csv": SAVED.encode("cp1252"),
    "marked.csv": SAVED.encode("utf-8-sig"),
    "wide.csv": SAVED.encode("utf-16"),
    "repeated-header.csv": f"id,text\n1,{OLD}\n" * 20 + f"2,{OLD}",
    "unquoted.tsv": "id\ttext\n" + f'1\t"Go" he said. {OLD}\n' + f'2\t"{OLD}" {OLD}\n' * 12 + f'3\t"{OLD}"\n',
    "one-column.csv": "text\n" + f"In short, {OLD}\n" * 12,
    "late-key.jsonl": '{"id": 1}\n' * 1200 + f'\n{{"n": 1.10, "Text": "Caf\\u00e9. {OLD}"}}\r\n{{"Text": null}}\n' * 9,
}


@pytest.mark.parametrize("name", TABLES)
def test_a_table_in_pieces_comes_out_as_simplify_writes_it(plainer, pool, name):
    save(name, TABLES[name])
    assert plainer("simplify", name, "-o", f"whole-{name}", "--column", "text").status == 0
    assert on_text(plainer, source=name, target=f"cut-{name}").status == 0
    assert len(pool.done) > 2
    assert Path(f"cut-{name}").read_bytes() == Path(f"whole-{name}").read_bytes() != Path(name).read_bytes()


def test_a_folder_is_mirrored_as_simplify_mirrors_it(plainer):
    save("in/a.txt", OLD)
    save("in/deep/b.md", f"# Plan\n\n*{OLD}* Please purchase it.\n")
    save("in/deep/c.html", f"<p>{OLD}</p>")
    save("in/rows.jsonl", json_rows(9))
    save("in/empty.csv", "")
    save("plainer.toml", '[replace]\n"work" = "job"\n')
    document = docx.Document()
    document.add_paragraph(OLD)
    document.save("in/d.docx")
    options = ("--column", "text", "--keep", "purchase")
    assert plainer("simplify", "in", "-o", "whole", *options).status == 0
    assert plainer("batch", "in", "-o", "cut", *options).status == 0
    for name in ("a.txt", "deep/b.md", "deep/c.html", "rows.jsonl", "empty.csv"):
        assert Path("cut", name).read_bytes() == Path("whole", name).read_bytes()
    assert docx.Document("cut/d.docx").paragraphs[0].text == NEW.replace("work", "job")
    assert not list(Path("cut").rglob("*.part"))


@pytest.mark.parametrize(
    "kind", [pa.string(), pa.large_string(), pa.string_view(), pa.dictionary(pa.int8(), pa.string())]
)
def test_parquet_keeps_its_schema_groups_and_other_columns(plainer, kind):
    def table(text):
        columns = {
            "id": [2**62 + number if number else None for number in range(12)],
            "text": pa.array([text, None, "", "Go home."] * 3, kind),
            "nested": [{"words": [OLD]}] * 12,
            "when": pa.array(range(12), pa.timestamp("ns", "Europe/Oslo")),
        }
        return pa.table(columns, metadata={"owner": "records office"})

    Path("in/year=1").mkdir(parents=True)
    pq.write_table(table(OLD), "in/year=1/a.parquet", row_group_size=5, compression="zstd")
    assert on_text(plainer, "--edits", source="in", target="in/out").status == 0
    written = pq.ParquetFile("in/out/year=1/a.parquet")
    assert written.schema_arrow.equals(pq.read_schema("in/year=1/a.parquet"), check_metadata=True)
    assert written.read().drop_columns("when").to_pylist() == table(NEW).drop_columns("when").to_pylist()
    assert written.read()["when"].equals(table(NEW)["when"])
    assert (written.num_row_groups, written.metadata.row_group(0).column(0).compression) == (3, "ZSTD")
    assert [entry["place"]["number"] for entry in objects("in/out/plainer-edits.jsonl")] == [1, 5, 9]
    assert "12 from an earlier run" in on_text(plainer, "--edits", source="in", target="in/out").err


def test_a_table_may_be_larger_than_a_document(plainer, monkeypatch):
    monkeypatch.setattr("plainer.files.MAX_INPUT_BYTES", 500)
    save("in.jsonl", json_rows(20))
    assert plainer("simplify", "in.jsonl", "--column", "text").failed_with("larger than the limit")
    assert on_text(plainer).status == 0


def test_listed_edits_are_those_of_a_simplifier_at_their_rows(plainer, rules):
    save("in.jsonl", json_rows(20))
    assert on_text(plainer, "--edits").err == "40 edits in 20 records\n"
    listed = [(entry["place"]["number"], entry["edits"]) for entry in objects("out.jsonl.edits.jsonl")]
    assert listed == [(row, rules.simplify(OLD).to_dict()["edits"]) for row in range(1, 21)]


@pytest.mark.parametrize(
    ("name", "head", "good", "bad", "cause"),
    [
        ("in.jsonl", "\n", json_rows(1), '{"text": "cut sho\n', "in.jsonl:12:"),
        ("in.csv", "id,text\n", f"1,{OLD}\n", f"2,Well, {OLD}\n", "row 12 has 3 cells"),
        ("in.csv", "id,text\n", f"1,{OLD}\n", "2,We will commence the crash.\n", "ZeroDivisionError"),
    ],
)
def test_a_failed_row_stays_as_it_was_and_is_listed(plainer, monkeypatch, name, head, good, bad, cause):
    propose = RuleEngine.propose
    monkeypatch.setattr(RuleEngine, "propose", lambda e, s, *rest: 1 / 0 if "crash" in s.text else propose(e, s, *rest))
    save(name, content := head + good * 10 + bad + good * 10)
    result = on_text(plainer, source=name, target=f"x-{name}")
    assert (result.status, f"1 record could not be simplified: see x-{name}.failed.jsonl" in result.err) == (2, True)
    assert Path(f"x-{name}").read_text() == bad.join(part.replace(OLD, NEW) for part in content.split(bad))
    (failure,) = objects(f"x-{name}.failed.jsonl")
    assert (failure["file"], failure["row"], cause in failure["cause"]) == (name, 12, True)


def test_failed_files_do_not_stop_the_others(plainer):
    save("in/a.docx", "not a Word file")
    save("in/b.parquet", "not Parquet")
    save("in/c.csv", 'id,text\n1,"open\n')
    save("in/d.txt", OLD)
    for _ in range(2):
        assert on_text(plainer, source="in", target="out").status == 2
        failures = objects("out/plainer-failed.jsonl")
        assert [Path(failure["file"]).name for failure in failures] == ["a.docx", "b.parquet", "c.csv"]
        assert "in/c.csv:2: the quotation marks" in failures[2]["cause"]
        assert sorted(path.name for path in Path("out").glob("[a-d].*")) == ["d.txt"]


def test_a_piece_that_keeps_killing_workers_is_given_up(plainer, pool, monkeypatch):
    def work(worker, tasks):
        while True:
            try:
                return worker.do(tasks)
            except Killed:
                deaths.append(tasks)

    def propose(engine, sentence, *_):
        if "poison" in sentence.text:
            raise Killed
        return []

    deaths, pool.work = [], work
    monkeypatch.setattr(RuleEngine, "propose", propose)
    save("in/a.txt", "This is the poison.")
    save("in/b.txt", OLD)
    assert plainer("batch", "in", "-o", "out").status == 2
    (failure,) = objects("out/plainer-failed.jsonl")
    assert (len(deaths), "workers died" in failure["cause"]) == (worker.MOST_TRIES, True)
    assert Path("out/b.txt").exists()


def test_a_killed_run_resumes_with_only_the_unfinished_pieces(plainer, pool):
    save("in.jsonl", json_rows(40))
    pool.kill_after(3)
    with pytest.raises(Killed):
        on_text(plainer)
    assert not Path("out.jsonl").exists()
    assert on_text(plainer).err == "80 edits in 40 records; 12 from an earlier run\n"
    assert on_text(plainer).err == "80 edits in 40 records; 40 from an earlier run\n"
    assert len(pool.done) == len(set(pool.done)) == 10
    assert Path("out.jsonl").read_text() == json_rows(40, NEW)
    Path("out.jsonl").unlink()
    on_text(plainer)
    assert Path("out.jsonl").read_text() == json_rows(40, NEW)


@pytest.mark.parametrize(
    ("name", "content", "options", "cause"),
    [
        ("in.jsonl", json_rows(8).replace("June", "July"), (), "input for out.jsonl"),
        ("plainer.toml", 'keep = ["work"]', (), "(glossary)"),
        ("unrelated", "", ("--keep", "work", "--explain"), "(explain, keep)"),
        ("unrelated", "", ("--level", "bold"), "level"),
    ],
)
def test_a_changed_run_is_not_resumed_until_restarted(plainer, name, content, options, cause):
    save("in.jsonl", json_rows(8))
    on_text(plainer)
    save(name, content)
    assert on_text(plainer, *options).failed_with("cannot resume", cause, "--restart")
    assert on_text(plainer, *options, "--restart").err.endswith(" in 8 records\n")


def test_an_input_that_changes_in_mid_run_stops_it(plainer, pool):
    save("in.jsonl", json_rows(8))
    pool.before_each = lambda: save("in.jsonl", json_rows(9))
    assert on_text(plainer).failed_with("in.jsonl changed during the run")
    assert not Path("out.jsonl").exists()


def test_two_runs_cannot_share_an_output(plainer, pool):
    save("in.jsonl", json_rows(1))
    second = []
    pool.before_each = lambda: second.append(on_text(plainer, "--restart"))
    assert on_text(plainer).status == 0
    assert second[0].failed_with("another run is using")


def test_a_node_with_another_version_stops_the_run(plainer, pool, monkeypatch):
    save("in.jsonl", json_rows(1))
    pool.before_each = lambda: monkeypatch.setattr("plainer.scale.settings.version", lambda _: "99")
    assert on_text(plainer).failed_with("has another version")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("in.jsonl -o out.jsonl", "choose with --column from 'id', 'text'"),
        ("in.jsonl -o out.jsonl --column body", "no column 'body'"),
        ("in.jsonl -o in.jsonl --column text", "is an input"),
        ("in.jsonl -o out.parquet --column text", "cannot be saved as out.parquet"),
        ("in.jsonl -o out.jsonl --column text --grade 99", "from 0 to 30"),
        ("in.parquet -o out.parquet --column id", "holds int64, not text"),
        ("in.parquet -o out.csv --format parquet", "cannot be saved as out.csv"),
        ("gone.txt -o out.txt", "cannot read gone.txt"),
        ("- -o out.txt", "not standard input"),
    ],
)
def test_bad_usage_is_refused_before_anything_is_written(plainer, arguments, cause):
    save("in.jsonl", json_rows(2))
    pq.write_table(pa.table({"id": [1]}), "in.parquet")
    assert plainer("batch", *arguments.split()).failed_with(cause)
    assert not list(Path().glob("out*"))


def test_without_the_extra_it_says_how_to_install_it(plainer, monkeypatch):
    monkeypatch.setitem(sys.modules, "ray", None)
    assert on_text(plainer).failed_with("pip install '.[ray]'")
