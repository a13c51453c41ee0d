"""The force of a statement: its negations, conditions, obligations and limits.

Each sense has the wordings that state it, and the words that imply it. An edit may move between
wordings of one sense, and may state a sense that the old words implied. It may never lose one.
"""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from plainer.text.facts import is_number

_NUMBER = r"(?= (?:\S+ ){0,2}#)"  # a number follows; see _marked
_NEGATIVE_WORD = (
    r"un(?!der|i[vtfoq]|til|less)\w+|non\S+|\w+less(?:ly)?|mis\w+"
    r"|(?:in|im|ir|il|dis)\w+(?:ble|bly|ent|ate|ant|ive|al|id|ect|ete|ar|ous|ly|ity|ncy|ied|eed?s?)"
    r"|(?:prohibit|forbid|refrain|fail|lack|absen|exempt|exclu|omit|declin|devoid|cease|void|preclud|abstain)\w*"
)
# In "Work shall mean ...", "shall" states what is so, and "must" would make a duty of it.
_DECLARES = (
    r" (?:not |also |\w+ly )?(?:mean|refer|constitute|apply|govern|prevail|survive|expire|lapse|affect|supersede"
    r"|have the (?:same |following )?meanings?|be (?:deemed|construed|entitled|liable|void|effective)) "
)
_SUBJECT = r"(?= (?:you|we|they|he|she|it|the|a|any|there|your|this) )"  # "should you need it" is a condition
_ABLE = r"\w*[ai]bl[ey]|\w*abilit\w+|(?:permi|allow|entitl|authori|potential|possib|option|right|liberty)\w*"


class Sense(NamedTuple):
    stated_by: re.Pattern[str]
    implied_by: re.Pattern[str] | None


def _whole_words(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"(?<!\S)(?:{pattern})(?!\S)")


def _sense(stated_by: str, implied_by: str = "") -> Sense:
    return Sense(_whole_words(stated_by), _whole_words(implied_by) if implied_by else None)


SENSES = {
    "negation": _sense(
        r"not|no|never|cannot|\w+n't|nor|neither|none|nothing|nobody|nowhere|no-one|without|unable"
        r"|fail(?:s|ed|ing|ure)? to|in the absence of|regardless of|irrespective of",
        _NEGATIVE_WORD,
    ),
    "hardly": _sense(r"hardly|scarcely|barely|rarely|seldom", r"infrequently"),
    "condition": _sense(
        r"if|provid(?:ed|ing)(?: , however ,)? that|provided(?= (?:you|we|they|he|she|it) )|in the event"
        rf"|on (?:the )?condition|(?:as|so) long as|in case|should{_SUBJECT}",
        r"where|when|whenever|whether|should|assuming|subject|contingent|provided|extent|cases?",
    ),
    "proviso": _sense(r"subject to(?= (?:the|this|these|approval|availability|section|paragraph) )"),
    "unless": _sense(r"unless"),
    "until": _sense(r"until|till", r"pending"),
    "exception": _sense(
        r"except|excepting|excluding|other than|apart from|aside from|with the exception|save (?:for|as|where)"
    ),
    "only": _sense(r"only|solely|exclusively|sole", r"merely|purely|simply|exclusive|alone|limited|restricted"),
    "must": _sense(
        rf"must|mustn't|shall(?!{_DECLARES})|shan't|(?:has|have|had|having|required|obliged|obligated|need(?:s|ed)?) to"
        r"|mandatory|compulsory|obligatory",
        r"(?:requir|oblig|necess|essential|imperative|incumbent|bound|compel|mandat)\w*",
    ),
    "declares": _sense(rf"shall(?={_DECLARES})"),
    "should": _sense(rf"should(?!{_SUBJECT})|shouldn't|ought", r"advisable|advised|supposed|expected"),
    "recommend": _sense(r"recommend(?:s|ed|ing)?"),
    "strongly": _sense(r"strongly|strictly", r"\w+ly"),
    "may": _sense(r"may|might", _ABLE),
    "can": _sense(r"can|cannot|can't|could|couldn't", _ABLE),
    "likely": _sense(r"likely|probably|probable", r"prone|liable|apt|presumably|likelihood|susceptible"),
    "within": _sense(rf"within{_NUMBER}"),
    "at least": _sense(rf"(?:at least|minimum){_NUMBER}"),
    "at most": _sense(rf"(?:at most|up to|maximum){_NUMBER}"),
    "above": _sense(
        r"(?:(?:more|greater|higher|longer|larger|older) than|over|above"
        rf"|in excess of|exceed(?:s|ed|ing)?|upwards of){_NUMBER}"
    ),
    "below": _sense(rf"(?:(?:less|fewer|lower|shorter|smaller|younger) than|below){_NUMBER}"),
    "roughly": _sense(
        r"(?:about|around|approximately|approx|roughly|circa|estimated|nearly|almost)(?= (?:[$£€] )?#)",
        r"\w+",
    ),
}
CONDITIONS = ("condition", "proviso", "unless")
NEVER_DROPPED = (*CONDITIONS, "negation", "hardly", "exception", "until", "only", "must")

_OPPOSITES = (
    (
        r"(?:allow|permit|approv|accept|authori[sz]|grant)\w*",
        r"(?:prohibit|forbid|refus|reject)\w*|ban(?:s|ned)?|den(?:y|ie[sd])",
    ),
    (
        r"before|prior|earlier|preceding|previous(?:ly)?",
        r"after|afterwards?|later|following|subsequent(?:ly)?",
    ),
    (r"includ\w+", r"exclud\w+"),
    (r"increas\w+|rais\w+|more|higher|maximum", r"decreas\w+|reduc\w+|less|fewer|lower|minimum"),
)
_OPPOSITE_WORDS = [(_whole_words(yes), _whole_words(no)) for yes, no in _OPPOSITES]
_ANY_SENSE = _whole_words("|".join(sense.stated_by.pattern for sense in SENSES.values()))
_DOES_NOT_APPLY = [".", "this", "does", "not", "apply"]
_NEGATING_PREFIX = re.compile(r"un|non-?|in|im|ir|il|dis")


def senses_of(keys: Sequence[str]) -> Counter[str]:
    """How often the words state each sense."""
    text = _marked(keys)
    if not _ANY_SENSE.search(text):
        return Counter()
    return +Counter({name: len(sense.stated_by.findall(text)) for name, sense in SENSES.items()})


def keeps_force(before: Sequence[str], old: Sequence[str], new: Sequence[str], after: Sequence[str]) -> bool:
    """Whether `new` says what `old` does, between the words `before` and `after`."""
    was, now = senses_of([*before, *old, *after]), senses_of([*before, *as_exception([*new, *after], old)])
    if was - now:
        return False
    for name in now - was:
        implied_by = SENSES[name].implied_by
        if not (implied_by and implied_by.search(" ".join(old))):
            return False
    return now["negation"] > was["negation"] or not _are_opposite(old, new)


def as_exception(new: list[str], old: Sequence[str]) -> list[str]:
    """A new sentence "This does not apply …" is another wording of the exception that the old words state."""
    opener = next((word for word in old if word in ("unless", "except", "save")), None)
    at = next((i for i in range(len(new)) if new[i : i + len(_DOES_NOT_APPLY)] == _DOES_NOT_APPLY), None)
    if opener is None or at is None:
        return new
    rest = new[at + len(_DOES_NOT_APPLY) :]
    return [*new[:at], opener, *rest[opener == "unless" and rest[:1] == ["if"] :]]


def _are_opposite(old: Sequence[str], new: Sequence[str]) -> bool:
    for one, other in ((old, new), (new, old)):
        if any(
            (prefix := _NEGATING_PREFIX.match(word)) and word[prefix.end() :] in other and len(word) > 6 for word in one
        ):
            return True
        this, that = " ".join(one), " ".join(other)
        if any(yes.search(this) and no.search(that) and not no.search(this) for yes, no in _OPPOSITE_WORDS):
            return True
    return False


def _marked(keys: Sequence[str]) -> str:
    return " ".join("#" if is_number(key) else key for key in keys) + " "
