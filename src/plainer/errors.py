"""Every error that plainer raises on purpose. Each message is one line that names the cause."""


class PlainerError(Exception):
    """Base class of plainer's errors."""


class InputError(PlainerError):
    """A text, file or data set cannot be read, or a result cannot be written."""


class UsageError(PlainerError, ValueError):
    """An argument, option or recipe is wrong."""


class ModelError(PlainerError):
    """A model folder is missing, damaged or too new, or a model could not be built."""


class MissingExtraError(PlainerError):
    """The feature needs an optional dependency."""

    def __init__(self, extra: str, module: str | None) -> None:
        super().__init__(
            f"this needs the '{extra}' extra ({module} is missing): "
            f"run pip install '.[{extra}]' in plainer's source folder"
        )
