"""The M2 format of grammar-correction corpora: a tokenised sentence, then a line for each correction."""

from collections.abc import Iterable, Iterator

from plainer.errors import InputError
from plainer.files import StrPath

_Correction = tuple[int, int, list[str]]
_NO_CORRECTION = ("noop", "UNK", "Um")


def parse_m2(lines: Iterable[str], name: StrPath) -> Iterator[tuple[str, str]]:
    """Each sentence with each different corrected version, of which there may be one for every annotator."""
    sentences: list[tuple[list[str], dict[str, list[_Correction]]]] = []
    for number, line in enumerate(map(str.strip, lines), 1):
        mark, _, rest = line.partition(" ")
        if mark == "S":
            sentences.append((rest.split(), {}))
        elif line:
            try:
                span, kind, new, *_, annotator = rest.split("|||")
                start, end = map(int, span.split())
                tokens, by_annotator = sentences[-1]
            except (ValueError, IndexError):
                raise InputError(f"{name}:{number}: expected an S line, or an A line after one") from None
            corrections = by_annotator.setdefault(annotator, [])
            if kind not in _NO_CORRECTION:
                if not 0 <= start <= end <= len(tokens):
                    raise InputError(f"{name}:{number}: the correction lies outside its sentence")
                corrections.append((start, end, new.split("||")[0].replace("-NONE-", "").split()))
    for tokens, by_annotator in sentences:
        versions = [_corrected(tokens, corrections) for corrections in by_annotator.values() or [[]]]
        yield from ((" ".join(tokens), version) for version in dict.fromkeys(versions))


def _corrected(tokens: list[str], corrections: list[_Correction]) -> str:
    result, done = [], 0
    for start, end, new in sorted(corrections, key=lambda correction: correction[:2]):
        result += [*tokens[done:start], *new]
        done = max(done, end)
    return " ".join([*result, *tokens[done:]])
