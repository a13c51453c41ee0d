"""Putting a learner's mistakes into clean sentences, for grammar pre-training."""

import random
from collections.abc import Iterable, Iterator

from plainer.corpora.pairs import Pair
from plainer.engines.tst.transformations import reachable
from plainer.text.tokens import Tokens, split_tokens

_CONFUSED = [
    group.split()
    for group in (
        "a an the",
        "in on at to for of with by from about",
        "is are was were",
        "has have had",
        "this that these those",
        "who which that",
        "it they he she",
        "and but so",
        ", . ;",
    )
]
_SMALL_WORDS = frozenset(word for group in _CONFUSED for word in group)
_STRAY_WORDS = ("the", "a", "of", "to", "in", "that", ",")


def with_mistakes(sentences: Iterable[str], rate: float, seed: int) -> Iterator[Pair]:
    """Each sentence, damaged at about `rate` of its tokens, and then clean. No sentence affects another."""
    for sentence in sentences:
        rng = random.Random(f"{seed}/{sentence}")
        clean = split_tokens(sentence)
        damaged: list[str] = []
        for token in clean:
            if rng.random() >= rate:
                damaged.append(token)
            elif damaged and rng.random() < 0.05 and (damaged[-1] + token).isalpha():
                damaged.insert(-1, token)
            else:
                damaged += _mistake(token, rng)
        if damaged:
            yield Pair(" ".join(damaged), " ".join(clean))


def _mistake(token: str, rng: random.Random) -> Tokens:
    """A kind of mistake that fits the token, and then one of that kind."""
    word = token.lower()
    forms = reachable(token)
    kinds: list[tuple[list[Tokens], float]] = [
        ([(other,) for group in _CONFUSED if word in group for other in group if other != word], 3),
        ([()] if word in _SMALL_WORDS else [], 4),
        ([form for form, name in forms.items() if "VERB" in name], 4),
        ([form for form, name in forms.items() if "AGREEMENT" in name], 3),
        ([form for form, name in forms.items() if "HYPHEN" in name], 4),
        ([(word,)] if word != token else [], 2),
        ([(token.capitalize(),)] if token.islower() else [], 0.3),
        ([(stray, token) for stray in _STRAY_WORDS], 1),
        ([(token, token)], 0.3),
    ]
    options, weights = zip(*(kind for kind in kinds if kind[0]), strict=True)
    mistakes: list[Tokens] = rng.choices(options, weights)[0]
    return rng.choice(mistakes)
