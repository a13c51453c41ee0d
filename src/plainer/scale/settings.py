"""All that decides a run's results, apart from its input."""

import hashlib
import os
from dataclasses import asdict, dataclass, field
from importlib.metadata import version
from pathlib import Path
from typing import Any

from plainer.formats.source import Options
from plainer.glossary import Glossary
from plainer.model.folder import ModelFolder
from plainer.simplifier import Simplifier


@dataclass(frozen=True)
class Settings:
    options: Options = field(default_factory=Options)
    model: Path | None = None
    level: str = "standard"
    keep: tuple[str, ...] = ()
    glossary: Glossary = field(default_factory=Glossary)
    guards: bool = True
    explain: bool = False
    grade: float | None = None
    device: str = "cpu"
    edits: bool = False
    """Whether each edit is listed, as well as made."""

    def simplifier(self) -> Simplifier:
        os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")  # read when ONNX Runtime is imported
        return Simplifier(
            model=self.model,
            level=self.level,
            keep=self.keep,
            glossary=self.glossary,
            guards=self.guards,
            device=self.device,
            threads=1,
            explain=self.explain,
            grade=self.grade,
        )

    def fingerprint(self) -> dict[str, Any]:
        """By name, as this machine sees them. A model is known by its content, so it may move."""
        folder = ModelFolder.open(self.model)
        model = repr((folder.engine, folder.checksums, folder.settings, folder.level(self.level)))
        named = asdict(self)
        options = named.pop("options")
        return {**named, **options, "model": hashlib.sha256(model.encode()).hexdigest(), "version": version("plainer")}
