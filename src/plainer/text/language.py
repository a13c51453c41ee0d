"""Telling English prose from other languages and from code."""

import re

from plainer.text.words import Sentence

FUNCTION_WORDS = frozenset(
    """a about after all also any are as at be because been before being between both but by can could did do
    does during each for from had has have he her here his how i if in into is it its may me more most must my
    no nor not of on only or other our out over per shall she should so some such than that the their them then
    there these they this those through to under until up upon us was we were what when where whether which while
    who whom whose will with within without would you your and""".split()
)
# Function words of English that other languages share say nothing either way.
_ENGLISH = FUNCTION_WORDS - set(
    "a all also are as do for had has he her i in is me no of on or over per so to was we will".split()
)
_FOREIGN = frozenset(
    """au aux avec ce ces cette dans de des du elle est et il ils je la le les leur ne nous ou pas pour que qui
    se ses sont sur un une votre vos vous à été être par
    al como con del el ella es está las lo los más para pero por su sus una usted y
    che della delle di e gli nel non sono è
    ao com da das dos em na não os seu sua um uma você
    auch auf bei bitte dem den der die ein eine einen für ich ihr ihre ist mit nicht sich sie sind und von werden
    wir wird zu
    aan bij dat een en het ik niet op te uw van voor wordt zijn
    att av det er ett inte jag och og på som til är
    jest nie się że w z și în ve bir bu için ja ei että yang dan untuk ang ng mga yn ac""".split()
)
_CODE = re.compile(r"==|!=|:=|=>|->|&&|\|\||[{};]\s*\Z|\w\(\)|\w\([\w\"'][^()\s]{2}|\w_\w|\s=\s|\w=[\w\"']|</\w")
_STATEMENT = re.compile(r"(?:\$|>>>|#include|def|import|SELECT)\s|from [\w.]+ import\s")
_LATIN_END = "\u024f"


def is_english_prose(sentence: Sentence) -> bool:
    """A sentence counts as English unless there is more evidence that it is something else."""
    words = [key for key in sentence.keys if key[0].isalpha()]
    english = sum(word in _ENGLISH for word in words)
    # A word with a capital in mid-sentence is part of a name, as in "El Prado".
    lower = [key for i, key in enumerate(sentence.keys) if not i or sentence.words[i].islower()]
    foreign = sum(key in _FOREIGN or key[:2] in ("l'", "d'") for key in lower)
    accented = len({key for key in lower if key.isalpha() and not key.isascii()})
    foreign += accented // 2  # English borrows a few
    other_script = sum(len(word) for word in words if word[0] > _LATIN_END)
    code = len(_CODE.findall(sentence.text.rstrip(";"))) + 3 * bool(_STATEMENT.match(sentence.text))
    common = sum(word in FUNCTION_WORDS for word in words)
    is_foreign = foreign > english and foreign >= 0.12 * len(words)
    return not (is_foreign or 2 * other_script > sum(map(len, words)) or code > common)
