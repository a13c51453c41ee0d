"""Guards: the changes that no engine and no level may make."""

from collections.abc import Collection, Sequence
from functools import cached_property

from plainer.text.asides import find_asides
from plainer.text.changes import Change, shared_ends
from plainer.text.facts import fact_words, is_literal, opening_word
from plainer.text.force import CONDITIONS, NEVER_DROPPED, keeps_force, senses_of
from plainer.text.moves import cuts, runs_of
from plainer.text.spans import touches
from plainer.text.words import Sentence, Span, is_word, key_of

_CONTEXT = 5
_MIN_WORDS_EACH_SIDE = 4
_PAIRED_MARKS = '()[]?!"'
_FIRST_HALF_OF_A_PAIR = frozenset(["either", "neither", "whether"])


class Guard:
    """Decides, for one sentence, which changes leave its facts and its force as they are."""

    def __init__(self, sentence: Sentence, verbatim: Sequence[Span] = (), names: Collection[str] = ()) -> None:
        self._sentence = sentence
        self._verbatim = verbatim
        self._names = names

    def allows(self, change: Change) -> bool:
        if change.parts:
            return self._allows_move(change)
        keys = self._sentence.keys
        new_keys = tuple(map(key_of, change.new))
        front, back = shared_ends(keys[change.first : change.stop], new_keys)
        first, stop = change.first + front, change.stop - back
        old, new = keys[first:stop], new_keys[front : len(new_keys) - back]
        span = self._sentence.span(first, stop)
        if change.kind == "drop" and not new and (first, stop) in self._asides:
            cuts_quotation = touches((span[0], span[0]), self._verbatim) or touches((span[1], span[1]), self._verbatim)
            senses = senses_of(old)
            is_condition = "when" in old[:3] or "whenever" in old  # "..., when taken alone, ..."
            return not (cuts_quotation or is_condition or any(senses[name] for name in NEVER_DROPPED))
        return (
            not touches(span, self._verbatim)
            and not any(self._facts[first:stop])
            and not self._recases_fact(change, front, back)
            and not self._adds_fact(change.new[front : len(new_keys) - back], first)
            and all("".join(old).count(mark) == "".join(new).count(mark) for mark in _PAIRED_MARKS)
            and keeps_force(keys[max(first - _CONTEXT, 0) : first], old, new, keys[stop : stop + _CONTEXT])
            and ("." not in new or "." in old or self._may_split(first, stop))
        )

    def _allows_move(self, move: Change) -> bool:
        """Facts, quotations and brackets may travel, but only whole."""
        keys, facts, runs = self._sentence.keys, self._facts, runs_of(move)
        taken = {index for run in runs for index in range(*run)}
        ends = {end for run in runs for end in run if 0 < end < len(keys)}
        left = [index for index in range(move.first, move.stop) if index not in taken]
        before, after = keys[max(move.first - _CONTEXT, 0) : move.first], keys[move.stop : move.stop + _CONTEXT]
        return (
            not any(facts[index] or keys[index] in _PAIRED_MARKS for index in left)
            and not any(facts[end - 1] and facts[end] for end in ends)
            and not cuts(self._sentence, move, self._verbatim)
            and all(_is_balanced(keys[first:stop]) for first, stop in runs)
            and keeps_force(before, keys[move.first : move.stop], tuple(map(key_of, move.new)), after)
        )

    @cached_property
    def _facts(self) -> list[bool]:
        return fact_words(self._sentence, self._names)

    @cached_property
    def _asides(self) -> set[Span]:
        return {(first, stop) for first, stop, _ in find_asides(self._sentence.keys)}

    def _recases_fact(self, change: Change, front: int, back: int) -> bool:
        """The words at either end that a change keeps may still differ in case, as "US" and "us" do."""
        kept = [*zip(range(change.first, change.stop), change.new[:front], strict=False)]
        kept += zip(range(change.stop - back, change.stop), change.new[len(change.new) - back :], strict=True)
        words = self._sentence.words
        return any(self._facts[i] and new.replace("’", "'") != words[i].replace("’", "'") for i, new in kept)

    def _adds_fact(self, new: Sequence[str], first: int) -> bool:
        for index, word in enumerate(new):
            opens = new[index - 1] == "." if index else first == opening_word(self._sentence)
            is_name = word[0].isupper() and not opens and word != "I"
            # "First" for "initial" or "original" counts nothing.
            if (is_name or is_literal(word)) and word.lower() != "first" and word not in self._sentence.words:
                return True
        return False

    def _may_split(self, first: int, stop: int) -> bool:
        """A split must not cut a bracket, a question, a pair like "either … or", or a condition's reach."""
        keys = self._sentence.keys
        before, after = keys[:first], keys[stop:]
        if min(sum(map(is_word, before)), sum(map(is_word, after))) < _MIN_WORDS_EACH_SIDE:
            return False
        if before.count("(") > before.count(")") or before.count("[") > before.count("]") or "?" in after:
            return False
        if ":" in before and keys[first] in (";", ","):  # a list that a colon opened
            return False
        senses = senses_of(before)
        opens_pair = "not only" in " ".join(before) or (
            not _FIRST_HALF_OF_A_PAIR.isdisjoint(before) and "or" not in before and "nor" not in before
        )
        return not opens_pair and not any(senses[name] for name in CONDITIONS)


def _is_balanced(keys: Sequence[str]) -> bool:
    return keys.count("(") == keys.count(")") and keys.count("[") == keys.count("]")
