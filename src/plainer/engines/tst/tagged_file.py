"""GECToR's tagged files: a sentence a line, each token followed by its tags."""

from collections.abc import Iterable, Iterator

from plainer.corpora.lines import corpus_lines
from plainer.engines.tst.tags import Tag, Tagged
from plainer.errors import InputError
from plainer.files import StrPath, atomic_output

BEFORE_TAGS, BETWEEN_TAGS = "SEPL|||SEPR", "SEPL__SEPR"
_START = "$START"


def read_tagged(path: StrPath) -> Iterator[Tagged]:
    return parse_tagged(corpus_lines(path), path)


def parse_tagged(lines: Iterable[str], name: StrPath) -> Iterator[Tagged]:
    for number, line in enumerate(lines, 1):
        if items := [item.partition(BEFORE_TAGS) for item in line.split()]:
            if items[0][0] != _START or not all(token and tags.startswith("$") for token, _, tags in items):
                raise InputError(f"{name}:{number}: expected {_START} and tokens, each with {BEFORE_TAGS} and tags")
            yield Tagged(
                tuple(token for token, _, _ in items[1:]),
                tuple(tuple(map(Tag.parse, tags.split(BETWEEN_TAGS))) for _, _, tags in items),
            )


def write_tagged(path: StrPath, sentences: Iterable[Tagged]) -> None:
    with atomic_output(path) as stream:
        for tokens, tags in sentences:
            if any(BETWEEN_TAGS in tag.word for own in tags for tag in own):
                raise InputError(f"a sentence holds {BETWEEN_TAGS}, which a tagged file keeps for its own use")
            cells = (BETWEEN_TAGS.join(map(str, own)) for own in tags)
            items = map(BEFORE_TAGS.join, zip((_START, *tokens), cells, strict=True))
            stream.write(f"{' '.join(items)}\n".encode())
