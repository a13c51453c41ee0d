"""Downloading the published test sets from fixed commits, with checksums."""

import hashlib
import json
from functools import cache
from http.client import HTTPException
from pathlib import Path
from urllib.request import urlopen

from plainer.errors import InputError, UsageError
from plainer.evaluation.test_sets import PUBLISHED, local_path
from plainer.files import read_bytes, write_bytes
from plainer.progress import Progress, Report, ignore

GITHUB = "https://raw.githubusercontent.com"

_ASSET = "facebookresearch/asset/9d659040d0d8942dbc4cd65cf357563b43fd9ab4"
_EASSE = "feralvam/easse/6a4352ec299ed03fda8ee45445ca43d9c7673e89/easse/resources/data/test_sets"
_BLESS = "ZurichNLP/BLESS/73e05772219902a7c9cfddfdd0c38b273ff65910"
_NTS = "senisioi/NeuralTextSimplification/0c09d3d506580566667943ee8396beaac0a1bef8/data"
_MAX_BYTES = 20_000_000
_TIMEOUT_SECONDS = 60


@cache
def checksums() -> dict[str, str]:
    lines = Path(__file__).with_name("test_sets.sha256").read_text("utf-8").splitlines()
    return {file: digest for digest, file in map(str.split, lines)}


def origin(file: str) -> str:
    """The repository, commit and path that a file comes from."""
    folder, _, name = file.partition("/")
    if folder == "asset":
        return f"{_ASSET}/{name}" if name == "LICENSE" else f"{_ASSET}/dataset/{name}"
    if folder == "medeasi":
        return f"{_BLESS}/model_outputs_and_evals/ground_truth/med-easi-test.jsonl"
    if folder == "nts_test":
        return f"{_NTS}/references/{name}" if name == "references.tsv" else f"{_NTS}/{name}"
    return f"{_EASSE}/{file}"


def state(name: str) -> str:
    """One of "missing", "altered" and "ready"."""
    files = PUBLISHED[name].files
    present = [file for file in files if local_path(file).is_file()]
    if not all(_matches(file, read_bytes(local_path(file))) for file in present):
        return "altered"
    return "ready" if len(present) == len(files) else "missing"


def download(name: str, *, mirror: str = GITHUB, force: bool = False, report: Report = ignore) -> int:
    """Fetch the files that are missing, and with `force` those that differ. Returns their number."""
    if not mirror.startswith(("http://", "https://")):
        raise UsageError(f"the mirror must be an http or https address, not {mirror!r}")
    files = [*PUBLISHED[name].files, *(["asset/LICENSE"] if name.startswith("asset") else [])]
    wanted = []
    for file in files:
        if not local_path(file).is_file():
            wanted.append(file)
        elif not _matches(file, read_bytes(local_path(file))):
            if not force:
                raise InputError(f"{local_path(file)} differs from the published file: pass --force to replace it")
            wanted.append(file)
    fetch = cache(_fetch)
    for done, file in enumerate(wanted, 1):
        url = f"{mirror.rstrip('/')}/{origin(file)}"
        candidates = _fields(fetch(url)) if url.endswith(".jsonl") else [fetch(url)]
        if (data := next((data for data in candidates if _matches(file, data)), None)) is None:
            raise InputError(f"{url} does not match its checksum, so it was not saved")
        write_bytes(local_path(file), data)
        report(Progress(name, done, len(wanted)))
    return len(wanted)


def _matches(file: str, data: bytes) -> bool:
    return hashlib.sha256(data).hexdigest() == checksums()[file]


def _fetch(url: str) -> bytes:
    try:
        with urlopen(url, timeout=_TIMEOUT_SECONDS) as response:
            data: bytes = response.read(_MAX_BYTES)
    except (OSError, HTTPException, ValueError) as error:
        raise InputError(f"cannot download {url}: {error}") from None
    return data


def _fields(data: bytes) -> list[bytes]:
    """Each field of a JSON Lines file as a file of lines. The checksum then picks the right one."""
    try:
        records = [json.loads(line) for line in data.splitlines() if line.strip()]
        columns = [[record.get(key) for record in records] for key in records[0]]
    except (ValueError, LookupError, AttributeError, TypeError):
        return []
    texts = ([value[0] if isinstance(value, list) and value else value for value in column] for column in columns)
    return ["".join(" ".join(str(text).split("\n")).strip() + "\n" for text in column).encode() for column in texts]
