"""Outputs that no longer parse, by the Link Grammar library where it is installed."""

import ctypes
import ctypes.util
import re
from collections.abc import Sequence
from functools import cache, lru_cache

import numpy as np

from plainer.errors import UsageError
from plainer.evaluation.metric import Metric
from plainer.evaluation.normalise import detokenise
from plainer.text.sentences import sentence_spans

_SECONDS_PER_SENTENCE = 2
_POINTER, _INT, _TEXT = ctypes.c_void_p, ctypes.c_int, ctypes.c_char_p
_FUNCTIONS = {
    "linkgrammar_get_version": (_TEXT, []),
    "lg_error_set_handler": (_POINTER, [_POINTER, _POINTER]),
    "lg_error_clearall": (_INT, []),
    "dictionary_create_lang": (_POINTER, [_TEXT]),
    "parse_options_create": (_POINTER, []),
    "parse_options_set_verbosity": (None, [_POINTER, _INT]),
    "parse_options_set_max_null_count": (None, [_POINTER, _INT]),
    "parse_options_set_max_parse_time": (None, [_POINTER, _INT]),
    "parse_options_set_spell_guess": (None, [_POINTER, _INT]),
    "parse_options_set_linkage_limit": (None, [_POINTER, _INT]),
    "sentence_create": (_POINTER, [_TEXT, _POINTER]),
    "sentence_parse": (_INT, [_POINTER, _POINTER]),
    "sentence_delete": (None, [_POINTER]),
}


class _Parser:
    """Calls the library, not the link-parser program, which reads some lines of input as commands."""

    def __init__(self, path: str) -> None:
        self._library = library = ctypes.CDLL(path)
        for name, (result, arguments) in _FUNCTIONS.items():
            getattr(library, name).restype, getattr(library, name).argtypes = result, arguments
        library.lg_error_set_handler(None, None)  # queue its messages, and do not print them
        self.version: str = library.linkgrammar_get_version().decode()
        self._dictionary = library.dictionary_create_lang(b"en")
        if not self._dictionary:
            raise UsageError("link-grammar is installed without its English dictionary")
        self._options = library.parse_options_create()
        settings = {"verbosity": 0, "max_null_count": 0, "spell_guess": 0, "linkage_limit": 1000}
        for name, value in (settings | {"max_parse_time": _SECONDS_PER_SENTENCE}).items():
            getattr(library, f"parse_options_set_{name}")(self._options, value)

    def parses(self, sentence: str) -> bool:
        """Whether every word can be linked."""
        handle = self._library.sentence_create(sentence.encode(errors="replace"), self._dictionary)
        try:
            return bool(self._library.sentence_parse(handle, self._options) > 0)
        finally:
            self._library.sentence_delete(handle)
            self._library.lg_error_clearall()


def is_installed() -> bool:
    return ctypes.util.find_library("link-grammar") is not None


@cache
def grammar_metric() -> Metric:
    """Of the sources that parse, the per cent whose output does not."""
    if (path := ctypes.util.find_library("link-grammar")) is None:
        raise UsageError("the grammar check needs link-grammar: install that package, as with apt install link-grammar")
    parser = _Parser(path)

    @lru_cache(maxsize=1 << 14)
    def parses(text: str) -> bool:
        sentences = [text[start:end] for start, end in sentence_spans(text)]
        return bool(sentences) and all(map(parser.parses, sentences))

    def counts(source: str, output: str, references: Sequence[str]) -> list[bool]:
        parsed = parses(detokenise(source))
        return [parsed and not parses(detokenise(_with_capitals(output, source))), parsed]

    return Metric(
        ("unparsed",),
        f"unparsed|{parser.version}",
        counts,
        lambda t: 100 * t[:, :1] / np.maximum(t[:, 1:], 1),
    )


def _with_capitals(output: str, source: str) -> str:
    """The parser knows names by their capitals, so lower-case output gets the source's back."""
    if not output.islower() or source.islower():
        return output
    cased = {word.lower(): word for word in sorted(re.findall(r"\w+", source), key=str.islower)}
    return re.sub(r"\w+", lambda match: cased.get(match[0], match[0]), detokenise(output))
