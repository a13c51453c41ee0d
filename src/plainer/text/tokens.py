"""Tokens as the papers' corpora have them: "can't" is "ca" and "n't".

Raw text and text that is already tokenised in the Penn Treebank's way give the same tokens.
"""

import re
from collections.abc import Iterable, Iterator

from plainer.text.words import Span, word_spans

Tokens = tuple[str, ...]

_ENDINGS = "s|re|ve|ll|d|m"
_TOKENISED = re.compile(rf"-[LR][RS]B-|``|''|(?<=\s)['’](?:{_ENDINGS})(?![\w'’-])", re.IGNORECASE)
_CLITIC = re.compile(rf"(?:n['’]t|['’](?:{_ENDINGS}))\Z", re.IGNORECASE)
_SPELLINGS = {"-lrb-": "(", "-rrb-": ")", "-lsb-": "[", "-rsb-": "]", "``": '"', "''": '"', "“": '"', "”": '"'}
_SPELLINGS |= {"`": "'", "‘": "'"}


def token_spans(text: str) -> list[Span]:
    spans: list[Span] = []
    done = 0
    for match in _TOKENISED.finditer(text):
        spans += [*_without_clitics(text, done, match.start()), match.span()]
        done = match.end()
    return [*spans, *_without_clitics(text, done, len(text))]


def spelling(token: str) -> str:
    """One spelling for each bracket, quotation mark and apostrophe."""
    return _SPELLINGS.get(token.lower()) or token.replace("’", "'")


def split_tokens(text: str) -> Tokens:
    return tuple(spelling(text[start:end]) for start, end in token_spans(text))


def is_clitic(token: str) -> bool:
    return _CLITIC.match(token) is not None


def as_words(tokens: Iterable[str]) -> list[str]:
    """Put each clitic back on its word."""
    words: list[str] = []
    for token in tokens:
        if words and is_clitic(token):
            words[-1] += token
        else:
            words.append(token)
    return words


def _without_clitics(text: str, left: int, right: int) -> Iterator[Span]:
    for start, end in word_spans(text, left, right):
        word = text[start:end]
        if not word.isalnum() and (clitic := _CLITIC.search(word, 1)):
            yield start, start + clitic.start()
            start += clitic.start()
        yield start, end
