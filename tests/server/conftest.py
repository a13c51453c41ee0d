import io
import socket
import threading
import time
from contextlib import ExitStack, contextmanager
from dataclasses import replace

import docx
import pytest
from support import RuleEngine

pytest.importorskip("fastapi", reason="needs the server extra")

import httpx
import uvicorn

from plainer import Simplifier, simplifier
from plainer.model.folder import ModelFolder
from plainer.server.app import create_app
from plainer.text.moves import move_of


class Engine(RuleEngine):
    """Fixed rules with alternatives, and one rewrite. It waits at the word "slow" until a test lets it go on."""

    def __init__(self):
        super().__init__(confidences={"commence": 0.97, "purchase": 0.9})
        self.turns = threading.Semaphore(0)
        self.read = []

    def propose(self, sentence, options, admit):
        self.read.append(sentence.text)
        if "slow" in sentence.keys:
            assert self.turns.acquire(timeout=20)
        if "crash" in sentence.keys:
            raise RuntimeError(sentence.text)
        changes = super().propose(sentence, options, admit)
        if "signed by us ." in " ".join(sentence.keys):
            end = len(sentence) - 1
            move = move_of(sentence, 0, end, ["we", "sign", (0, end - 4)], "passive")
            changes.append(replace(move, new=tuple(map(str.lower, move.new)), confidence=0.99))
        return [replace(c, alternatives=(("begin",), ("-", "go"))) if c.new == ("start",) else c for c in changes]


@contextmanager
def running(app):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        server = uvicorn.Server(uvicorn.Config(app, log_config=None, access_log=False))
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        while not server.started and thread.is_alive():
            time.sleep(0.005)
        try:
            yield f"http://127.0.0.1:{listener.getsockname()[1]}"
        finally:
            server.should_exit = server.force_exit = True
            thread.join()


@pytest.fixture
def engine(monkeypatch):
    engine, packaged = Engine(), ModelFolder.level

    def with_rewrites(folder, name):
        level = packaged(folder, name)
        return replace(level, thresholds={"rewrite": 0.9, **level.thresholds})

    monkeypatch.setattr(ModelFolder, "level", with_rewrites)
    monkeypatch.setattr(simplifier, "_default_engines", {"cpu": engine})
    return engine


@pytest.fixture
def serve(engine):
    """Starts a real server on loopback, with one worker, and gives a client for it."""
    with ExitStack() as stack:

        def serve(**options):
            url = stack.enter_context(running(create_app(Simplifier(threads=1), **options)))
            stack.callback(engine.turns.release, 10_000)
            return stack.enter_context(httpx.Client(base_url=url, trust_env=False, timeout=20))

        yield serve


@pytest.fixture
def client(serve):
    return serve()


@pytest.fixture
def run_in():
    """Markdown with a list in a sentence."""
    return (
        b"You must send us (a) a copy of the [signed lease](a.html) for the flat, (b) the date on which you commence"
        b" your new job, and (c) the name of the bank that you use.\n"
    )


@pytest.fixture
def letter():
    """A Word file."""
    document, stream = docx.Document(), io.BytesIO()
    paragraph = document.add_paragraph("We will ")
    paragraph.add_run("commence").bold = True
    paragraph.add_run(" the work prior to June.")
    document.save(stream)
    return stream.getvalue()
