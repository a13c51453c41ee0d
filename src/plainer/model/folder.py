"""A model is one folder: a manifest, the files that it lists with their checksums, and a model card."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path

from plainer.errors import ModelError, UsageError
from plainer.files import StrPath, read_text, write_bytes
from plainer.levels import Level

FORMAT_VERSION = 2
DEFAULT_MODEL = Path(__file__).with_name("default")
MANIFEST = "manifest.json"
CARD = "README.md"


@dataclass(frozen=True)
class ModelFolder:
    path: Path
    engine: str
    checksums: Mapping[str, str]
    settings: Mapping[str, float] = field(default_factory=dict)
    """The engine's own numbers, such as the weights of its confidence."""
    levels: Mapping[str, Level] = field(default_factory=dict)

    @classmethod
    def open(cls, path: StrPath | None = None) -> "ModelFolder":
        folder = DEFAULT_MODEL if path is None else Path(path)
        if not folder.is_dir():
            raise ModelError(f"there is no model folder {folder}")
        try:
            manifest = json.loads((folder / MANIFEST).read_bytes())
            if (version := manifest["format_version"]) > FORMAT_VERSION:
                raise ModelError(
                    f"the model in {folder} has format version {version}, but this plainer reads up to "
                    f"{FORMAT_VERSION}: upgrade plainer"
                )
            return cls(
                folder,
                str(manifest["engine"]),
                dict(manifest["checksums"]),
                {name: float(value) for name, value in manifest["settings"].items()},
                {name: Level(**level) for name, level in manifest["levels"].items()},
            )
        except OSError as error:
            raise _damaged(folder, f"cannot read {MANIFEST} ({error.strerror})") from None
        except KeyError as error:
            raise _damaged(folder, f"{MANIFEST} has no {error}") from None
        except (ValueError, TypeError, AttributeError) as error:
            raise _damaged(folder, f"{MANIFEST} is not valid ({error})") from None

    @classmethod
    def create(cls, path: Path, engine: str, files: Mapping[str, bytes]) -> "ModelFolder":
        """Write the files. The folder becomes a model when `save` writes the manifest."""
        for name, data in files.items():
            write_bytes(path / name, data)
        return cls(path, engine, {name: hashlib.sha256(data).hexdigest() for name, data in files.items()})

    def save(self) -> None:
        manifest = {
            "format_version": FORMAT_VERSION,
            "engine": self.engine,
            "levels": {name: asdict(level) for name, level in self.levels.items()},
            "settings": self.settings,
            "checksums": self.checksums,
        }
        write_bytes(self.path / MANIFEST, (json.dumps(manifest, indent=2) + "\n").encode())

    def copy_to(self, path: Path, card: str | None = None) -> "ModelFolder":
        """The same model in another folder, with a new card if one is given. Its manifest is written last."""
        if card is not None:
            write_bytes(path / CARD, card.encode())
        elif (self.path / CARD).is_file():
            write_bytes(path / CARD, (self.path / CARD).read_bytes())
        self.create(path, self.engine, {name: self.read(name) for name in self.checksums})
        copy = ModelFolder(path, self.engine, self.checksums, self.settings, self.levels)
        copy.save()
        return copy

    @property
    def card(self) -> str:
        return read_text(self.path / CARD) if (self.path / CARD).is_file() else ""

    def read(self, name: str) -> bytes:
        if name not in self.checksums or Path(name).name != name:
            raise _damaged(self.path, f"{MANIFEST} does not list {name} as one of its files")
        try:
            data = (self.path / name).read_bytes()
        except OSError as error:
            raise _damaged(self.path, f"cannot read {name} ({error.strerror})") from None
        if hashlib.sha256(data).hexdigest() != self.checksums[name]:
            raise _damaged(self.path, f"{name} does not match its checksum")
        return data

    def setting(self, name: str) -> float:
        if name not in self.settings:
            raise _damaged(self.path, f"{MANIFEST} has no setting {name!r}")
        return self.settings[name]

    def level(self, name: str) -> Level:
        if name not in self.levels:
            raise UsageError(f"unknown level {name!r}: this model has {', '.join(self.levels)}")
        return self.levels[name]


def write_model(path: Path, engine: str, files: Mapping[str, bytes], levels: Mapping[str, Level], card: str) -> None:
    write_bytes(path / CARD, card.encode())
    replace(ModelFolder.create(path, engine, files), levels=levels).save()


def check_destination(path: Path) -> None:
    """A model may go to a new folder, an empty one, or one that holds a model."""
    if path.exists() and not (path / MANIFEST).is_file() and (not path.is_dir() or any(path.iterdir())):
        raise UsageError(f"{path} exists and is not a model folder: choose a new or empty folder")


def _damaged(folder: Path, cause: str) -> ModelError:
    return ModelError(f"the model folder {folder} is damaged: {cause}")
