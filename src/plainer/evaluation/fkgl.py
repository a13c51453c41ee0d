"""The Flesch-Kincaid grade as the simplification papers compute it.

Punctuation counts as words, and syllables come from rough rules, so this is for comparing with papers.
The grade that `plainer simplify` reports is in `plainer.text.readability`.
"""

import re
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from plainer.evaluation.metric import Floats, Metric
from plainer.evaluation.normalise import normalise

_EXCEPTIONS = {
    word: count
    for count, words in {
        1: "the chummed peeped sheered flapped mimes ms st foamed brutes h'm gaped lb",
        2: """tottered moustaches messieurs bepatched caressed trespassed pencilled motioned poleman slandered
            sombre sidespring effaces mr mrs dr sr jr truckle fringed clattered capered mangroves suavely
            reclined effaced quivered deafened unstained stammered shivered gravesend 60 greyish""",
        3: "shamefully disinterred sepulchre hemispheres veriest manoeuvred discoloured unexpressed",
        4: "satiated sailmaker etc sententiously",
        5: "particularized unostentatious",
        6: "propitiatory",
    }.items()
    for word in words.split()
}
_ONE_MORE = [
    re.compile(pattern)
    for pattern in r"""ia riet dien iu io ii [aeiouy]bl$ mbl$ ism$ dnt$ [aeiou]{3} ^mc (.)(?!\1)([aeiouy])\2l$
        [^l]llien ^coa[dglx]. (.)(?!\1)[gq]ua(.)(?!\2)[aeiou]""".split()
]
_ONE_FEWER = [re.compile(pattern) for pattern in "cial tia cius cious gui ion iou sia$ .ely$".split()]
_VOWELS = re.compile("[aeiouy]+")


@lru_cache(maxsize=1 << 16)
def paper_syllables(token: str) -> int:
    """May be 0, as for punctuation, numbers and "she"."""
    if token in _EXCEPTIONS:
        return _EXCEPTIONS[token]
    stem = token.rstrip("e")
    more, fewer = (sum(bool(rule.search(stem)) for rule in rules) for rules in (_ONE_MORE, _ONE_FEWER))
    return len(_VOWELS.findall(stem)) + more - fewer


def sentence_count(tokens: Sequence[str]) -> int:
    """Every detached full stop, question mark or exclamation mark with something after it ends a sentence."""
    last = max((index for index, token in enumerate(tokens) if token.strip("\"')]}")), default=0)
    return bool(tokens) + sum(token in (".", "?", "!") for token in tokens[:last])


def _counts(source: str, output: str, references: Sequence[str]) -> list[int]:
    tokens = normalise(output)
    return [sentence_count(tokens), len(tokens), sum(map(paper_syllables, tokens))]


def _scores(totals: Floats) -> Floats:
    sentences, words, syllables = totals.T
    grade = 0.39 * words / np.maximum(sentences, 1) + 11.8 * syllables / np.maximum(words, 1) - 15.59
    return np.asarray(np.maximum(grade, 0))[:, None]


FKGL = Metric(("fkgl",), "fkgl|easse|case:lc|tok:13a", _counts, _scores)
