"""SubRip and WebVTT subtitles. A sentence may run over several cues, and every line keeps some words."""

import html
import re
from collections.abc import Iterator
from itertools import accumulate

from plainer.errors import InputError
from plainer.files import split_lines
from plainer.formats.markup import MarkupSource
from plainer.formats.prose import Prose

_TIMING = re.compile(r"\s*(?:\d+:)?\d+:\d+[.,:]\d+\s*-->")
_MARKUP = re.compile(r"(<[^<>]*>|\{\\[^{}]*\})|&#?\w+;")
_ENDS_SENTENCE = re.compile(r"""(?:(?<!\.)\.|[!?♪\]])["'”’)]*\Z""")
_NEW_SPEAKER = re.compile(r"\s*(?:[-–—]|>>|<v[ .])")
_MAX_LINES = 40


class SrtSource(MarkupSource):
    def read_prose(self) -> Iterator[tuple[Prose[int], bool]]:
        prose: Prose[int] = Prose()
        lines = 0
        for start, line in self._spoken_lines():
            if prose.runs:
                if lines >= _MAX_LINES or _NEW_SPEAKER.match(line) or _ENDS_SENTENCE.search(prose.text.rstrip()):
                    yield prose, False
                    prose, lines = Prose(), 0
                else:
                    prose.add_break(start)
            lines += 1
            done = 0
            for markup in _MARKUP.finditer(line):
                prose.add(line[done : markup.start()], start + done)
                if markup[1]:
                    prose.add_seam()
                else:
                    prose.add(html.unescape(markup[0]), start + markup.start(), locked=True)
                done = markup.end()
            prose.add(line[done:], start + done)
        yield prose, False

    def escape(self, text: str) -> str:
        return text  # SubRip has no escapes, so `is_safe` refuses what would need one

    def is_safe(self, old: str, new: str) -> bool:
        adds_markup = any(self.escape(new).count(mark) > self.escape(old).count(mark) for mark in ("<", "{", "-->"))
        return super().is_safe(old, new) and not adds_markup and not new.strip().isdigit()

    def _spoken_lines(self) -> Iterator[tuple[int, str]]:
        lines = split_lines(self.text)
        is_timing = [bool(_TIMING.match(line)) for line in lines]
        if self.text.strip() and not any(is_timing) and not self.text.startswith("WEBVTT"):
            raise InputError(f"{self.file.name} has no subtitle timings, such as 00:00:01,000 --> 00:00:02,000")
        in_cue = False
        for index, (start, line) in enumerate(zip(accumulate(map(len, lines), initial=0), lines, strict=False)):
            is_number = line.strip().isdigit() and is_timing[index + 1 : index + 2] == [True]
            if is_timing[index] or is_number or not line.strip():
                in_cue = is_timing[index]
            elif in_cue:
                yield start, line.rstrip("\r\n")


class VttSource(SrtSource):
    def escape(self, text: str) -> str:
        return html.escape(text, quote=False)
