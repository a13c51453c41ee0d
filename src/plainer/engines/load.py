"""From a model folder to its engine."""

from plainer.engines.protocol import Engine
from plainer.errors import ModelError
from plainer.model.folder import ModelFolder


def load_engine(folder: ModelFolder, device: str = "cpu", *, remember: bool = False) -> Engine:
    """With `remember`, an engine may keep the sentences that it has read, which speeds up tuning."""
    if folder.engine == "phrase":
        from plainer.engines.phrase.engine import PhraseEngine

        return PhraseEngine(folder, device)
    if folder.engine == "tst":
        from plainer.engines.tst.engine import TstEngine
        from plainer.engines.tst.members import Ensemble

        return TstEngine(Ensemble.read(folder), device, remember=remember)
    if folder.engine == "nts":
        from plainer.engines.nts.engine import NtsEngine

        return NtsEngine(folder, device, remember=remember)
    raise ModelError(f"the model in {folder.path} is for an unknown engine, {folder.engine!r}: upgrade plainer")
