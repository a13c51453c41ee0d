"""The choice between "a" and "an", which goes by sound."""

import re

_VOWEL_SOUND = re.compile(r"hour|honest|honou?r|heir|x-|8|1[18](?:\d{3})*(?!\d)|[aeiouéèà]")
_CONSONANT_SOUND = re.compile(
    r"eu|ewe|once|one(?!r)|u-|uk|unanim|uni(?![mn]|de|ss)|u[bflrstv][aeiou]"  # "you" and "w" sounds
)
_SPELLED_OUT = re.compile(r"[A-Z]{1,3}\b|[^AEIOUa-z\d\W]+\b")


def article_for(word: str) -> str:
    if _SPELLED_OUT.match(word):
        return "an" if word[0] in "AEFHILMNORSX" else "a"
    sound = word.lower().replace(",", "")
    return "an" if _VOWEL_SOUND.match(sound) and not _CONSONANT_SOUND.match(sound) else "a"
