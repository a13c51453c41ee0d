"""Realisation: from changes of words to edits of characters, with capitals, articles and spacing mended."""

import re
from collections.abc import Sequence
from dataclasses import replace

from plainer.edits import Edit, joint_confidence, joint_kind
from plainer.text.articles import article_for
from plainer.text.changes import Change, Phrase
from plainer.text.facts import is_literal, opening_word
from plainer.text.reasons import reason_for
from plainer.text.words import Sentence, is_word, join_words, key_of, space_between

_CLOSING = frozenset(".,;:!?)]")
LINE_BREAK = re.compile(r"[^\S\r\n]*[\r\n]\s*")


def realise(sentence: Sentence, changes: Sequence[Change], apostrophe: str = "'") -> list[Edit]:
    """Edits for sorted, disjoint changes. Any subset of them can be spliced in.

    Changes that depend on each other become one edit. One that cannot be written well is left out.
    """
    done: list[tuple[Change, Edit]] = []
    for change in changes:
        edit = _edit(sentence, change, apostrophe)
        while edit and done and (done[-1][1].end > edit.start or _depends(done[-1][0], change)):
            change = _merge(sentence, done[-1][0], change)
            if edit := _edit(sentence, change, apostrophe):
                done.pop()
        if edit:
            done.append((change, edit))
    return [_with_alternatives(sentence, *pair, apostrophe) for pair in done if pair[1].old != pair[1].new]


def _depends(left: Change, right: Change) -> bool:
    """Whether one is written by looking at a word that the other replaces."""
    if left.stop != right.first:
        return False
    return not (left.new and right.new and key_of(left.new[-1]) != "a" and is_word(left.new[-1]))


def _merge(sentence: Sentence, left: Change, right: Change) -> Change:
    new = (*left.new, *sentence.words[left.stop : right.first], *right.new)
    confidence = joint_confidence([left.confidence, right.confidence])
    return Change(left.first, right.stop, new, joint_kind([left.kind, right.kind]), confidence)


def _with_alternatives(sentence: Sentence, change: Change, edit: Edit, apostrophe: str) -> Edit:
    others = (_edit(sentence, replace(change, new=new), apostrophe) for new in change.alternatives)
    fitting = (
        sentence.text[edit.start : other.start] + other.new + sentence.text[other.end : edit.end]
        for other in others
        if other and edit.start <= other.start and other.end <= edit.end
    )
    return replace(edit, alternatives=tuple(new for new in dict.fromkeys(fitting) if new not in (edit.new, edit.old)))


def _edit(sentence: Sentence, change: Change, apostrophe: str) -> Edit | None:
    if (mended := _mend_words(sentence, change)) is None:
        return None
    first, stop, new = mended
    start, end, text = _mend_spacing(sentence, first, stop, new)
    start, end, text = _keep_line_breaks(sentence.text, start, end, text.replace("'", apostrophe))
    reason = reason_for(sentence, change)
    return Edit(start, end, sentence.text[start:end], text, change.kind, change.confidence, reason=reason)


def _mend_words(sentence: Sentence, change: Change) -> tuple[int, int, Phrase] | None:
    """Widen the change to any neighbour that must change with it, and set capitals and articles."""
    words = sentence.words
    first, stop, new = change.first, change.stop, list(change.new)
    previous = words[first - 1] if first else ""
    following = words[stop] if stop < len(words) else ""
    leading = new[0] if new else following
    opening = opening_word(sentence)

    if not leading or leading in _CLOSING:  # punctuation now comes straight after the previous word
        if first <= opening or previous in ("(", "[") or key_of(previous) in ("a", "the"):
            return None
        if previous in (",", ";", ":"):
            first -= 1
    if new and not is_word(new[-1]) and following in _CLOSING:
        return None

    capital = first <= opening < stop and words[opening][0].isupper()
    if following and (new[-1] == "." if new else capital):
        if not is_word(following) or (following[0].islower() and is_literal(following) and not following.isalpha()):
            return None
        if following.islower():
            new.append(following)
            stop += 1

    is_article = previous in ("a", "an") or (previous in ("A", "An") and first - 1 == opening)
    if is_article and first == change.first and is_word(leading) and previous.lower() != article_for(leading):
        first -= 1
        new.insert(0, previous.lower())
        capital = previous[0].isupper()

    for index, word in enumerate(new):
        after = new[index + 1] if index + 1 < len(new) else "".join(words[stop : stop + 1])
        if word in ("a", "an") and after:
            word = article_for(after)
        if word == "i" or word.startswith("i'") or (new[index - 1] == "." if index else capital):
            word = word[0].upper() + word[1:]
        new[index] = word
    return first, stop, tuple(new)


def _mend_spacing(sentence: Sentence, first: int, stop: int, new: Phrase) -> tuple[int, int, str]:
    """The source's own spacing stays wherever it still suits the words on both sides."""
    words = sentence.words
    start, end = sentence.span(first, stop)
    left = sentence.spans[first - 1][1] if first else start
    right = sentence.spans[stop][0] if stop < len(words) else end
    if not new:
        if first and (stop == len(words) or words[stop] in _CLOSING or (right == end and is_word(words[stop - 1]))):
            return left, end, ""
        if not first or left < start or is_word(words[first]):
            return start, right, ""
        return start, end, "" if end < right else " "
    text = join_words(new)
    if first:
        if not space_between(words[first - 1], new[0]):
            start = left
        elif left == start and not is_word(words[first]):
            text = " " + text
    if stop < len(words) and right == end and not is_word(words[stop - 1]):
        text += space_between(new[-1], words[stop])
    return start, end, text


def _keep_line_breaks(source: str, start: int, end: int, new: str) -> tuple[int, int, str]:
    """An edit across a hard wrap puts the line break back in place of a space."""
    breaks = LINE_BREAK.findall(source, start, end)
    if breaks and " " not in new:
        if source[end : end + 1] == " ":
            end, new = end + 1, new + " "
        elif source[start - 1 : start] == " ":
            start, new = start - 1, " " + new
    head, *tails = new.rsplit(" ", len(breaks))
    return start, end, head + "".join(gap + tail for gap, tail in zip(breaks, tails, strict=False))
