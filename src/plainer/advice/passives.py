"""Passives that cost a reader something: a duty with nobody to do it, or an actor who comes last."""

from collections.abc import Iterator
from typing import NamedTuple

from plainer.advice.lexicon import is_past_participle
from plainer.text.facts import is_number
from plainer.text.words import Sentence, Span, is_word

_BE = frozenset("am is are was were be been being".split())
_DUTIES = frozenset("must shall should will".split())
_ADVERBS = frozenset("not never also always already still then now often first".split())
_STATES = frozenset(
    """accompanied affected allowed based born bound caused characterised characterized concerned considered construed
    covered deemed defined delighted disappointed entitled expected followed governed interested involved limited
    located married obligated obliged permitted pleased prepared protected related required satisfied supposed
    surprised surrounded tired worried""".split()
)
"""Participles that mostly describe how things are, so that nobody is left out."""
_NO_ACTORS = frozenset(
    """about accident air appointment bus card cheque check default e-mail email fax half hand law letter mail means
    midnight mistake mouth noon now phone post reason reference telephone text then today tomorrow up virtue way end
    date deadline time monday tuesday wednesday thursday friday saturday sunday january february march april may june
    july august september october november december""".split()
)
_FARTHEST_BY = 8


class Passive(NamedTuple):
    span: Span
    names_actor: bool


def passives_in(sentence: Sentence) -> Iterator[Passive]:
    keys = sentence.keys
    for be in (index for index, key in enumerate(keys) if key in _BE):
        verb = _past_adverbs(sentence, be, 1)
        if verb == len(keys) or keys[verb] in _STATES or keys[verb] in _BE or not sentence.words[verb].islower():
            continue
        modal = _past_adverbs(sentence, be, -1)
        is_duty = keys[be] == "be" and modal >= 0 and keys[modal] in _DUTIES
        by = _actor_after(sentence, verb)
        if by in (verb + 1, verb + 2) and is_past_participle(keys[verb]):
            yield Passive(sentence.span(modal if is_duty else be, by + 1), True)
        elif is_duty and by is None and is_past_participle(keys[verb]):
            yield Passive(sentence.span(modal, verb + 1), False)


def _past_adverbs(sentence: Sentence, index: int, step: int) -> int:
    index += step
    while 0 <= index < len(sentence) and (sentence.keys[index] in _ADVERBS or sentence.keys[index].endswith("ly")):
        index += step
    return index


def _actor_after(sentence: Sentence, verb: int) -> int | None:
    """The place of a "by" that brings in an actor, and not a date, an amount or a means."""
    keys = sentence.keys
    for by in range(verb + 1, min(verb + 1 + _FARTHEST_BY, len(keys) - 1)):
        if not is_word(keys[by]):
            break
        head = keys[by + 2] if keys[by + 1] in ("the", "a") and by + 2 < len(keys) else keys[by + 1]
        if keys[by] == "by" and is_word(head) and not (head in _NO_ACTORS or is_number(head) or head.endswith("ing")):
            return by
    return None
