"""Real Ray, on loopback, with the packaged model. Drivers are separate processes, as they are for a user."""

import ipaddress
import json
import os
import socket
import sys
import tempfile
import time
from contextlib import contextmanager, suppress

import pytest

from plainer import Simplifier

pytest.importorskip("ray")
import psutil
from ray.cluster_utils import Cluster

from plainer.scale.cluster import NO_TPU, offline_ray

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Ray runs clusters only on Linux")

ROWS = 240
PATIENCE = 600
"""Seconds until a run counts as hung."""


@pytest.fixture(scope="module")
def ray_folder():
    with tempfile.TemporaryDirectory(prefix="ray") as folder, pytest.MonkeyPatch.context() as patch:
        patch.setenv("RAY_TMPDIR", folder)  # pytest's own folders are too long for a socket's name
        yield


@pytest.fixture(scope="module")
def cluster(ray_folder):
    with offline_ray():
        cluster = Cluster(enable_token_auth=False)
        try:
            cluster.add_node(resources=NO_TPU, include_dashboard=False, no_monitor=True)
            cluster.add_node(resources=NO_TPU)
            yield cluster
        finally:
            cluster.shutdown()


class Job:
    def __init__(self, folder):
        self.folder = folder
        texts = [f"We will commence the work on site {number} prior to June." for number in range(ROWS)]
        self.rows = [{"id": number, "text": text, "note": "x" * 150} for number, text in enumerate(texts)]
        (folder / "in.jsonl").write_text("".join(json.dumps(row) + "\n" for row in self.rows))

    @contextmanager
    def driver(self, *options):
        """A local run must find its way to loopback without the cluster's environment."""
        env = {k: v for k, v in os.environ.items() if "--address" in options or k == "RAY_TMPDIR" or k[:4] != "RAY_"}
        command = [sys.executable, "-m", "plainer", "batch", "in.jsonl", "-o", "out.jsonl", "--column", "text"]
        with (self.folder / "errors").open("w") as errors:
            process = psutil.Popen([*command, "--edits", *options], cwd=self.folder, env=env, stderr=errors)
        try:
            yield process
        finally:
            if process.poll() is None:
                kill([*process.children(recursive=True), process])

    @property
    def errors(self):
        return (self.folder / "errors").read_text()

    def finished(self):
        return {path: path.stat().st_mtime_ns for path in self.folder.glob("*.checkpoints/pieces/*/*.json")}

    def wait_until(self, driver, condition):
        deadline = time.monotonic() + PATIENCE
        while not condition():
            assert driver is None or driver.poll() is None, self.errors
            assert time.monotonic() < deadline
            time.sleep(0.02)

    def check_output(self, driver):
        assert driver.wait(PATIENCE) == 0, self.errors
        results = list(Simplifier().simplify_many(row["text"] for row in self.rows))
        assert all(result.edits for result in results)
        assert self.read("out.jsonl") == [row | {"text": r.text} for row, r in zip(self.rows, results, strict=True)]
        assert [entry["edits"] for entry in self.read("out.jsonl.edits.jsonl")] == [
            r.to_dict()["edits"] for r in results
        ]

    def read(self, name):
        return [json.loads(line) for line in (self.folder / name).read_text().splitlines()]


def kill(processes):
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            process.kill()


def is_alive(process):
    with suppress(psutil.NoSuchProcess):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False


def ask(processes, question):
    """Each process with its answer, apart from those that have just ended."""
    for process in processes:
        with suppress(psutil.Error):
            yield process, question(process)


def titled(processes, word):
    return [process for process, title in ask(processes, psutil.Process.cmdline) if word in " ".join(title)]


def held_actor(node):
    """The node's actor, stopped where it is, if it has one yet."""
    raylet = psutil.Process(node.all_processes["raylet"][0].process.pid)
    for actor in titled(raylet.children(recursive=True), "MapWorker"):
        actor.suspend()
        return actor
    return None


def test_no_row_is_lost_or_repeated_when_a_worker_is_killed(cluster, tmp_path):
    job = Job(tmp_path)
    nodes = [cluster.head_node, *cluster.worker_nodes]
    with job.driver("--address", cluster.address) as driver:
        # One actor is held, so that the other is sure to be in mid-run when it is killed.
        job.wait_until(driver, lambda: all(list(map(held_actor, nodes))))
        held, victim = map(held_actor, nodes)
        try:
            victim.resume()
            job.wait_until(driver, lambda: len(job.finished()) > 1)
            victim.kill()
            before = job.finished()
        finally:
            held.resume()
        job.check_output(driver)
    assert before.items() < job.finished().items()
    assert f" in {ROWS} records\n" in job.errors


def test_a_killed_local_run_was_private_leaves_nothing_running_and_resumes_on_a_cluster(cluster, tmp_path):
    job = Job(tmp_path)
    with job.driver("--workers", "1") as driver:
        job.wait_until(driver, job.finished)
        driver.suspend()  # it hands out no more pieces
        family = driver.children(recursive=True)
        try:
            assert titled(family, "raylet")
            assert not titled(family, "dashboard.py")
            links = [link for _, found in ask([driver, *family], psutil.Process.net_connections) for link in found]
            driver.kill()
            job.wait_until(None, lambda: not any(map(is_alive, family)))
        finally:
            kill(family)
    hosts = {link.laddr.ip.removeprefix("::ffff:") for link in links}
    assert hosts
    assert all(ipaddress.ip_address(host).is_loopback for host in hosts), hosts

    before = job.finished()
    assert not (tmp_path / "out.jsonl").exists()
    with job.driver("--address", cluster.address) as driver:
        job.check_output(driver)
    assert before.items() < job.finished().items()
    assert "from an earlier run" in job.errors


def test_a_wrong_address_gets_one_line(plainer, tmp_path):
    (tmp_path / "a.txt").write_text("We will commence.")
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{closed.getsockname()[1]}"
        assert plainer("batch", "a.txt", "-o", "b.txt", "--address", address).failed_with("no Ray cluster answers")
    assert plainer("batch", "a.txt", "-o", "b.txt", "--address", f"ray://{address}").failed_with("HOST:PORT")
