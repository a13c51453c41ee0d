"""Realising a change that moves words. The runs that it takes along keep their own spacing and their own edits."""

import re
from collections.abc import Collection, Sequence

from plainer.edits import Edit, apply_edits, joint_confidence
from plainer.text.changes import Change
from plainer.text.facts import is_literal, name_words, opening_word
from plainer.text.realise import LINE_BREAK
from plainer.text.reasons import reason_for
from plainer.text.words import Sentence, space_between


def with_move(sentence: Sentence, move: Change, edits: Sequence[Edit], names: Collection[str] = ()) -> list[Edit]:
    """The edits, with those that the move reaches replaced by one edit that makes the move."""
    start, end = sentence.span(move.first, move.stop)
    if sentence.keys[move.first] == ",":
        start = sentence.spans[move.first - 1][1]
    reached = [
        edit for edit in edits if (edit.start < end and start < edit.end) or start < edit.start == edit.end <= end
    ]
    opening = opening_word(sentence)
    opener = sentence.words[opening]
    loses_capital = opener not in move.new and not is_literal(opener) and not name_words(sentence, names)[opening]
    text, previous = "", sentence.words[move.first - 1] if sentence.keys[move.first] == "," else ""
    carried: set[Edit] = set()
    for part in move.parts:
        if isinstance(part, str):
            words = "I" if part == "i" else part
        else:
            left, right = sentence.span(*part)
            own = [edit for edit in edits if left <= edit.start and edit.end <= right and edit.kind != "split"]
            own = [edit for edit in own if edit.kind != "explain" or edit in reached]
            carried.update(own)
            words = apply_edits(sentence.text[left:right], (edit.shifted(-left) for edit in own)).strip()
            if part[0] == opening and loses_capital:
                words = words[:1].lower() + words[1:]
        if previous == "." or (not text and move.first == opening and opener[0].isupper()):
            words = words[:1].upper() + words[1:]
        if words:
            text += (space_between(previous, words[0]) if previous else "") + words
            previous = words if isinstance(part, str) else words[-1].replace(".", "a")
    old = sentence.text[start:end]
    confidence = joint_confidence([move.confidence, *(edit.confidence or 1.0 for edit in reached if edit in carried)])
    edit = Edit(start, end, old, _rewrapped(old, text), "rewrite", confidence, reason=reason_for(sentence, move))
    return sorted([edit, *(other for other in edits if other not in reached)], key=lambda e: (e.start, e.end))


def _rewrapped(old: str, new: str) -> str:
    """Each hard wrap of the old text goes back at the space nearest to where it was."""
    words = LINE_BREAK.sub(" ", new)
    spaces = [match.start() for match in re.finditer(" ", words)]
    wraps = {}
    for wrap in LINE_BREAK.finditer(old):
        column = len(LINE_BREAK.sub(" ", old[: wrap.start()]))
        if spaces:
            spaces.remove(nearest := min(spaces, key=lambda space: abs(space - column)))
            wraps[nearest] = wrap[0]
    return "".join(wraps.get(index, character) for index, character in enumerate(words))
