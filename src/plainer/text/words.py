"""Words as offsets into a sentence."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

Span = tuple[int, int]

_LETTER = r"[\w\u0300-\u036f\u00ad]"
_WORD = re.compile(
    rf"""
      (?:https?://|www\.)[^\s<>"]*[^\s<>".,;:!?)\]'’”]          # a URL, without the sentence's punctuation
    | {_LETTER}+(?:(?:[-‐‑'’./@&+\\]|(?<=\d)[,:](?=\d)){_LETTER}+)*  # well-known, can't, and/or, 1,250.50
    | \S
    """,
    re.VERBOSE,
)
_NO_SPACE_BEFORE = frozenset(".,;:!?)]%")
_NO_SPACE_AFTER = frozenset("([")


def key_of(word: str) -> str:
    """The form under which a word is looked up: lower case, straight apostrophes, "an" as "a"."""
    key = word.lower().replace("’", "'")
    return "a" if key == "an" else key


def split_words(text: str) -> list[str]:
    return _WORD.findall(text)


def word_spans(text: str, start: int, end: int) -> list[Span]:
    return [match.span() for match in _WORD.finditer(text, start, end)]


def keys_of(text: str) -> tuple[str, ...]:
    return tuple(key_of(word) for word in split_words(text))


def is_word(token: str) -> bool:
    """False for punctuation and symbols."""
    return token[0].isalnum() or len(token) > 1


def space_between(left: str, right: str) -> str:
    """The ordinary spacing between two tokens."""
    return "" if right in _NO_SPACE_BEFORE or left in _NO_SPACE_AFTER else " "


def join_words(words: Iterable[str]) -> str:
    """Write out a new phrase. Source text never goes through this."""
    text = previous = ""
    for word in words:
        text += (space_between(previous, word) if text else "") + word
        previous = word
    return text


@dataclass(frozen=True, slots=True)
class Sentence:
    """A sentence and its tokens. Punctuation marks count as words here."""

    text: str
    spans: tuple[Span, ...]
    words: tuple[str, ...]
    keys: tuple[str, ...]

    @classmethod
    def of(cls, text: str) -> "Sentence":
        spans = tuple(word_spans(text, 0, len(text)))
        words = tuple(text[start:end] for start, end in spans)
        return cls(text, spans, words, tuple(map(key_of, words)))

    def __len__(self) -> int:
        return len(self.words)

    def part(self, first: int, stop: int) -> "Sentence":
        """Some of the words, with their offsets into the same text."""
        return Sentence(self.text, self.spans[first:stop], self.words[first:stop], self.keys[first:stop])

    def span(self, first: int, stop: int) -> Span:
        """The characters of words `first` up to, but not including, `stop`."""
        return self.spans[first][0], self.spans[stop - 1][1]
