"""Finding the versions of each document in a folder, by their names."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from plainer.errors import InputError, PlainerError
from plainer.formats.registry import FORMATS, format_of, is_document, open_source
from plainer.formats.source import InputFile, Options
from plainer.text.sentences import paragraph_spans, sentence_spans

Warn = Callable[[str], None]
Paragraph = Sequence[str]
Version = Sequence[Paragraph]

MAX_SENTENCES = 20_000
"""Every sentence of a version is compared with every sentence of its partner."""

_RANKS = {
    **dict.fromkeys(("before", "original", "adv", "advanced"), 0),
    **dict.fromkeys(("int", "intermediate"), 1),
    **dict.fromkeys(("after", "plain", "simple", "ele", "elementary"), 2),
}
_LEVELLED = re.compile(rf"(?P<topic>.+?)[-_. (]+(?P<level>{'|'.join(_RANKS)})\)?", re.IGNORECASE)
_NEWSELA = re.compile(r"(?P<topic>.+)\.(?P<language>[a-z]{2})\.(?P<level>\d)", re.IGNORECASE)
_CONTROL = re.compile("[\\x00-\\x08\\x0e-\\x1f]")
_NAMING = "name it NAME-before or NAME-after, or put it in a folder called before or after"


class Topic(NamedTuple):
    name: str
    versions: Sequence[Version]
    """At least two, from the original to the simplest."""


def read_topics(folder: Path, warn: Warn, columns: Sequence[str] = ()) -> list[Topic]:
    """A file that cannot be used is reported and skipped."""
    if not folder.is_dir():
        raise InputError(f"there is no folder {folder}")
    topics = []
    for name, levels in sorted(_files_by_topic(folder, warn).items()):
        versions = {}
        for _, (path, *others) in sorted(levels.items()):
            if others:
                warn(f"skipped {' and '.join(map(str, [path, *others]))}: they name the same version of {name}")
                continue
            try:
                versions[path] = read_version(path, columns)
            except PlainerError as error:
                warn(f"skipped: {error}")
        if len(versions) == 1:
            warn(f"skipped {next(iter(versions))}: it has no partner")
        elif versions:
            topics.append(Topic(name, list(versions.values())))
    if not topics:
        raise InputError(f"{folder} has no document in two versions: {_NAMING}")
    return topics


def read_version(path: Path, columns: Sequence[str] = ()) -> Version:
    options = Options(columns=columns if FORMATS[format_of(path, Options())].is_table else ())
    paragraphs = []
    for passage in (p for passages in open_source(InputFile.at(path), options).documents() for p in passages):
        for left, right in [(0, len(passage.text))] if passage.one_paragraph else paragraph_spans(passage.text):
            text = " ".join(_CONTROL.sub("", passage.text[left:right]).split())
            sentences = [text[start:end] for start, end in sentence_spans(text)]
            paragraphs.append([sentence for sentence in sentences if any(map(str.isalpha, sentence))])
    if not any(paragraphs):
        raise InputError(f"{path} has no text")
    if sum(map(len, paragraphs)) > MAX_SENTENCES:
        raise InputError(f"{path} has more than the limit of {MAX_SENTENCES:,} sentences")
    return [paragraph for paragraph in paragraphs if paragraph]


def _files_by_topic(folder: Path, warn: Warn) -> dict[str, dict[int, list[Path]]]:
    found: dict[str, dict[int, list[Path]]] = defaultdict(lambda: defaultdict(list))
    for path in _documents(folder):
        parents = [part.casefold() for part in path.relative_to(folder).parts[:-1]]
        topic, ranks = path.stem, [_RANKS[part] for part in parents if part in _RANKS]
        if match := _NEWSELA.fullmatch(path.stem):
            if match["language"].lower() != "en":
                warn(f"skipped {path}: it is not in English")
                continue
            topic, ranks = match["topic"], [int(match["level"])]
        elif (match := _LEVELLED.fullmatch(path.stem)) and ranks in ([], [_RANKS[match["level"].lower()]]):
            topic, ranks = match["topic"], [_RANKS[match["level"].lower()]]
        if ranks:
            name = "/".join([*(part for part in parents if part not in _RANKS), " ".join(topic.casefold().split())])
            found[name][ranks[-1]].append(path)
        else:
            warn(f"skipped {path}: {_NAMING}")
    return found


def _documents(folder: Path) -> Iterator[Path]:
    for path in sorted(folder.rglob("*")):
        is_hidden = any(part.startswith((".", "~$")) for part in path.relative_to(folder).parts)
        if path.is_file() and is_document(path) and not is_hidden:
            yield path
