"""Rewrite English text in plainer words, offline, with every change open to review."""

from plainer.edits import Edit
from plainer.errors import InputError, MissingExtraError, ModelError, PlainerError, UsageError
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
