"""From a sentence and its rewrite to the tags that turn one into the other."""

from collections.abc import Iterable, Iterator

from rapidfuzz.distance import Levenshtein

from plainer.engines.tst.tags import DELETE, KEEP, Tag, Tagged
from plainer.engines.tst.transformations import MERGES, reachable
from plainer.text.diff import hunks
from plainer.text.tokens import Tokens, split_tokens
from plainer.text.words import is_word

# Costs, against 1 for deleting or appending a word. All unlike words cost the same, so that a phrase is
# always tagged the same way: its first words are replaced, and the rest deleted or appended.
_ALIKE, _UNLIKE, _MARK_FOR_WORD = 0.5, 1.0, 1.5
_MOST_MERGED = 4

_Step = tuple[tuple[Tag, ...], int]
"""A tag for each source token that the step takes, and the number of target tokens that it gives."""


def tag_pairs(pairs: Iterable[tuple[str, str]]) -> Iterator[Tagged]:
    return (align(split_tokens(source), split_tokens(target)) for source, target in pairs)


def align(source: Tokens, target: Tokens) -> Tagged:
    tags: list[list[Tag]] = [[] for _ in range(len(source) + 1)]
    for hunk in hunks(source, target):
        position, written = hunk.old.start, hunk.new.start
        for own, count in _cheapest_steps(source[hunk.old], target[hunk.new]):
            for tag in own:
                position += 1
                tags[position] += [tag] * (tag != KEEP)
            if not own:
                tags[position].append(Tag("APPEND", target[written]))
            written += count
    return Tagged(source, tuple(tuple(own) or (KEEP,) for own in tags))


def _cheapest_steps(old: Tokens, new: Tokens) -> list[_Step]:
    """A shortest path through the two runs. Of equal paths, the one that replaces earliest wins."""
    best: dict[tuple[int, int], tuple[float, _Step]] = {(len(old), len(new)): (0, ((), 0))}
    for i in range(len(old), -1, -1):
        for j in range(len(new), -1, -1):
            for cost, step in _steps(old, new, i, j):
                total = cost + best[i + len(step[0]), j + step[1]][0]
                if (i, j) not in best or total < best[i, j][0]:
                    best[i, j] = total, step
    path: list[_Step] = []
    i = j = 0
    while (i, j) != (len(old), len(new)):
        path.append(best[i, j][1])
        i, j = i + len(path[-1][0]), j + path[-1][1]
    return path


def _steps(old: Tokens, new: Tokens, i: int, j: int) -> Iterator[tuple[float, _Step]]:
    if i < len(old) and j < len(new):
        token, word = old[i], new[j]
        forms, parts = reachable(token), token.count("-") + 1
        if parts > 1 and new[j : j + parts] in forms and j + parts <= len(new):
            yield 0, ((Tag(forms[new[j : j + parts]]),), parts)
        if len(word) > len(token) and word.startswith(token):
            for name, joint in MERGES.items():
                for count in range(2, min(_MOST_MERGED, len(old) - i) + 1):
                    if joint.join(old[i : i + count]) == word:
                        yield 0, ((*[Tag(name)] * (count - 1), KEEP), 1)
        if name := forms.get((word,), ""):
            yield 0, ((Tag(name),), 1)
        else:
            yield _distance(token, word), ((Tag("REPLACE", word),), 1)
    if i < len(old):
        yield 1, ((DELETE,), 0)
    if j < len(new):
        yield 1, ((), 1)


def _distance(old: str, new: str) -> float:
    if is_word(old) != is_word(new):
        return _MARK_FOR_WORD
    return _ALIKE if Levenshtein.normalized_similarity(old, new) > 0.6 else _UNLIKE
