"""What the verifier reads: the edited sentence, and after it the old words of each edit."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from plainer.model.pieces import Pieces
from plainer.text.articles import article_for
from plainer.text.changes import Change
from plainer.text.words import Sentence

UNTOUCHED, NEW, AFTER_GAP, OLD = ROLES = range(4)
MAX_PIECES = 512
_MAX_OLD_PIECES = 20


def encode_for_verifier(
    sentence: Sentence, changes: Sequence[Change], pieces: Pieces
) -> dict[str, NDArray[np.generic]]:
    """The network's inputs for sorted, disjoint changes.

    A change's anchors are its first and last new piece, their two neighbours, and its first and last
    old piece. For a deletion, the pieces on either side of the gap stand in for the new ones.
    """
    words: list[str] = []
    places = []
    done = 0
    for change in changes:
        words += sentence.words[done : change.first]
        places.append((len(words), len(words) + len(change.new)))
        words += change.new
        done = change.stop
    words += sentence.words[done:]

    ids = [pieces.start]
    starts = []
    for word, following in zip(words, [*words[1:], ""], strict=False):
        starts.append(len(ids))
        ids += pieces.of(article_for(following) if word in ("a", "an") and following else word)
    starts.append(len(ids))
    ids.append(pieces.end)

    roles = [UNTOUCHED] * len(ids)
    anchors = []
    for change, (first_word, stop_word) in zip(changes, places, strict=True):
        first, stop = starts[first_word], starts[stop_word]
        roles[first : max(stop, first + 1)] = [NEW] * (stop - first) or [AFTER_GAP]
        old = [piece for word in sentence.words[change.first : change.stop] for piece in pieces.of(word)]
        del old[_MAX_OLD_PIECES:]
        anchors.append([first, stop - 1, first - 1, stop, len(ids), len(ids) + len(old) - 1])
        ids += [*old, pieces.end]
        roles += [OLD] * (len(old) + 1)
    return {
        "pieces": np.array([ids], np.int64),
        "roles": np.array([roles], np.int64),
        "anchors": np.array(anchors, np.int64),
    }
