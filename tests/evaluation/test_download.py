import csv
import hashlib
import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from support import data_path

from plainer.evaluation import download
from plainer.evaluation.test_sets import PUBLISHED

FILES = {
    "pwkp/pwkp.test.orig": b"A hard line.\n",
    "pwkp/pwkp.test.simp": b"A line.\n",
    "medeasi/medeasi.test.orig": b"Pyrexia.\n",
    "medeasi/medeasi.test.simp": b"Fever.\n",
}


@pytest.fixture
def mirror(monkeypatch, tmp_path):
    """A local server laid out as GitHub's raw files are. Gives its option and its pages."""
    pages = {f"/{download.origin(file)}": data for file, data in FILES.items()}
    pages[f"/{download.origin('medeasi/medeasi.test.orig')}"] = json.dumps({"a": "Pyrexia.", "b": ["Fever."]}).encode()

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200 if self.path in pages else 404)
            self.end_headers()
            self.wfile.write(pages.get(self.path, b""))

        def log_message(self, *arguments):
            pass

    sums = download.checksums() | {file: hashlib.sha256(data).hexdigest() for file, data in FILES.items()}
    monkeypatch.setattr(download, "checksums", lambda: sums)
    monkeypatch.setenv("PLAINER_DATA", str(tmp_path / "data"))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"--mirror=http://127.0.0.1:{server.server_port}", pages
        server.shutdown()


def test_a_downloaded_set_can_be_used(plainer, mirror, tmp_path):
    assert plainer("evaluate", "--identity", "--test-set", "pwkp-test").failed_with("plainer data pwkp-test")
    assert plainer("data", "pwkp-test", "medeasi-test", mirror[0]).status == 0
    assert {file: (tmp_path / "data/test-sets" / file).read_bytes() for file in FILES} == FILES
    assert plainer("evaluate", "--identity", "--test-set", "pwkp-test").status == 0
    assert "0 files downloaded" in plainer("data", "pwkp-test", mirror[0]).err
    listing = plainer("data").out
    assert (listing.count("ready"), listing.count("CC BY-NC 4.0")) == (2, 2)


def test_a_bad_download_saves_nothing(plainer, mirror, tmp_path):
    mirror[1][f"/{download.origin('pwkp/pwkp.test.orig')}"] = b"tampered"
    assert plainer("data", "pwkp-test", mirror[0]).failed_with("checksum")
    assert plainer("data", "asset-test", mirror[0]).failed_with("cannot download", "404")
    assert not (tmp_path / "data").exists()


def test_an_altered_file_is_replaced_only_by_force(plainer, mirror, tmp_path):
    plainer("data", "pwkp-test", mirror[0])
    (path := tmp_path / "data/test-sets/pwkp/pwkp.test.simp").write_text("mine")
    assert "altered" in plainer("data").out
    assert plainer("data", "pwkp-test", mirror[0]).failed_with("--force")
    assert plainer("data", "pwkp-test", mirror[0], "--force").status == 0
    assert path.read_bytes() == b"A line.\n"


def test_origins_and_checksums_are_those_of_the_published_files():
    with data_path("test-sets", "ORIGINS.tsv").open() as stream:
        origins = {
            r["file"]: f"{r['repository']}/{r['commit']}/{r['path']}" for r in csv.DictReader(stream, delimiter="\t")
        }
    assert {file: download.origin(file) for file in origins} == origins
    assert {download.state(name) for name in PUBLISHED} == {"ready"}
