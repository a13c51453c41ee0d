"""Labelled and judged edits, as JSON Lines. The format is described in docs/training.md."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal, NamedTuple, get_args

from plainer.errors import InputError
from plainer.files import read_lines
from plainer.text.changes import ALL_KINDS, Change, in_whole_words, kind_of, shared_ends
from plainer.text.words import Sentence, key_of

Verdict = Literal["good", "neutral", "wrong"]
VERDICTS: tuple[Verdict, ...] = get_args(Verdict)


@dataclass(frozen=True, slots=True)
class Label(Change):
    """A change with its verdict. `adds_name` marks new words that have capitals of their own."""

    verdict: Verdict = "good"
    adds_name: bool = False
    chances: tuple[float, ...] = ()
    """A teacher's chance of each verdict, in place of one verdict."""


class Move(NamedTuple):
    """A rewrite at the word `anchor`, of the words from `first` to `last`, and the number of its new subject."""

    anchor: int
    first: int
    last: int
    plural: bool


@dataclass(slots=True)
class LabelledSentence:
    id: str
    sentence: Sentence
    edits: list[Label]
    """What an editor would change."""
    judged: list[Label] = field(default_factory=list)
    """What a model proposed, each with a verdict."""
    moves: list[Move] | None = None
    """None if nobody has looked for any."""


def read_labelled(paths: Iterable[Path], judgements: Iterable[Path] = ()) -> list[LabelledSentence]:
    """Read labelled sentences, and add further verdicts, or moves, from files that name sentences by id."""
    rows = []
    for path in paths:
        for place, record in _records(path):
            try:
                sentence = Sentence.of(record["source"])
                edits, judged = (_labels(sentence, record.get(name, [])) for name in ("edits", "judged"))
            except _MALFORMED as error:
                raise _malformed(place, error) from None
            rows.append(LabelledSentence(str(record.get("id", place)), sentence, edits, judged))
    by_id = {row.id: row for row in rows}
    for path in judgements:
        for place, record in _records(path):
            try:
                if (row := by_id.get(str(record["id"]))) is None:
                    raise ValueError(f"no sentence has the id {record['id']!r}")
                if "moves" in record:
                    row.moves = [_move_of(row.sentence, move) for move in record["moves"]]
                else:
                    row.judged += _labels(row.sentence, record["judged"])
            except _MALFORMED as error:
                raise _malformed(place, error) from None
    return rows


def label_of(sentence: Sentence, edit: dict[str, Any]) -> Label | None:
    """Turn a character edit into whole words, with shared ends trimmed. None if it changes no word."""
    start, end, text = edit["start"], edit["end"], sentence.text
    if not 0 <= start <= end <= len(text) or edit.get("old", text[start:end]) != text[start:end]:
        raise ValueError(f"the edit at {start}-{end} does not match the source")
    verdict = edit.get("verdict", "good")
    if verdict not in VERDICTS:
        raise ValueError(f"the verdict {verdict!r} is not one of {', '.join(VERDICTS)}")
    if not sentence.words:
        return None
    first, stop, written = in_whole_words(sentence, start, end, edit["new"])
    old, new = sentence.keys[first:stop], tuple(map(key_of, written))
    if old == new:
        return None
    front, back = shared_ends(old, new)
    kept = range(front, len(new) - back)
    opens_with_capital = sentence.words[first][0].isupper()
    adds_name = any(
        written[i][1:] != written[i][1:].lower()
        or (written[i][0].isupper() and not (new[i - 1] == "." if i else opens_with_capital))
        for i in kept
    )
    old, new = old[front : len(old) - back], new[kept.start : kept.stop]
    kind = edit.get("kind") or kind_of(old, new, loses_detail=bool(edit.get("drop")))
    if kind not in ALL_KINDS:
        raise ValueError(f"the kind {kind!r} is not one of {', '.join(ALL_KINDS)}")
    return Label(first + front, stop - back, new, kind, verdict=verdict, adds_name=adds_name)


def _move_of(sentence: Sentence, move: dict[str, Any]) -> Move:
    starts, ends = ([span[side] for span in sentence.spans] for side in (0, 1))
    if not {move["at"], move["start"]} <= set(starts) or move["end"] not in ends:
        raise ValueError(f"the move at {move['at']} does not match the words of the source")
    return Move(starts.index(move["at"]), starts.index(move["start"]), ends.index(move["end"]), bool(move["plural"]))


_MALFORMED = (KeyError, TypeError, ValueError)


def _malformed(place: str, error: Exception) -> InputError:
    return InputError(f"{place}: {f'no {error} field' if isinstance(error, KeyError) else error}")


def _labels(sentence: Sentence, edits: list[dict[str, Any]]) -> list[Label]:
    return [label for edit in edits if (label := label_of(sentence, edit))]


def _records(path: Path) -> Iterator[tuple[str, Any]]:
    for number, line in enumerate(read_lines(path), 1):
        if line:
            try:
                yield f"{path}:{number}", json.loads(line)
            except json.JSONDecodeError as error:
                raise InputError(f"{path}:{number}: not JSON ({error.msg})") from None
