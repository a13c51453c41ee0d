"""Inflecting both sides of a replacement together. Slow to import."""

from collections.abc import Iterator
from functools import cache

from lemminflect import getAllLemmas, getInflection

from plainer.text.changes import Phrase

_FORMS = {"verb": ("VB", "VBZ", "VBD", "VBN", "VBG"), "noun": ("NN", "NNS")}
_AFTER_HEAD = frozenset("of in on for to from with by at that who".split())
_MODALS = frozenset("can cannot must may will should".split())


def all_forms(hard: Phrase, plain: Phrase, part_of_speech: str) -> Iterator[tuple[Phrase, Phrase]]:
    """A pair of base forms, and the pair in each inflection."""
    yield hard, plain
    if not plain:
        return
    for form in _FORMS.get(part_of_speech, ())[1:]:
        for new in _inflect(plain, form)[: 2 if plain[0] == "be" else 1]:
            for old in _inflect(hard, form):
                yield old, new
    if part_of_speech == "verb":  # "be" alone has a present form that differs from its base
        if hard[0] == "be":
            yield ("are", *hard[1:]), ("are", *plain[1:]) if plain[0] == "be" else plain
        elif plain[0] == "be":
            yield hard, ("are", *plain[1:])


def other_forms(old: Phrase, new: Phrase) -> set[tuple[Phrase, Phrase]]:
    """Other inflections of a pair whose sides can be read as the same form of two verbs or two nouns."""
    pairs: set[tuple[Phrase, Phrase]] = set()
    if 0 < len(old) <= 2 and 0 < len(new) <= 2:
        for part_of_speech in _FORMS:
            for hard, form in _analyses(old, part_of_speech):
                for plain, plain_form in _analyses(new, part_of_speech):
                    if form == plain_form and hard != plain and "be" not in (hard[0], plain[0]):
                        pairs.update(all_forms(hard, plain, part_of_speech))
    return {pair for pair in pairs if pair[0] != old}


def forms_by_tag(old: Phrase, new: Phrase) -> Iterator[tuple[Phrase, str, Phrase]]:
    """(old form, Penn tag, new form) for each part of speech of which both could be base forms."""
    for part_of_speech, forms in _FORMS.items():
        heads = [phrase[_head(phrase, forms[0])] for phrase in (old, new)]
        lemmas = [getAllLemmas(head) for head in heads]  # empty for a word that the dictionary lacks
        fits = [head in known.get(part_of_speech.upper(), ()) for head, known in zip(heads, lemmas, strict=True)]
        unknown_noun = part_of_speech == "noun" and not any(lemmas)
        if unknown_noun or (any(fits) and all(fit or not known for fit, known in zip(fits, lemmas, strict=True))):
            for form in forms[1:]:
                for old_form in _inflect(old, form):
                    yield from ((old_form, form, new_form) for new_form in _inflect(new, form)[:1])


@cache
def _analyses(phrase: Phrase, part_of_speech: str) -> list[tuple[Phrase, str]]:
    forms = _FORMS[part_of_speech]
    head = _head(phrase, forms[0])
    lemmas = getAllLemmas(phrase[head]).get(part_of_speech.upper(), ())
    bases = [(*phrase[:head], lemma, *phrase[head + 1 :]) for lemma in lemmas]
    return [(base, form) for base in bases for form in forms if phrase in _inflect(base, form)]


def _head(phrase: Phrase, form: str) -> int:
    """A verb phrase's first word, or a noun phrase's last before any preposition."""
    if form.startswith("V"):
        return 0
    return next((i for i, word in enumerate(phrase) if i and word in _AFTER_HEAD), len(phrase)) - 1


@cache
def _inflect(phrase: Phrase, form: str) -> list[Phrase]:
    if phrase[0] in _MODALS:
        return [phrase] if form == "VBZ" else []
    head = _head(phrase, form)
    return [(*phrase[:head], *word.split(), *phrase[head + 1 :]) for word in getInflection(phrase[head], form)]
