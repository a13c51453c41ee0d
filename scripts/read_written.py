"""Turn sentences with inline edits into labelled JSON Lines. The marks are described in labels/README.md.

Usage: python scripts/read_written.py FOLDER OUT.jsonl
"""

import json
import re
import sys
from pathlib import Path

_MARK = re.compile(r"\[(~?)([^\[\]>]+)>([^\[\]>]*)\]")


def read_marks(line: str) -> tuple[str, list[dict[str, object]]]:
    source, done = "", 0
    edits: list[dict[str, object]] = []
    for mark in _MARK.finditer(line):
        source += line[done : mark.start()]
        drop, old, new = mark[1], mark[2], re.sub("[{}]", "", mark[3])
        if old != new:
            edits.append({"start": len(source), "end": len(source) + len(old), "new": new, "drop": bool(drop)})
        source, done = source + old, mark.end()
    return source + line[done:], edits


def main(folder: Path, out: Path) -> None:
    records = []
    for path in sorted(folder.glob("*.txt")):
        for number, line in enumerate(path.read_text().splitlines(), 1):
            source, edits = read_marks(line.strip())
            if re.search(r"[\[\]{}]", source):
                print(f"{path}:{number}: a broken mark", file=sys.stderr)
            elif source and not source.startswith("#"):
                records.append({"id": f"{out.stem}-{len(records) + 1}", "source": source, "edits": edits})
    out.parent.mkdir(parents=True, exist_ok=True)
    out.write_text("".join(json.dumps(r, ensure_ascii=False, separators=(",", ":")) + "\n" for r in records))
    print(f"{len(records)} sentences")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
