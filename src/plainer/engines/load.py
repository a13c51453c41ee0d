"""From a model folder to its engine."""

from plainer.engines.protocol import Engine
from plainer.errors import ModelError
from plainer.model.folder import ModelFolder


def load_engine(folder: ModelFolder, device: str = "cpu") -> Engine:
    if folder.engine == "phrase":
        from plainer.engines.phrase.engine import PhraseEngine

        return PhraseEngine(folder, device)
    raise ModelError(f"the model in {folder.path} is for an unknown engine, {folder.engine!r}: upgrade plainer")
