"""From an engine's rewritten tokens to changes of the sentence's words."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from plainer.text.changes import Change, in_whole_words, kind_of
from plainer.text.diff import hunks
from plainer.text.language import FUNCTION_WORDS
from plainer.text.tokens import Tokens, as_words, is_clitic, spelling, token_spans
from plainer.text.words import Sentence, is_word, key_of, space_between

_MOST_WORDS_SAVED = 2
"""A swap that is shorter by more content words than this has lost a detail."""


class Rewriting:
    """A sentence as tokens, each of which an engine may rewrite as any number of tokens."""

    def __init__(self, sentence: Sentence) -> None:
        self._sentence = sentence
        self._spans = token_spans(sentence.text)
        self._written = [sentence.text[start:end] for start, end in self._spans]
        self.tokens: Tokens = tuple(map(spelling, self._written))

    def slots(self, output: Tokens) -> list[Tokens]:
        """What each token became, for an engine that writes a whole new sentence."""
        slots: list[Tokens] = [(token,) for token in self.tokens]
        for old, new in hunks(self.tokens, output) if slots else ():
            if old.start < old.stop:
                slots[old] = [output[new], *[()] * (old.stop - old.start - 1)]
            elif old.start < len(slots):
                slots[old.start] = output[new] + slots[old.start]
            else:
                slots[-1] += output[new]
        return slots

    def spaced(self, output: Tokens) -> str:
        """The output of a source that is tokenised already. What stays keeps the source's spelling and spacing."""
        tokens = self._written_out(self.slots(output), range(len(self.tokens)))
        return "".join(token if is_joined else f" {token}" for token, is_joined in tokens).lstrip()

    def changes(self, slots: Sequence[Tokens], confidences: Sequence[float] | None = None) -> list[Change]:
        """`slots[i]` is what token i became. Rewrites that touch, or that move a word, make one change."""
        changed = [slot != (token,) for token, slot in zip(self.tokens, slots, strict=True)]
        self._widen_to_words(slots, changed)
        self._join_moves(slots, changed)
        changes = []
        for run in _runs(changed):
            first, stop, _ = in_whole_words(self._sentence, self._spans[run[0]][0], self._spans[run[-1]][1], "")
            new = self._words(slots, run)
            old_keys, new_keys = self._sentence.keys[first:stop], tuple(map(key_of, new))
            kind = kind_of(old_keys, new_keys, loses_detail=_loses_detail(old_keys, new_keys))
            confidence = None if confidences is None else round(min(confidences[i] for i in run), 4)
            changes.append(Change(first, stop, new, kind, confidence))
        return changes

    def _words(self, slots: Sequence[Tokens], run: Sequence[int]) -> Tokens:
        """Tokens that stay keep their own spelling, and stay together if they were: "$5", "students'"."""
        words: list[str] = []
        for word, is_joined in self._written_out(slots, run):
            if is_joined and space_between(words[-1], word):
                words[-1] += word
            else:
                words.append(word)
        return tuple(as_words(words))

    def _written_out(self, slots: Sequence[Tokens], indexes: Iterable[int]) -> Iterator[tuple[str, bool]]:
        """Each new token, and whether it stood in the source with no space between it and the one before."""
        kept_until = None
        for index in indexes:
            start, end = self._spans[index]
            for new in slots[index]:
                is_kept = new == self.tokens[index]
                yield (self._written[index], start == kept_until) if is_kept else (new, False)
                kept_until = end if is_kept else None

    def _widen_to_words(self, slots: Sequence[Tokens], changed: list[bool]) -> None:
        """A word changes together with its clitic, whether that is old or new."""
        for i in range(len(slots) - 1, 0, -1):
            changed[i - 1] |= changed[i] and (self._is_joined(i) or (bool(slots[i]) and is_clitic(slots[i][0])))
        for i in range(1, len(slots)):
            changed[i] |= changed[i - 1] and self._is_joined(i)

    def _is_joined(self, index: int) -> bool:
        return is_clitic(self.tokens[index]) and self._spans[index - 1][1] == self._spans[index][0]

    def _join_moves(self, slots: Sequence[Tokens], changed: list[bool]) -> None:
        """Half of a move would lose a word or double it."""
        lost: dict[str, int] = {}
        gained: dict[str, int] = {}
        for run in _runs(changed):
            old, new = _content([self.tokens[i] for i in run]), _content([token for i in run for token in slots[i]])
            partners = [gained[w] for w in old - new if w in gained] + [lost[w] for w in new - old if w in lost]
            start = min(partners, default=run[0])
            changed[start : run[0]] = [True] * (run[0] - start)
            lost |= dict.fromkeys(old - new, run[0])
            gained |= dict.fromkeys(new - old, run[0])


def _runs(changed: Sequence[bool]) -> list[list[int]]:
    return [list(run) for is_changed, run in groupby(range(len(changed)), changed.__getitem__) if is_changed]


def _content(words: Sequence[str]) -> set[str]:
    return {key for key in map(key_of, words) if is_word(key) and key not in FUNCTION_WORDS and not is_clitic(key)}


def _loses_detail(old: Sequence[str], new: Sequence[str]) -> bool:
    lost, gained = _content(old) - _content(new), _content(new) - _content(old)
    has_new_word = any(is_word(key) and key not in old for key in new)
    return len(lost) - len(gained) > (_MOST_WORDS_SAVED if has_new_word else 0)
