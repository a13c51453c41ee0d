"""The dictionary of terms of art, and finding its terms in a sentence."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import NamedTuple

from plainer.text.changes import Phrase
from plainer.text.words import keys_of

_FOLDER = Path(__file__).with_name("dictionary")


class Term(NamedTuple):
    name: str
    explanation: str
    is_ambiguous: bool = False
    """Whether the words have another common sense."""
    is_users: bool = False


class Use(NamedTuple):
    first: int
    stop: int
    term: Term


class Dictionary:
    def __init__(self, terms: Iterable[Term]) -> None:
        self.terms = {term.name: term for term in terms}
        self._longest: dict[str, int] = {}
        for name in self.terms:
            first, *rest = name.split()
            self._longest[first] = max(self._longest.get(first, 0), len(rest) + 1)

    def overridden(self, explanations: Mapping[str, str]) -> "Dictionary":
        own = (
            Term(" ".join(keys_of(name)), " ".join(new.split()), is_users=True) for name, new in explanations.items()
        )
        return Dictionary([*self.terms.values(), *own]) if explanations else self

    def uses(self, keys: Phrase) -> Iterator[Use]:
        """From left to right, the longest first, in the singular or the plural. They do not overlap."""
        first = 0
        while first < len(keys):
            stops = range(min(first + self._longest.get(keys[first], 1), len(keys)), first, -1)
            found = next((Use(first, stop, term) for stop in stops if (term := self._term(keys[first:stop]))), None)
            if found:
                yield found
            first = found.stop if found else first + 1

    def _term(self, keys: Phrase) -> Term | None:
        name = " ".join(keys)
        if name in self.terms or not name.endswith("s"):
            return self.terms.get(name)
        singulars = name[:-1], name.removesuffix("es"), name.removesuffix("ies") + "y"
        return next((self.terms[singular] for singular in singulars if singular in self.terms), None)


@cache
def packaged_dictionary() -> Dictionary:
    """Each file has lines of term, explanation and, for a term with another sense, "?", separated by tabs."""
    lines = (line for path in sorted(_FOLDER.glob("*.tsv")) for line in path.read_text("utf-8").splitlines())
    rows = (line.split("\t") for line in lines)
    return Dictionary(Term(name, explanation, flag == ["?"]) for name, explanation, *flag in rows)
