"""Rewrite English text in plainer words, offline, with every change open to review."""

from importlib import import_module
from typing import TYPE_CHECKING

from plainer.errors import InputError, MissingExtraError, ModelError, PlainerError, UsageError

if TYPE_CHECKING:
    from plainer.edits import Edit
    from plainer.glossary import Glossary
    from plainer.results import Result
    from plainer.simplifier import Simplifier, simplify

__all__ = [
    "Edit",
    "Glossary",
    "InputError",
    "MissingExtraError",
    "ModelError",
    "PlainerError",
    "Result",
    "Simplifier",
    "UsageError",
    "simplify",
]

_HOMES = {
    "Edit": "edits",
    "Glossary": "glossary",
    "Result": "results",
    "Simplifier": "simplifier",
    "simplify": "simplifier",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        """Imported at first use, so that `plainer --help` need not wait for them."""
        if name not in _HOMES:
            raise AttributeError(f"module 'plainer' has no attribute {name!r}")
        return getattr(import_module(f"plainer.{_HOMES[name]}"), name)

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
