"""British and American spelling, for words whose spelling does not depend on their sense."""

import re
from collections.abc import Iterable
from typing import Literal

Spelling = Literal["british", "american"]

_OUR = "arm behavi col endeav fav flav harb hon hum lab neighb od rig rum sav tum vap vig".split()
_RE = "calib cent centimet fib kilomet lit millilit millimet theat".split()
_ISE = """apolog author capital categor character civil colon critic custom emphas final general harmon hospital immun
    item legal local maxim memor minim mobil modern normal optim organ penal personal priorit public real recogn
    special stabil standard steril subsid summar symbol sympath util visual""".split()
_DOUBLED = "cancel channel counsel dial fuel jewel label level model signal total travel".split()
_PAIRS = """aeroplane:airplane ageing:aging aluminium:aluminum anaemi:anemi anaesthe:anesthe caesarean:cesarean
    catalogue:catalog defence:defense diarrhoea:diarrhea enrolment:enrollment faec:fec foet:fet fulfilment:fulfillment
    haem:hem instalment:installment leukaemia:leukemia manoeuvre:maneuver mould:mold oedema:edema oesophag:esophag
    offence:offense orthopaedic:orthopedic paediatric:pediatric pyjama:pajama sceptic:skeptic skilful:skillful
    sulphur:sulfur wilful:willful""".split()
_ENDINGS = ["", *"s ed ing a c us es ia ic tic tist al ly y orrhage oglobin oids".split()]


def _pairs() -> Iterable[tuple[str, str]]:
    for stem in _OUR:
        for end in ["", *"s ed ing er ers able ably ite ites ful less hood hoods al".split()]:
            yield f"{stem}our{end}", f"{stem}or{end}"
    for stem in _RE:
        yield from ((stem + british, stem + american) for british, american in [("re", "er"), ("res", "ers")])
    for stem in _ISE:
        for end in "e ed ing er ers ation ations".split() + ["es"] * (stem != "emphas"):
            yield f"{stem}is{end}", f"{stem}iz{end}"
    for stem in ("anal", "paral"):
        yield from ((f"{stem}ys{end}", f"{stem}yz{end}") for end in ("e", "ed", "ing"))
    for stem in _DOUBLED:
        yield from ((f"{stem}l{end}", stem + end) for end in ("ed", "ing", "er", "ers", "or", "ors"))
    for british, american in (pair.split(":") for pair in _PAIRS):
        yield from ((british + end, american + end) for end in _ENDINGS if len(american + end) > 4 or end == "")
    yield from [("enrol", "enroll"), ("fulfil", "fulfill"), ("grey", "gray"), ("jewellery", "jewelry")]


_AMERICAN = {british: american for british, american in _pairs() if american not in ("hem", "fetes", "hemic")}
_BRITISH = {american: british for british, american in _AMERICAN.items()}
# These show British spelling, but their American forms are British words too.
_ONLY_TO_AMERICAN = {"cheque": "check", "licence": "license", "programme": "program", "tyre": "tire", "metre": "meter"}
_AMERICAN |= {word + s: new + s for word, new in _ONLY_TO_AMERICAN.items() for s in ("", "s")}
_AMERICAN |= {"practise": "practice", "judgement": "judgment", "judgements": "judgments"}
_WORD = re.compile(r"\b[a-z]{4,}\b")


def britishness(text: str) -> int:
    """How many more words are spelt the British way than the American."""
    return sum((word[0] in _AMERICAN) - (word[0] in _BRITISH) for word in _WORD.finditer(text))


def respelt(text: str, spelling: Spelling | None) -> str:
    """Words with a capital may be names, and stay."""
    if spelling is None:
        return text
    forms = _BRITISH if spelling == "british" else _AMERICAN
    return _WORD.sub(lambda word: forms.get(word[0], word[0]), text)
