"""A passive that names its agent, made active: "X can be issued by us" to "we can issue X"."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise, takewhile
from typing import NamedTuple

from plainer.text.changes import Change, Part, Phrase
from plainer.text.facts import opening_word
from plainer.text.moves import move_of
from plainer.text.words import Sentence, is_word

_MAX_SUBJECT, _MAX_BETWEEN, _MAX_AGENT = 25, 7, 14
_MODALS = frozenset("can cannot can't could may might must shall should will won't would".split())
_ADVERBS = frozenset("not never also always already still then now often first just even therefore later".split())
_PARTICLES = frozenset("away back down forward off on out over up".split())
_PREPOSITIONS = _PARTICLES | set("about after against for from into of to upon with".split())
_RELATIVES = frozenset(["that", "which", "who"])
_FINITE = _MODALS | set("am is are was were has have had does do did".split())
_JOINERS = frozenset(["and", "or", "but"])
_AS_OBJECT = {"i": "me", "we": "us", "he": "him", "she": "her", "they": "them"}
_AS_SUBJECT = {word: subject for subject, word in _AS_OBJECT.items()}
_PRONOUNS = {*_AS_OBJECT, "it", "you"}
_BY_NUMBER = [("is", "are"), ("was", "were"), ("has", "have"), ("needs", "need"), ("does", "do")]
_AGREEING = {word: pair for pair in _BY_NUMBER for word in pair} | {"am": ("is", "are")}


class Verb(NamedTuple):
    base: str
    present: str
    past: str
    participle: str
    progressive: str


@lru_cache(maxsize=2)
def read_verbs(text: str) -> dict[str, Verb]:
    """One verb a line. The result is keyed by participle."""
    verbs = (Verb(*line.split()) for line in text.splitlines())
    return {verb.participle: verb for verb in verbs}


@dataclass(frozen=True)
class Passive:
    """Its verb group runs from `start` to `stop`, and `anchor` is its "by"."""

    sentence: Sentence
    start: int
    stop: int
    anchor: int
    verbs: Mapping[str, Verb]

    @property
    def firsts(self) -> range:
        """Where the subject may begin. A relative pronoun stays where it is."""
        if self.sentence.keys[self.start - 1] in _RELATIVES:
            return range(self.start - 1, self.start)
        return range(max(self.start - _MAX_SUBJECT, opening_word(self.sentence)), self.start)

    @property
    def lasts(self) -> range:
        """Where the agent may end."""
        return range(self.anchor + 1, min(self.anchor + 1 + _MAX_AGENT, len(self.sentence)))

    def rewrite(self, first: int, last: int, plural: bool) -> Change | None:
        keys = self.sentence.keys
        agent, subject = keys[self.anchor + 1 : last + 1], keys[first : self.start]
        if not _is_subject(subject) or not _is_agent(agent) or self._strands(last):
            return None
        if agent[0] in ("any", "anyone") and {"not", "no", "cannot"} & set(keys[first : self.stop]):
            return None  # "anyone may not" is not "nobody may"
        actor: Part = _AS_SUBJECT.get(" ".join(agent), (self.anchor + 1, last + 1))
        verb = _active(keys[self.start : self.stop], self.verbs, plural or actor == "i", actor == "i")
        end = self.anchor - (keys[self.anchor - 1] == "only")
        between = keys[self.stop : end]
        # "can only be issued by us" limits who does it
        doing = ["only"] * ("only" in verb or end < self.anchor) + [actor, *(word for word in verb if word != "only")]
        if subject[-1] in _RELATIVES and first:
            parts = [*doing, (self.stop, end)]
            return move_of(self.sentence, self.start, last + 1, parts, "passive")
        # "carry out the work" and "deal with it", but "carry it out" and "send the form to you"
        is_particle = bool(between) and between[0] in _PARTICLES - {"on", "over"}
        leads = " ".join(subject) not in _PRONOUNS if is_particle else " ".join(between) in _PREPOSITIONS
        target: Part = _AS_OBJECT.get(" ".join(subject), (first, self.start))
        parts = [*doing, (self.stop, self.stop + leads), target, (self.stop + leads, end)]
        return move_of(self.sentence, first, last + 1, parts, "passive")

    def _strands(self, last: int) -> bool:
        """Whether later words need the old order: more about the agent, or a second verb for the old subject."""
        keys = self.sentence.keys
        rest = keys[last + 1 :]
        if rest[:2] in ((",", "who"), (",", "whose"), ("only", ","), ("only", ".")) or rest[:1] == ("who",):
            return True
        clause = takewhile(lambda pair: pair[0] not in ";:" and pair[0] not in _FINITE, pairwise(rest))
        return any(
            word in _JOINERS and (following in _FINITE or following in self.verbs or following == "by")
            for word, following in clause
        )


def _is_subject(words: Phrase) -> bool:
    is_cut = words[-1] in _JOINERS | {",", "to"} or (len(words) > 1 and words[0] in _JOINERS | {"that"})
    return not is_cut and _is_noun_phrase(words) and not {"whom", "whose"} & set(words)


def _is_agent(words: Phrase) -> bool:
    """An aside would need a closing comma, and "or by" a new verb."""
    has_aside = "," in words and _JOINERS.isdisjoint(words)
    is_double = any(word in _JOINERS | {"than"} and following == "by" for word, following in pairwise(words))
    return words[-1] not in ",.;:" and not has_aside and not is_double and _is_noun_phrase(words)


def _is_noun_phrase(words: Phrase) -> bool:
    """It has a finite verb only inside a relative clause."""
    return _FINITE.isdisjoint(takewhile(lambda word: word not in _RELATIVES | _PRONOUNS | {"whose"}, words[1:]))


def find_passives(sentence: Sentence, verbs: Mapping[str, Verb]) -> Iterator[Passive]:
    keys = sentence.keys
    for by in (index for index, key in enumerate(keys[:-1]) if key == "by"):
        for stop in range(by, max(by - _MAX_BETWEEN, 2) - 1, -1):
            if not is_word(keys[stop - 1]) or keys[stop - 1] in ("by", "and", "or"):
                break
            if keys[stop - 1] in verbs:
                starts = range(max(stop - 9, opening_word(sentence) + 1), stop - 1)
                if start := next((start for start in starts if _active(keys[start:stop], verbs, True)), None):
                    yield Passive(sentence, start, stop, by, verbs)
                    break
                if stop == by:  # the agent is this participle's, as in "a list compiled by"
                    break


def _active(group: Phrase, verbs: Mapping[str, Verb], plural: bool, first_person: bool = False) -> list[str]:
    """The verb group in the active voice, or nothing if it is no finite passive. Adverbs keep their order."""
    is_pair = len(group) > 3 and group[-2] in ("and", "or") and group[-3] in verbs
    helpers, main = (group[:-3], group[-3:]) if is_pair else (group[:-1], group[-1:])
    places = [index for index, word in enumerate(helpers) if word not in _ADVERBS and not word.endswith("ly")]
    if not places or places[0]:
        return []
    words = list(helpers)
    match [helpers[index] for index in places]:
        case [modal, "be"] | [modal, "need" | "have", "to", "be"] if modal in _MODALS:
            form = "base"
        case ["need" | "needs" | "has" | "have" | "had" | "is" | "are", "to", "be"]:
            form = "base"
        case [modal, "have", "been"] if modal in _MODALS:
            form = "participle"
        case ["has" | "have" | "had", "been"]:
            form = "participle"
        case ["am" | "is" | "are" | "was" | "were", "being"]:
            form = "progressive"
        case ["am" | "is" | "are" | "was" | "were" as be]:
            is_past = be in ("was", "were")
            form = "past" if is_past else "base" if plural else "present"
            if "not" in helpers:
                words.insert(0, "did" if is_past else "do")
                places, form = [1], "base"
        case _:
            return []
    del words[places[-1]]
    if words and words[0] in _AGREEING:
        words[0] = _AGREEING[words[0]][plural]
        words[0] = {"are": "am", "were": "was"}.get(words[0], words[0]) if first_person else words[0]
    return [*words, *(getattr(verbs[word], form) if word in verbs else word for word in main)]
