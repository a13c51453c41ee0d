"""The folder in which a run keeps its finished pieces.

`run.json` says what the run is. Each piece has a `.part` of the output, and then a `.json` outcome, which marks it as
finished. Both are written atomically and under a name that depends only on the piece, so doing it twice is harmless.
"""

import json
import shutil
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from plainer.errors import InputError, UsageError
from plainer.files import write_bytes
from plainer.scale.log import Outcome

_RUN = "run.json"
_LOCK = "lock"
_ADVICE = "add --restart to start again, or choose another output"


@dataclass(frozen=True)
class Checkpoints:
    path: Path

    @contextmanager
    def held(self, settings: Mapping[str, Any], inputs: Mapping[str, str], *, restart: bool) -> Iterator[None]:
        """Begin a run, or resume the same one. `inputs` has a checksum for each file."""
        self.path.mkdir(parents=True, exist_ok=True)
        try:
            lock = FileLock(self.path / _LOCK).acquire(blocking=False)
        except Timeout:
            raise UsageError(f"another run is using {self.path}") from None
        with lock:
            if restart or not (self.path / _RUN).exists():
                (self.path / _RUN).unlink(missing_ok=True)
                _remove(self.path / "pieces")
                write_bytes(self.path / _RUN, json.dumps({"settings": settings, "inputs": inputs}).encode())
            elif changed := self.changed("settings", settings):
                raise UsageError(f"cannot resume with other settings ({', '.join(changed)}): {_ADVICE}")
            elif changed := self.changed("inputs", inputs):
                raise UsageError(f"cannot resume, as the input for {changed[0]} is new, changed or gone: {_ADVICE}")
            _remove(self.path / "tries")
            (self.path / "tries").mkdir(exist_ok=True)
            yield

    def changed(self, section: str, now: Mapping[str, Any]) -> list[str]:
        """The names whose values are not those that the run began with."""
        then, now = self._read(self.path / _RUN)[section], json.loads(json.dumps(now))
        return sorted(name for name in then.keys() | now.keys() if then.get(name) != now.get(name))

    def count_try(self, key: str) -> int:
        """How many times the piece has been begun since the driver started, this time included."""
        with (self.path / "tries" / key.replace("/", "-")).open("ab") as tally:
            tally.write(b".")
            return tally.tell()

    def save(self, key: str, part: bytes | None, outcome: Outcome) -> None:
        if part is not None:
            write_bytes(self.part(key), part)
        write_bytes(self._file(key, "json"), json.dumps(vars(outcome)).encode())
        (self.path / "tries" / key.replace("/", "-")).unlink(missing_ok=True)

    def part(self, key: str) -> Path:
        return self._file(key, "part")

    def is_finished(self, key: str) -> bool:
        return self._file(key, "json").exists()

    def outcome(self, key: str) -> Outcome:
        return Outcome(**self._read(self._file(key, "json")))

    def forget(self, key: str) -> None:
        self._file(key, "json").unlink(missing_ok=True)

    def _file(self, key: str, suffix: str) -> Path:
        return self.path / "pieces" / f"{key}.{suffix}"

    def _read(self, path: Path) -> Any:
        try:
            return json.loads(path.read_bytes())
        except ValueError:
            raise InputError(f"{path} is damaged: {_ADVICE}") from None


def _remove(folder: Path) -> None:
    if folder.exists():
        shutil.rmtree(folder)
