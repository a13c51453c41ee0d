"""What reading and writing cost beside the model, and whether tables need more memory as they grow.

python benchmarks/formats.py [time|memory]
"""

import csv
import io
import json
import sys
import tempfile
import time
from collections.abc import Iterator
from itertools import cycle, islice
from pathlib import Path

import docx
import openpyxl
from processes import PLAINER, cost_of

from plainer import Result, Simplifier
from plainer.formats.registry import open_source
from plainer.formats.source import InputFile, Options

WRITTEN = sorted((Path(__file__).parent.parent / "labels/written").glob("*.jsonl"))
SENTENCES = [json.loads(line)["source"] for path in WRITTEN for line in path.read_text("utf-8").splitlines()]
DOCUMENT_BYTES = 1_000_000
ROWS = 20_000


def paragraphs() -> Iterator[tuple[str, str, str]]:
    """1 MB of prose, in threes, so that the middle sentence can be marked up."""
    size, sentences = 0, cycle(SENTENCES)
    while size < DOCUMENT_BYTES:
        first, second, third = islice(sentences, 3)
        size += len(first + second + third)
        yield first, second, third


def write_documents(folder: Path) -> list[Path]:
    layouts = {"txt": "{} {} {}\n\n", "md": "{} **{}** {}\n\n", "html": "<p>{} <b>{}</b> {}</p>\n"}
    for suffix, layout in layouts.items():
        (folder / f"a.{suffix}").write_text("".join(layout.format(*three) for three in paragraphs()), "utf-8")
    word = docx.Document()
    for first, second, third in paragraphs():
        paragraph = word.add_paragraph(f"{first} ")
        paragraph.add_run(second).bold = True
        paragraph.add_run(f" {third}")
    word.save(str(folder / "a.docx"))
    return [folder / f"a.{suffix}" for suffix in (*layouts, "docx")]


def share_of_time(folder: Path) -> None:
    """All four hold the same prose, so the model is run once and its edits are written to each."""
    results: list[Result] = []
    for path in write_documents(folder):
        began = time.perf_counter()
        source = open_source(InputFile.at(path), Options(track_changes=path.suffix == ".docx"))
        (passages,) = source.documents()
        reading = time.perf_counter() - began
        if not results:
            began = time.perf_counter()
            results = list(Simplifier().simplify_documents([passages]))
            model = time.perf_counter() - began
            print(f"the model: {model:.1f} s for {sum(len(result.edits) for result in results)} edits")
        began = time.perf_counter()
        pairs = zip(passages, results, strict=True)
        source.write((Result(p, list(filter(p.can_write, result.edits))) for p, result in pairs), io.BytesIO())
        files = reading + time.perf_counter() - began
        print(f"{path.suffix}: reading and writing take {files:.2f} s, {files / (files + model):.1%} of the run")


def write_table(path: Path, count: int) -> None:
    """One row in 200 has a sentence to simplify, so that the rows, and not the model, are what is measured."""
    texts = cycle(SENTENCES)
    rows = ([n, "" if n % 200 else next(texts), f"Note {n}: {SENTENCES[n % len(SENTENCES)]}"] for n in range(count))
    header = ["id", "text", "note"]
    if path.suffix == ".xlsx":
        book = openpyxl.Workbook(write_only=True)
        sheet = book.create_sheet()
        sheet.append(header)
        for row in rows:
            sheet.append(row)
        book.save(path)
        return
    with path.open("w", encoding="utf-8", newline="") as stream:
        if path.suffix == ".csv":
            csv.writer(stream).writerow(header)
            csv.writer(stream).writerows(rows)
        else:
            stream.writelines(json.dumps(dict(zip(header, row, strict=True))) + "\n" for row in rows)


def growth_of_memory(folder: Path) -> None:
    for suffix in ("csv", "jsonl", "xlsx"):
        peaks = []
        for count in (ROWS, 10 * ROWS):
            write_table(path := folder / f"table.{suffix}", count)
            peaks.append(
                cost_of(*PLAINER, "simplify", path, "--column", "text", "-o", folder / f"out.{suffix}").megabytes
            )
        print(
            f".{suffix}: {peaks[0]:.0f} MB for {ROWS:,} rows, "
            f"{peaks[1]:.0f} MB for ten times as many (x{peaks[1] / peaks[0]:.2f})"
        )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        # Memory goes first: a child's peak starts from its parent's size.
        for part, run in (("memory", growth_of_memory), ("time", share_of_time)):
            if part in (sys.argv[1:] or [part]):
                run(Path(scratch))
