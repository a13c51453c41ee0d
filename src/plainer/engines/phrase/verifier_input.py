"""What the verifier reads: the edited sentence, and after it the old words of each edit."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from plainer.model.pieces import Pieces
from plainer.text.articles import article_for
from plainer.text.changes import Change, Phrase, shared_ends
from plainer.text.words import Sentence, key_of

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
        words += map(key_of, change.new)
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


def encode_with_alternatives(
    sentence: Sentence, changes: Sequence[Change], pieces: Pieces
) -> dict[str, NDArray[np.generic]]:
    """The same inputs, followed by each change's alternatives, so that one pass judges them all.

    An alternative takes the `places` (position numbers) of the change's own new pieces, and cannot see
    them: it `hides` their group. Its own group is negative, and no other group can see it.
    The anchors are those of the changes, and then those of the alternatives.
    """
    arrays = encode_for_verifier(sentence, changes, pieces)
    ids, roles, anchors = arrays["pieces"][0].tolist(), arrays["roles"][0].tolist(), arrays["anchors"].tolist()
    places, groups, hides = list(range(len(ids))), [0] * len(ids), [MAX_PIECES] * len(ids)
    for number, change in enumerate(changes, 1):
        first, last, *around = anchors[number - 1]
        groups[first : last + 1] = [number] * (last + 1 - first)
        for alternative in change.alternatives:
            new = [piece for word in alternative for piece in pieces.of(key_of(word))] or [pieces.end]
            del new[_MAX_OLD_PIECES:]
            anchors.append([len(ids), len(ids) + len(new) - 1, *around])
            ids += new
            roles += [NEW] * len(new)
            places += range(first, first + len(new))
            groups += [-len(anchors)] * len(new)
            hides += [number] * len(new)
    rows = {"pieces": ids, "roles": roles, "places": places, "groups": groups, "hides": hides}
    return {name: np.array([row], np.int64) for name, row in rows.items()} | {"anchors": np.array(anchors, np.int64)}


def trimmed(sentence: Sentence, change: Change, alternatives: Sequence[Phrase] = ()) -> Change:
    """All that the verifier needs of a change. A move or an explanation loses the words that it keeps at its ends."""
    new = tuple(map(key_of, change.new))
    whole = change.parts or change.kind == "explain"
    front, back = shared_ends(sentence.keys[change.first : change.stop], new) if whole else (0, 0)
    return Change(change.first + front, change.stop - back, new[front : len(new) - back], alternatives=(*alternatives,))
