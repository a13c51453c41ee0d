"""Ranges of text that are somebody's exact words: quotations, code, and terms to keep."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from plainer.text.spelling import Spelling, britishness
from plainer.text.words import Span

_VERBATIM = re.compile(
    r"""
      “[^”]*(?:”|\Z) | „[^„“”]*[“”] | «[^«»]*»                    # an open quotation runs to the paragraph's end
    | (?<![\w"])"(?=\S)[^"]*(?:"|\Z) | "\s[^"]{1,500}\s"
    | (?<!\w)[‘'](?=\w)(?:[^‘’']|(?<=\w)[’'](?=\w)){1,1000}+[’'](?!\w)
    | ``.{1,1000}?(?:``|'') | `[^`]{1,1000}`
    | \{[^{}]{1,200}\} | <[/\w][^<>]{0,500}> | (?<=\]\()[^()\s]+(?=\))   # placeholders, tags, link targets
    | (?<!\S)(?:--?|[~.]*/|[$%#@])[A-Za-z][^\s,;)]* | \b\w+\(\)         # options, paths, variables, calls
    """,
    re.VERBOSE | re.DOTALL,
)
_FENCED = re.compile(r"^[ \t]*(```|~~~).*?(?:^[ \t]*\1|\Z)", re.MULTILINE | re.DOTALL)
_CAPITALISED = re.compile(r"(?<=[a-z,;]\s)[A-Z][a-z]+")
_TERM = r"""["“‘']([^"“”‘’\n]{2,60}?),?["”’']"""
_DEFINITION = re.compile(
    rf"""
      {_TERM}(?:\s+\(or\s+{_TERM}\))?(?:\s+\w+)?\s+(?:means?|refers?\s+to|includes?|is\s+defined|ha(?:s|ve)\s+the\s+meaning)\b
    | \((?:[a-z,]+\s+){{0,6}}{_TERM}(?:,?\s+(?:or|and)\s+(?:the\s+)?{_TERM})?\)
    """,
    re.VERBOSE,
)


def verbatim_spans(paragraph: str) -> list[Span]:
    """Quotations and inline code."""
    return [match.span() for match in _VERBATIM.finditer(paragraph)]


def fenced_spans(text: str) -> list[Span]:
    """Blocks of code between fences, in plain text."""
    return [match.span() for match in _FENCED.finditer(text)]


def term_pattern(terms: Iterable[str], *, match_case: bool = False) -> re.Pattern[str] | None:
    """Finds the terms as whole words, in the plural too, across line breaks."""
    forms = set()
    for term in terms:
        if words := term.split():
            form = r"\s+".join(re.sub("['’]", "['’]", re.escape(word)) for word in words)
            forms.add(form[:-1] + "(?:y|ie(?=s))" if form.endswith("y") else form)
    if not forms:
        return None
    choice = "|".join(sorted(forms, key=lambda form: (-len(form), form)))
    return re.compile(rf"(?<!\w)(?:{choice})(?:e?s)?(?!\w)", 0 if match_case else re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Terms:
    """What a whole document shows about its own vocabulary."""

    names: frozenset[str] = frozenset()
    """Words that it capitalises in mid-sentence, which are therefore names at the start of one too."""
    defined: re.Pattern[str] | None = None
    """Terms that it defines."""
    apostrophe: str = "'"
    """The kind that it mostly uses."""
    spelling: Spelling | None = None
    """The spelling that it mostly uses, if any word shows it."""

    @classmethod
    def of(cls, texts: Iterable[str]) -> "Terms":
        names: set[str] = set()
        defined: set[str] = set()
        curly = british = 0
        for text in texts:
            curly += text.count("’") - text.count("'")
            british += britishness(text)
            names.update(match[0] for match in _CAPITALISED.finditer(text))
            defined.update(_defined_terms(text))
        spelling: Spelling | None = "british" if british > 0 else "american" if british < 0 else None
        return cls(frozenset(names), term_pattern(defined, match_case=True), "’" if curly > 0 else "'", spelling)


def _defined_terms(text: str) -> Iterator[str]:
    for match in _DEFINITION.finditer(text):
        for term in filter(None, match.groups()):
            yield from (term, term[0].upper() + term[1:])
