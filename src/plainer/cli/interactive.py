"""Stepping through edits in the terminal."""

import re
import sys
from collections.abc import Iterable, Iterator
from dataclasses import replace

from plainer.cli.terminal import one_line, say
from plainer.cli.views import marked, wants_colour
from plainer.edits import Edit
from plainer.results import Result
from plainer.text.list_edits import is_list_edit

_CONTEXT = 70
_HELP = """\
y - make this edit
n - leave the words as they are
a - make this edit and all later ones in this file
d - make neither this edit nor any later one in this file
q - stop asking, and save the edits accepted so far (Ctrl-C saves nothing)
e - type your own replacement
1, 2, 3 - take one of the other replacements listed"""


class Reviewer:
    """Asks on standard error, so that the result can still go to standard output."""

    def __init__(self) -> None:
        self.has_quit = False
        self._standing_answer: str | None = None

    def review(self, name: str, results: Iterable[Result]) -> Iterator[Result]:
        self._standing_answer = "n" if self.has_quit else None
        for result in results:
            decided = (self._decide(name, result, edit) for edit in result.edits)
            yield replace(result, edits=[edit for edit in decided if edit])

    def _decide(self, name: str, result: Result, edit: Edit) -> Edit | None:
        if self._standing_answer is None:
            _show(name, result, edit)
        others = {str(number): new for number, new in enumerate(edit.alternatives, 1)}
        prompt = f"Make this edit [{','.join([*'ynadqe', *others, '?'])}]? "
        while True:
            answer = self._standing_answer or (_ask(prompt) or "q").strip().lower()[:1]
            if answer in ("a", "d", "q"):
                self.has_quit |= answer == "q"
                answer = self._standing_answer = "y" if answer == "a" else "n"
            if answer in ("y", "n"):
                return edit if answer == "y" else None
            if answer == "e" or answer in others:
                new = _typed_replacement(edit) if answer == "e" else others[answer]
                if new is None:
                    continue
                own = replace(edit, new=new, confidence=None, alternatives=())
                if result.passage.can_write is None or result.passage.can_write(own):
                    return own
                say("That replacement would damage the formatting here.")
            else:
                print(_HELP, file=sys.stderr)


def _ask(prompt: str) -> str:
    """The line typed, with its end; empty only when the input has ended."""
    print(prompt, end="", file=sys.stderr, flush=True)
    return sys.stdin.readline()


def _typed_replacement(edit: Edit) -> str | None:
    """The spaces at the ends of the old words are kept, since nobody would think to type them."""
    if not (typed := _ask(f"Replace {one_line(edit.old).strip()!r} with: " if edit.old else "Insert: ")):
        return None
    words = one_line(typed).strip()
    before = edit.old[: len(edit.old) - len(edit.old.lstrip())]
    if (edit.old.startswith((",", ";", ":")) and words[:1].isalnum()) or (words and not edit.old):
        before = " "
    return before + words + edit.old[len(edit.old.rstrip()) :]


def _show(name: str, result: Result, edit: Edit) -> None:
    start, end = max(edit.start - _CONTEXT, 0), edit.end + _CONTEXT
    excerpt = marked(result.source[start:end], [edit.shifted(-start)], colour=wants_colour(sys.stderr.isatty()))
    locate = result.passage.locate
    place = "{}:{}:{}".format(name, *locate(edit.start)) if locate else f"{name}, {result.place}"
    confidence = "" if edit.confidence is None else f", {min(edit.confidence, 0.99):.0%} sure"
    print(file=sys.stderr)
    say(f"{place} ({edit.kind}{confidence})")
    lines = re.split(r"\n(?=- |\n)", excerpt) if is_list_edit(edit) else [excerpt]
    excerpt = "\n  ".join(" ".join(line.split()) for line in lines)
    print(f"  {'...' * bool(start)}{excerpt}{'...' * (end < len(result.source))}", file=sys.stderr)
    if edit.reason:
        say(f"Why: {edit.reason}")
    for number, new in enumerate(edit.alternatives, 1):
        say(f"{number}: {new}")
