"""The scores of a long experiment, saved as each one is known, so that they outlast its checkpoints."""

import json
from pathlib import Path
from typing import Any

from plainer.errors import InputError
from plainer.files import read_text, write_bytes


class ScoreFile:
    def __init__(self, path: Path) -> None:
        self._path = path
        try:
            self._entries: dict[str, dict[str, Any]] = json.loads(read_text(path)) if path.exists() else {}
            self._fingerprints = {name: entry["fingerprint"] for name, entry in self._entries.items()}
        except (ValueError, TypeError, KeyError, AttributeError):
            raise InputError(f"{path} is not a file of scores that plainer wrote") from None

    def has(self, name: str, fingerprint: str) -> bool:
        """False too for scores of other settings or data."""
        return self._fingerprints.get(name) == fingerprint

    def __getitem__(self, name: str) -> dict[str, Any]:
        return self._entries[name]

    def add(self, name: str, fingerprint: str, entry: dict[str, Any]) -> None:
        self._fingerprints[name] = fingerprint
        self._entries[name] = {"fingerprint": fingerprint, **entry}
        write_bytes(self._path, (json.dumps(self._entries, indent=1) + "\n").encode())
