"""House style: replacements that the user has decided on, made in every inflection."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence

from plainer.text.changes import Change, Phrase, without_overlaps
from plainer.text.facts import name_words
from plainer.text.language import FUNCTION_WORDS
from plainer.text.spans import touches
from plainer.text.words import Sentence, Span, key_of, keys_of, split_words

_BEFORE_PARTICIPLE = frozenset(
    """a am any are be been being get gets got had has have having is once the was were your
    hasn't haven't hadn't isn't aren't wasn't weren't i've we've you've they've""".split()
)
_ADVERBS = frozenset("already also always ever just never not now since still then yet".split())
_BEFORE_NOUN = frozenset(
    "all any both for her his in its many my of our several some the their these those your".split()
)


class HouseStyle:
    """A term in lower case matches any case, but not inside a name. One with capitals matches exactly."""

    def __init__(self, replacements: Mapping[str, str]) -> None:
        from plainer.text.inflection import forms_by_tag

        self._exact: dict[Phrase, Phrase] = {}
        self._forms: defaultdict[Phrase, dict[str, Phrase]] = defaultdict(dict)
        for term, replacement in replacements.items():
            new = tuple(replacement.split())
            if term != term.lower():
                self._exact[tuple(split_words(term))] = new
                continue
            old = keys_of(term)
            self._forms[old]["base"] = new
            for old_form, tag, new_form in forms_by_tag(old, new) if new else ():
                self._forms[old_form].setdefault(tag, new_form)
        self._longest = max(map(len, [*self._exact, *self._forms]), default=0)
        written = [*self._exact.values(), *(new for forms in self._forms.values() for new in forms.values())]
        self._preferred = {keys_of(" ".join(new)) for new in written if not FUNCTION_WORDS.issuperset(new)}

    def changes(self, sentence: Sentence, fixed: Sequence[Span], names: Collection[str]) -> list[Change]:
        is_name = name_words(sentence, names)
        capitals = [word[0].isupper() for word in sentence.words[1:] if len(word) > 3]
        is_title = any(capitals) and all(capitals) and sentence.words[-1] != "."
        found = []
        for first, stop in self._runs(len(sentence)):
            new = self._exact.get(sentence.words[first:stop])
            if new is None and (forms := self._forms.get(sentence.keys[first:stop])):
                new = _choose_form(forms, sentence.keys, first, stop)
                if is_title:
                    new = tuple(word if word in FUNCTION_WORDS else word[0].upper() + word[1:] for word in new)
                elif any(is_name[first:stop]):
                    continue
                if sentence.words[first].isupper() and len(sentence.words[first]) > 1:
                    new = tuple(map(str.upper, new))
            if new is None or touches(sentence.span(first, stop), fixed):
                continue
            if not _already_says(sentence.keys, first, stop, keys_of(" ".join(new))):
                found.append(Change(first, stop, new, "swap" if new else "trim", confidence=1.0, reason="glossary"))
        return without_overlaps(found)

    def allows(self, sentence: Sentence, change: Change, made: Sequence[Change]) -> bool:
        """A model may not redo a house replacement, replace a house term, or write a term that has one."""
        new = tuple(map(key_of, change.new))
        return not (
            touches((change.first, change.stop), [(other.first, other.stop) for other in made])
            or sentence.keys[change.first : change.stop] in self._preferred
            or any(new[first:stop] in self._forms for first, stop in self._runs(len(new)))
        )

    def _runs(self, length: int) -> Iterator[tuple[int, int]]:
        """From left to right, the longest first."""
        for first in range(length):
            for stop in range(min(first + self._longest, length), first, -1):
                yield first, stop


def _already_says(keys: Phrase, first: int, stop: int, new: Phrase) -> bool:
    """With "tax" to be "Council Tax", the words "council tax" must not grow another "Council"."""
    longer = len(new) > stop - first
    return longer and any(keys[start : start + len(new)] == new for start in range(max(stop - len(new), 0), first + 1))


def _choose_form(forms: Mapping[str, Phrase], keys: Phrase, first: int, stop: int) -> Phrase:
    """Where one spelling is several forms, as "commenced" is "began" and "begun", the neighbours decide."""
    before = [key for key in keys[max(first - 4, 0) : first] if key not in _ADVERBS and not key.endswith("ly")]
    previous = before[-1] if before else ""
    likely = ["base"]
    if previous in _BEFORE_PARTICIPLE or keys[stop : stop + 1] == ("by",):
        likely.append("VBN")
    if previous in _BEFORE_NOUN:
        likely.append("NNS")
    return next((forms[tag] for tag in likely if tag in forms), next(iter(forms.values())))
