"""Latency, throughput and memory of `plainer serve` on loopback, and the page with a 50-page document.

PLAINER_DATA=... python benchmarks/server.py

Needs Linux, the dev extra and Chromium. The yardstick is `Simplifier.simplify_many` on the same paragraphs.
"""

import http.client
import json
import re
import shutil
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from pathlib import Path
from statistics import quantiles
from urllib.parse import urlsplit

from playwright.sync_api import expect, sync_playwright
from processes import PLAINER

from plainer import Simplifier
from plainer.corpora.labelled import read_labelled
from plainer.evaluation.test_sets import data_folder

CLIENTS, SECONDS = 32, 60
WORDS_A_PARAGRAPH, WORDS_A_PAGE, PAGES = 200, 500, 50

# From a key press or click to the next frame.
TIMED = """action => new Promise(done => {
  const began = performance.now(), edit = document.querySelector("#document [tabindex='0']");
  if (action.length > 1) document.getElementById(action).click();
  else edit.dispatchEvent(new KeyboardEvent("keydown", { key: action, bubbles: true }));
  requestAnimationFrame(() => setTimeout(() => done(performance.now() - began)));
})"""


def paragraphs_of(words: int) -> list[str]:
    """Of dense official prose. There are more sentences than the engine remembers, so each is read afresh."""
    paragraphs = [""]
    for row in read_labelled([data_folder() / "edits/written.jsonl"]):
        if len(paragraphs[-1].split()) >= words - 10:
            paragraphs.append("")
        paragraphs[-1] += f"{row.sentence.text} "
    return paragraphs[:-1]


def post(connection: http.client.HTTPConnection, text: str) -> tuple[int, float]:
    began = time.perf_counter()
    connection.request("POST", "/v1/simplify", json.dumps({"text": text}), {"Content-Type": "application/json"})
    response = connection.getresponse()
    response.read()
    return response.status, time.perf_counter() - began


def megabytes(pid: int) -> float:
    return int(re.findall(r"VmRSS:\s+(\d+)", Path(f"/proc/{pid}/status").read_text())[0]) / 1e3


def measure_api(url: str, pid: int) -> None:
    paragraphs, simplifier = paragraphs_of(WORDS_A_PARAGRAPH), Simplifier()
    list(simplifier.simplify_many(paragraphs))  # fills the caches, as the single client does for the server
    began = time.perf_counter()
    list(simplifier.simplify_many(paragraphs))
    yardstick = len(paragraphs) / (time.perf_counter() - began)
    print(f"batch (yardstick): {yardstick:.1f} paragraphs/s")

    alone = http.client.HTTPConnection(urlsplit(url).netloc)
    cuts = quantiles([1000 * post(alone, text)[1] for text in paragraphs], n=20)
    print(f"one client, {len(paragraphs)} paragraphs: median {cuts[9]:.0f} ms, 95th percentile {cuts[18]:.0f} ms")

    def client(_: int) -> list[int]:
        connection, statuses = http.client.HTTPConnection(urlsplit(url).netloc), []
        while time.perf_counter() - began < SECONDS:
            statuses.append(post(connection, paragraphs[next(numbers) % len(paragraphs)])[0])
        return statuses

    began, numbers, memory = time.perf_counter(), count(), []
    with ThreadPoolExecutor(CLIENTS) as pool:
        running = pool.map(client, range(CLIENTS))
        for _ in range(4):
            time.sleep(SECONDS / 4)
            memory.append(f"{megabytes(pid):.0f}")
        statuses = list(running)
    rate = sum(map(len, statuses)) / (time.perf_counter() - began)
    errors = sum(status != 200 for own in statuses for status in own)
    print(f"{CLIENTS} clients: {rate:.1f} paragraphs/s (x{rate / yardstick:.2f}), {errors} errors")
    print(f"answers a client: {min(map(len, statuses))} to {max(map(len, statuses))}")
    print(f"memory every {SECONDS // 4} s: {', '.join(memory)} MB")


def measure_page(url: str) -> None:
    paragraphs = paragraphs_of(100)[: PAGES * WORDS_A_PAGE // 100]
    text = "\n\n".join(paragraphs)
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.goto(url)
        page.get_by_label("Paste your text").wait_for()
        began = time.perf_counter()
        page.locator("#file").set_input_files({"name": "long.txt", "mimeType": "text/plain", "buffer": text.encode()})
        page.locator("#panel").wait_for()
        first = time.perf_counter() - began
        expect(page.locator("#status")).to_contain_text("Found", timeout=300_000)
        whole = time.perf_counter() - began
        print(f"page, {len(text.split()):,} words: first edit in {first:.1f} s, all in {whole:.0f} s")
        delays = [page.evaluate(TIMED, key) for key in "ar" * 20]
        print(f"a decision: median {sorted(delays)[20]:.0f} ms, slowest {max(delays):.0f} ms")
        print(f"accepting all {page.locator('.edit').count():,} edits: {page.evaluate(TIMED, 'accept-all'):.0f} ms")


def main() -> None:
    with subprocess.Popen([*PLAINER, "serve", "--port", "0"], stderr=subprocess.PIPE, text=True) as server:
        try:
            url = server.stderr.readline().split()[2]
            measure_api(url, server.pid)
            measure_page(url)
        finally:
            server.terminate()


if __name__ == "__main__":
    main()
