"""Which words of a sentence state a fact: numbers, units, dates, sums, names and addresses."""

import re
import unicodedata
from collections.abc import Collection
from functools import lru_cache

from plainer.text.language import FUNCTION_WORDS
from plainer.text.words import Sentence

NUMBER_WORDS = frozenset(
    """zero nought nil one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen
    sixteen seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety hundred thousand
    million billion trillion dozen tens hundreds thousands millions billions trillions dozens half halves twice
    thrice first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth fourteenth
    fifteenth sixteenth seventeenth eighteenth nineteenth twentieth thirtieth hundredth thousandth thirds quarter
    quarters fifths tenths""".split()
)
_UNIT = re.compile(
    r"""(?:
      (?:milli|centi|kilo|micro|nano|deci|mega|giga|tera)?(?:met(?:er|re)|gram(?:me)?|lit(?:er|re)|second|watt|volt|byte|bit|joule)
    | minute|hour|day|week|fortnight|month|year|decade|centur(?:y|ie)|inch|inche|foot|feet|yard|mile|acre|hectare
    | ounce|pound|stone|ton|tonne|gallon|pint|quart|cup|teaspoon|tablespoon|degree|calorie|unit|dose|tablet|capsule
    | percent|percentage|cent|dollar|euro|penny|pence|yen|time|point|[kmcn]?[gml]|mcg|oz|lb|ft|mph|kph|[ap]\.?m|noon
    )s?""",
    re.VERBOSE,
)
_BEFORE_UNIT = frozenset(
    "business calendar clear consecutive cubic fluid full metric nautical per square working".split()
)
_DATE_WORDS = frozenset(
    """january february march april june july august september october november december
    monday tuesday wednesday thursday friday saturday sunday""".split()
)
_INSIDE_NAMES = frozenset("of for and the & de la du van von upon on".split())
_OPENERS = FUNCTION_WORDS | set("although despite following however notwithstanding regarding whilst".split())
_NOT_A_PLAIN_WORD = re.compile(r"[\d_@\\]|://|\w\.\w\w")
_LIST_LABEL = re.compile(r"[\d.]+|[a-z]|[ivx]+")


@lru_cache(maxsize=50_000)
def is_number(key: str) -> bool:
    return any(map(str.isnumeric, key)) or any(part in NUMBER_WORDS for part in key.split("-"))


@lru_cache(maxsize=50_000)
def is_literal(word: str) -> bool:
    """A number, symbol, address, identifier or acronym: a fact wherever it stands."""
    if len(word) == 1 and (word in "%‰§¶#&@" or unicodedata.category(word)[0] == "S"):
        return True
    return is_number(word.lower()) or bool(_NOT_A_PLAIN_WORD.search(word)) or word[1:] != word[1:].lower()


def opening_word(sentence: Sentence) -> int:
    """The index of the first word proper, after any bullet, bracket or list label."""
    keys = sentence.keys
    for index, key in enumerate(keys):
        is_label = _LIST_LABEL.fullmatch(key) and keys[index + 1 : index + 2] in ((")",), (".",))
        if key[0].isalnum() and not is_label:
            return index
    return 0


def name_words(sentence: Sentence, known: Collection[str] = ()) -> list[bool]:
    """For each word, whether it is part of a name or Capitalised Term. `known` are the document's names."""
    words, keys = sentence.words, sentence.keys
    capital = [word[0].isupper() and key.split("'")[0] != "i" for word, key in zip(words, keys, strict=True)]
    names = list(capital)
    if words and capital[first := opening_word(sentence)]:
        following = first + 1 + (keys[first + 1 : first + 2] == ("of",))
        leads_name = following < len(words) and capital[following]
        others = [capital[i] for i in range(first + 1, len(words)) if len(words[i]) > 3 and words[i].isalpha()]
        is_title = any(others) and all(others) and words[-1] not in ".?!"
        names[first] = keys[first] not in _OPENERS and (
            leads_name or is_title or words[first] in known or keys[first] in _DATE_WORDS
        )
    return names


def fact_words(sentence: Sentence, known_names: Collection[str] = ()) -> list[bool]:
    """For each word, whether an edit that touched it would alter a fact."""
    keys = sentence.keys
    names = name_words(sentence, known_names)
    facts = [name or is_literal(word) for name, word in zip(names, sentence.words, strict=True)]
    for index, key in enumerate(keys):
        if names[index]:  # the small words of "Bank of the West"
            stop = index + 1
            while stop < min(index + 3, len(keys)) and keys[stop] in _INSIDE_NAMES:
                stop += 1
            if stop < len(keys) and names[stop]:
                facts[index:stop] = [True] * (stop - index)
        if is_number(key):  # "30 working days", "5 mg per dose", "June 5, 2020"
            stop = index + 1
            while stop < min(index + 6, len(keys)) and (keys[stop] in _BEFORE_UNIT or _UNIT.fullmatch(keys[stop])):
                stop += 1
            if keys[stop - 1] == "per":
                stop -= 1
            elif stop + 1 < len(keys) and keys[stop] in ",–—-:" and is_number(keys[stop + 1]):
                stop += 1
            facts[index:stop] = [True] * (stop - index)
    return facts
