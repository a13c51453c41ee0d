"""Acronyms, and which of them a text spells out."""

import re
from collections.abc import Iterator, Sequence

from plainer.advice.lexicon import is_english_word
from plainer.text.language import FUNCTION_WORDS
from plainer.text.words import Sentence, Span, is_word

_LONGEST = 7
_ACRONYM = re.compile(rf"(?<![\w&])([A-Z]&[A-Z]|[A-Z]{{2,{_LONGEST}}})s?(?![\w&])")
_ROMAN = re.compile(r"(?=[IVXL]+\Z|.{4})M{0,3}(?:C[MD]|D?C{0,3})(?:X[CL]|L?X{0,3})(?:I[XV]|V?I{0,3})")
_CRY = re.compile(r"(.)\1\1")
_CODE_OR_SHOUT = re.compile(rf"[\d_@\\.]|[A-Z]{{{_LONGEST + 1}}}")
_UNITS = frozenset(
    """AD AM AUD BC BCE BST BTU CAD CE CET CHF CST DPI EDT EST EUR GB GBP GMT GW HP INR IU JPY KB KG KM KW LB MB MG ML
    MPG MPH MW OZ PDT PM PSI PST RPM TB USD UTC""".split()
)
_FAMILIAR = frozenset(
    """AI AIDS ASAP ATM BBC CCTV CD CEO CIA COVID CV DC DIY DNA DVD EU FAQ FBI FYI GP GPS HIV HR ID IQ MP MRI NASA NATO
    NB NHS OK PC PDF PIN PO PS Q&A R&D RSVP SIM SMS TV UK UN URL USA USB UV VAT VIP WIFI
    CO CORP INC LLC LLP LTD PLC""".split()
)
_BEFORE_CODE = frozenset("code form model no number ref reference schedule".split())
_BEFORE_MEANING = re.compile(r"""["”’']?(?:\s*[(:–—]|\s-\s|,?\s(?:or|means?|stands?\sfor|is\sshort\sfor)\s)""")
_AFTER_MEANING = re.compile(r"""(?:\(|\b(?:or|called|as)\s)(?:(?:the|an?)\s)?["“‘']?\Z""")
_LETTERS = re.compile(r"[^\W\d_]+(?:['’]s)?")
_WORDS_OR_STOP = re.compile(rf"{_LETTERS.pattern}|[.;:!?()]")
_NEAR = 120


def acronyms_in(sentence: Sentence) -> Iterator[tuple[str, Span]]:
    """Words in capitals that a reader would need spelled out."""
    words = sentence.words
    for index, word in enumerate(words):
        if word.islower() or _CODE_OR_SHOUT.search(word):
            continue
        start = sentence.spans[index][0]
        for match in _ACRONYM.finditer(word):
            if not (_needs_no_spelling(match[1]) or _is_code(sentence, index) or _is_among_capitals(words, index)):
                yield match[1], (start + match.start(), start + match.end(1))


def _needs_no_spelling(name: str) -> bool:
    if name in _FAMILIAR or name in _UNITS or _ROMAN.fullmatch(name) or _CRY.search(name):
        return True
    return _is_shouted(name)


def _is_shouted(word: str) -> bool:
    return word.isupper() and (word.lower() in FUNCTION_WORDS or (len(word) > 2 and is_english_word(word.lower())))


def _is_code(sentence: Sentence, index: int) -> bool:
    """As in "ISO 9001", "Ref: ABC" and "Austin, TX"."""
    before, after = sentence.words[max(index - 2, 0) : index], "".join(sentence.words[index + 1 : index + 2])
    is_state = len(sentence.words[index]) == 2 and before[1:] == (",",) and before[0].istitle()
    labels = [word.lower() for word in before if is_word(word)]
    return is_state or any(map(str.isdigit, after)) or not _BEFORE_CODE.isdisjoint(labels[-1:])


def _is_among_capitals(words: Sequence[str], index: int) -> bool:
    """In a heading or a warning in capitals, a name or a rare word looks like an acronym."""
    near = [word for word in words[max(index - 3, 0) : index + 4] if len(word) > 1]
    others = (word for word in words[max(index - 1, 0) : index + 2] if len(word) > 1 and word != words[index])
    return not any(word != word.upper() for word in near) or any(map(_is_shouted, others))


class SpelledOut:
    """The acronyms for which some texts give the words, whether before or after their first use."""

    def __init__(self) -> None:
        self._known: set[str] = set()

    def read(self, text: str) -> str:
        """Gives the text back, so that one pass over a file can serve another reader too."""
        # A name counts wherever it is. Other words have the right initials by chance, so they must be near.
        self._known.update(_initials(text, names_only=True))
        for match in _ACRONYM.finditer(text):
            letters, near = _letters(match[1]), text[max(match.start() - _NEAR, 0) : match.end() + _NEAR]
            if letters not in self._known and (_is_glossed(match) or (len(letters) > 2 and letters in _initials(near))):
                self._known.add(letters)
        return text

    def __contains__(self, acronym: str) -> bool:
        return _letters(acronym) in self._known


def _letters(acronym: str) -> str:
    return acronym.replace("&", "")


def _initials(text: str, *, names_only: bool = False) -> Iterator[str]:
    """Of each run of words, with and without its small ones."""
    words = _WORDS_OR_STOP.findall(text)
    for first in range(len(words)):
        main = every = ""
        for word in words[first : first + 2 * _LONGEST]:
            is_small = word.lower() in FUNCTION_WORDS
            if (is_small and not main) or (len(word) < 2 and not is_small) or _ACRONYM.fullmatch(word):
                break
            every += word[0].upper()
            if not is_small:
                if len(main) == _LONGEST or (names_only and word.islower()):
                    break
                main += word[0].upper()
                yield from (main, every)


def _is_glossed(match: re.Match[str]) -> bool:
    """Its letters are in order in the words that a bracket or the like ties to it: "electrocardiogram (ECG)"."""
    text, letters = match.string, _letters(match[1]).lower()
    before, after = text[max(match.start() - _NEAR, 0) : match.start()], text[match.end() : match.end() + _NEAR]
    most = 2 * len(letters) + 2
    meanings = []
    if tie := _AFTER_MEANING.search(before):
        meanings.append(_LETTERS.findall(before[: tie.start()].lower())[-most:])
    if tie := _BEFORE_MEANING.match(after):
        meanings.append(_LETTERS.findall(after[tie.end() :].lower())[:most])
    return any(_holds(words[i:], letters) for words in meanings for i in range(len(words)) if words[i][0] == letters[0])


def _holds(words: Sequence[str], letters: str) -> bool:
    rest = iter("".join(words))
    return all(letter in rest for letter in letters)
