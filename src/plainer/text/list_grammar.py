"""What closed classes of words show about a list's lead-in and items. Words are in the form of `keys_of`."""

import re
from collections.abc import Sequence
from itertools import takewhile

from plainer.text.language import FUNCTION_WORDS

Words = tuple[str, ...]

_VERBS = frozenset(
    """accept add agree allow apply arrange ask assess assign attach attend avoid be bring buy call cancel carry cause
    change check choose clean close collect complete comply conduct confirm consider consult contact copy correct
    create declare delete deliver describe destroy develop disclose discuss distribute do drink eat employ enclose
    ensure enter establish explain fill find follow get give have help hold identify include inform inspect install
    investigate keep leave let live maintain make meet modify monitor notify obey obtain offer pay perform prepare
    prevent produce protect prove provide publish put read receive record reduce register remove renew repair
    replace report request reside respond retain return review seek sell send share show sign stay stop store
    sublet submit supply suspend take tell terminate transfer update use verify visit wear withdraw write""".split()
)
_DETERMINERS = frozenset("a the any all each every some your our their its his her other".split())
_FINITE = frozenset("am is are was were has had does will would shall should must may might can cannot could".split())
_MAIN_VERB_SIGNS = _FINITE | frozenset(
    """you we they i he she have do please following include includes means agree agrees provides requires needs
    reserves covers contains consists applies refer refers warrants undertakes""".split()
)
_SUBORDINATORS = frozenset(
    """if where when whenever unless until once while whilst although though because since whether whereas provided
    after before who whom whose which that""".split()
)
_OPENS_CONDITION = frozenset(["should", "were", "had", "as"])
_NOT_VERBS_IN_ING = frozenset(
    "including excluding during following according regarding concerning pending notwithstanding being".split()
)
_PREPOSITIONS = frozenset("of to with for from in on by at under into upon against".split())
_FOR_ALL_ITEMS = re.compile(
    r"\b(?:in (?:each|either|any|every|all|both) (?:such )?(?:cases?|events?)|respectively|as the case may be"
    r"|whichever|as (?:applicable|appropriate)|provided that|(?:each|all|any|both) of (?:which|whom)|then)\b"
)
_LIMITS = frozenset(
    "within before after until if unless except when where while subject later prior times time without by".split()
)
_SHORT_SERIES = re.compile(
    rf"(?: , (?!(?:{'|'.join(sorted(FUNCTION_WORDS))}) )[\w'-]+(?: [\w'-]+)?)+(?: ,)? (?:and|or) "
)

_NAMING = r":\s+|\b(?:includ(?:ing|es?)(?:,? but (?:is |are )?not limited to)?|such as)\s+(?!but\b)"
CUES = {
    "verb": re.compile(r":\s+|\b(?:must|shall|should|will|may|can|to)\s+(?:(?:also|not|never)\s+)?"),
    "gerund": re.compile(_NAMING + r"|\b(?:by|for)\s+"),
    "noun": re.compile(_NAMING),
    **{word: re.compile(rf"\s(?={word}\s)") for word in ("to", "that", "if", "whether", "how", "where", "when")},
}
"""For each way in which items can open in parallel, what comes before the first of them."""


def opens_as(kind: str, words: Words) -> bool:
    first, second, third = (*words, "", "", "")[:3]
    if kind == "verb":
        return opens_as(kind, words[1:]) if first == "not" else first in _VERBS and second not in ("of", ",", *_FINITE)
    if kind == "gerund":
        return first.endswith("ing") and not first.endswith("thing") and first not in _NOT_VERBS_IN_ING | _VERBS
    if kind == "noun":
        return first in _DETERMINERS and second != "of"
    return first == kind and (kind != "to" or opens_as("verb", (second, third)))


def is_lead_in(words: Words) -> bool:
    """Whether the sentence's main verb comes before the list, and so cannot be hiding in the last item."""
    if len(words) < 2 or words[-1] in (",", ";", "and", "or"):
        return False
    last_clause = re.split(r"; |, (?:and|but|so) (?!not limited)", " ".join(words))[-1]
    if words[-1] == ":" and _SUBORDINATORS.isdisjoint(words) and words[0] not in _OPENS_CONDITION:
        return True
    parts = [tuple(part.split()) for part in last_clause.split(" , ")]
    return not re.search(r"\bthat (?:, )?(?:if|where|when|unless)\b", last_clause) and any(map(_is_main, parts))


def shares_ending(items: Sequence[Words], *, by_semicolons: bool) -> bool:
    """Whether the end of the last item may belong to all of them, as in "A, B or C, unless D"."""
    *others, last = items
    text = " ".join(last)
    if _FOR_ALL_ITEMS.search(text) or re.search(r"[,—–]| - ", _SHORT_SERIES.sub(" ", text)):
        return True
    if _FINITE & _main(last[1:]) and not any(_FINITE.intersection(item) for item in others):
        return True
    if any(item[-1] in _PREPOSITIONS for item in others):
        return True
    is_limited_alone = _LIMITS.intersection(last[1:]) and not any(_LIMITS.intersection(item[1:]) for item in others)
    return not by_semicolons and (bool(is_limited_alone) or len(last) > 2 * max(map(len, others)) + 2)


def _is_main(clause: Words) -> bool:
    first, second = (*clause, "", "")[:2]
    is_order = first in _VERBS and (second in _DETERMINERS or second in ("us", "me", "them"))
    return is_order or (first not in _OPENS_CONDITION and bool(_MAIN_VERB_SIGNS & _main(clause)))


def _main(words: Words) -> set[str]:
    return set(takewhile(lambda word: word not in _SUBORDINATORS, words))
