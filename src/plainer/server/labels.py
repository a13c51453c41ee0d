"""A reviewer's decisions as the labelled edits that `plainer train` reads."""

import hashlib
from bisect import bisect_left
from collections.abc import Iterator
from typing import Any

from plainer.edits import apply_edits
from plainer.server.documents import edit_of
from plainer.server.schemas import Reviewed
from plainer.text.list_edits import is_list_edit
from plainer.text.sentences import sentence_spans


def labelled_sentences(paragraph: Reviewed) -> Iterator[dict[str, Any]]:
    """Only sentences whose edits are all decided: an undecided edit would read as words that should stay.

    A label replaces words, so explanations are left out, and so are sentences that become lists.
    """
    source = paragraph.source
    decisions = sorted((one for one in paragraph.edits if one.start != one.end), key=lambda decision: decision.start)
    apply_edits(source, (edit_of(source, decision) for decision in decisions))  # refuses edits that do not fit
    starts = [decision.start for decision in decisions]
    for start, end in sentence_spans(source):
        own = decisions[bisect_left(starts, start) : bisect_left(starts, end)]
        if not own or any(decision.accepted is None or decision.end > end for decision in own):
            continue
        if any(is_list_edit(edit_of(source, decision)) for decision in own):
            continue
        edits, judged = [], []
        for decision in own:
            old = source[decision.start : decision.end]
            edit = {"start": decision.start - start, "end": decision.end - start, "old": old, "new": decision.new}
            if decision.accepted:
                edits.append(edit | {"drop": decision.kind == "drop"})
            if decision.proposed in (None, decision.new):  # to prefer other words is no verdict on the model's
                judged.append(edit | {"verdict": "good" if decision.accepted else "wrong"})
        sentence = source[start:end]
        name = hashlib.sha256(sentence.encode(errors="replace")).hexdigest()[:12]
        yield {"id": f"review-{name}", "source": sentence, "edits": edits, "judged": judged}
