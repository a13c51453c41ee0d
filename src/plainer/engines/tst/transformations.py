"""The transformations that rewrite one token whatever it is (section 3.1), with forms from a dictionary."""

from collections.abc import Callable
from functools import lru_cache, partial
from itertools import permutations

from plainer.text.tokens import Tokens

VERB_FORMS = ("VB", "VBZ", "VBD", "VBN", "VBG")


def transform(name: str, token: str) -> Tokens:
    """A token that the transformation does not fit stays as it is."""
    return tuple(TRANSFORMATIONS[name](token).split()) or (token,)


@lru_cache(maxsize=200_000)
def reachable(token: str) -> dict[Tokens, str]:
    """All that one transformation can make of the token, each with the first transformation that does."""
    results = {transform(name, token): name for name in reversed(TRANSFORMATIONS)}
    results.pop((token,), None)
    return results


@lru_cache(maxsize=50_000)
def paradigms(word: str, part_of_speech: str) -> list[dict[str, tuple[str, ...]]]:
    """The forms, by Penn tag, of each verb or noun that the word can be."""
    from lemminflect import getAllInflections, getAllLemmas  # slow to import

    tables = [getAllInflections(lemma, part_of_speech) for lemma in getAllLemmas(word).get(part_of_speech, ())]
    # The dictionary leaves out a past participle that equals the past tense.
    return [{"VBN": table["VBD"], **table} if "VBD" in table else table for table in tables]


def _inflect(part_of_speech: str, old: str, new: str, token: str) -> str:
    word = token.lower()
    for table in paradigms(word, part_of_speech) if word.isalpha() else ():
        if word in table.get(old, ()) and (forms := [form for form in table.get(new, ()) if form != word]):
            form = table[new][0] if part_of_speech == "VERB" else forms[0]
            return form if token == word else form.upper() if token[1:].isupper() else form.capitalize()
    return token


def _split_hyphens(token: str) -> str:
    return token.replace("-", " ") if all(token.split("-")) else token


TRANSFORMATIONS: dict[str, Callable[[str], str]] = {
    "TRANSFORM_SPLIT_HYPHEN": _split_hyphens,
    "TRANSFORM_CASE_LOWER": str.lower,
    "TRANSFORM_CASE_CAPITAL": str.capitalize,
    "TRANSFORM_CASE_UPPER": str.upper,
    "TRANSFORM_CASE_CAPITAL_1": lambda token: token[0] + token[1:].capitalize(),
    **{f"TRANSFORM_VERB_{old}_{new}": partial(_inflect, "VERB", old, new) for old, new in permutations(VERB_FORMS, 2)},
    "TRANSFORM_AGREEMENT_PLURAL": partial(_inflect, "NOUN", "NN", "NNS"),
    "TRANSFORM_AGREEMENT_SINGULAR": partial(_inflect, "NOUN", "NNS", "NN"),
}
MERGES = {"MERGE_SPACE": "", "MERGE_HYPHEN": "-"}
"""These join a token to the next one."""
