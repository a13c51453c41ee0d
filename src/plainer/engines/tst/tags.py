"""Edit tags, and what a pass of them does to a sentence.

A sentence of n tokens has n + 1 tags. The first is for $START, where a word can only be appended.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from plainer.engines.tst.transformations import MERGES, TRANSFORMATIONS, transform
from plainer.text.tokens import Tokens, spelling


class Tag(NamedTuple):
    action: str
    word: str = ""

    @classmethod
    def parse(cls, name: str) -> "Tag":
        """From GECToR's name. A tag with an action that is unknown here does nothing."""
        action, _, word = name.removeprefix("$").partition("_")
        return cls(action, word) if action in ("APPEND", "REPLACE") and word else cls(name.removeprefix("$"))

    def __str__(self) -> str:
        return self.action if self.action.startswith("@@") else f"${self.action}{'_' * bool(self.word)}{self.word}"


KEEP, DELETE, UNKNOWN, PADDING = Tag("KEEP"), Tag("DELETE"), Tag("@@UNKNOWN@@"), Tag("@@PADDING@@")
GENERAL = (KEEP, DELETE, *map(Tag, [*TRANSFORMATIONS, *MERGES]))
"""The tags that name no word."""


class Example(NamedTuple):
    """One pass."""

    tokens: Tokens
    tags: tuple[Tag, ...]


class Tagged(NamedTuple):
    """A sentence with all the tags of each position, in the order in which passes apply them."""

    tokens: Tokens
    tags: tuple[tuple[Tag, ...], ...]

    def passes(self) -> Iterator[Example]:
        """One example for each pass that changes something, on the sentence that the earlier passes left."""
        for example, _ in self._steps():
            yield example

    def replay(self) -> Tokens:
        tokens = self.tokens
        for _, tokens in self._steps():  # noqa: B007 - the last pass's result is the answer
            pass
        return tokens

    def _steps(self) -> Iterator[tuple[Example, Tokens]]:
        tokens = self.tokens
        pending = [tuple(tag for tag in tags if tag != KEEP) for tags in self.tags]
        while any(pending):
            example = Example(tokens, tuple(tags[0] if tags else KEEP for tags in pending))
            later: list[tuple[Tag, ...]] = [()]
            results = rewrite(*example)
            for result, tags in zip(results, pending, strict=True):
                later += [()] * len(result)
                later[-1] += tags[1:]  # further words go after whatever is last so far
            tokens, pending = tuple(token for result in results for token in result), later
            yield example, tokens


def rewrite(tokens: Tokens, tags: Sequence[Tag]) -> list[Tokens]:
    """What $START and each token become. Merged tokens take the place of the last of them."""
    results: list[Tokens] = [(spelling(tags[0].word),) if tags[0].action == "APPEND" else ()]
    prefix = ""
    for index, (token, tag) in enumerate(zip(tokens, tags[1:], strict=True), 1):
        if tag.action in MERGES and index < len(tokens) and tags[index + 1] != DELETE:
            prefix += token + MERGES[tag.action]
            results.append(())
            continue
        result = _result(token, tag)
        results.append((prefix + result[0], *result[1:]) if prefix else result)
        prefix = ""
    return results


def _result(token: str, tag: Tag) -> Tokens:
    if tag == DELETE:
        return ()
    if tag.word:
        return (token, spelling(tag.word)) if tag.action == "APPEND" else (spelling(tag.word),)
    return transform(tag.action, token) if tag.action in TRANSFORMATIONS else (token,)
