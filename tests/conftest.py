import io
import os
import sys
from typing import NamedTuple

import pytest
from hypothesis import HealthCheck, settings
from support import RuleEngine

from plainer import Simplifier, simplifier
from plainer.cli.main import main

settings.register_profile(
    "seeded",
    derandomize=True,
    max_examples=150,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")
os.environ.setdefault("OMP_NUM_THREADS", "1")  # test files run side by side, and their networks are tiny


@pytest.fixture
def rules(monkeypatch):
    """Puts fixed rules in place of the default model's networks, and gives a simplifier that uses them."""
    monkeypatch.setattr(simplifier, "_default_engines", {"cpu": RuleEngine()})
    return Simplifier(threads=1)


@pytest.fixture
def rewrite(rules, tmp_path):
    """Saves text or bytes under a name, simplifies the file by the fixed rules, and returns its content."""

    def rewrite(name, content, using=rules, **options):
        source, target = tmp_path / name, tmp_path / f"out-{name}"
        source.write_bytes(content if isinstance(content, bytes) else content.encode())
        using.simplify_file(source, target, **options)
        return target.read_bytes() if isinstance(content, bytes) else target.read_bytes().decode()

    return rewrite


class Run(NamedTuple):
    status: int
    out: str
    err: str

    def failed_with(self, *words):
        """Status 2 and one line that has the words."""
        assert self.status == 2, self
        assert len(self.err.splitlines()) == 1, self.err
        return all(word in self.err for word in words) or pytest.fail(f"{words} not in {self.err!r}")


@pytest.fixture
def plainer(capsysbinary, monkeypatch, tmp_path):
    """Runs the command line in this process, in an empty folder."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("plainer.cli.terminal.QUIET_SECONDS", 1e6)

    def run(*arguments, stdin=b""):
        data = stdin if isinstance(stdin, bytes) else stdin.encode()
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data), "utf-8"))
        with pytest.raises(SystemExit) as stop:
            main([str(argument) for argument in arguments])
        out, err = capsysbinary.readouterr()
        return Run(stop.value.code or 0, out.decode(errors="replace"), err.decode())

    return run
