"""Why an edit is made, in a few words that a writer understands."""

import re
from functools import lru_cache

from plainer.text.changes import Change, Kind, Phrase
from plainer.text.words import Sentence, is_word, key_of

REASONS = {
    "word": "A more familiar word.",
    "phrase": "Says the same in fewer words.",
    "wording": "Says the same in everyday words.",
    "trim": "The sentence means the same without these words.",
    "split": "One idea to a sentence is easier to follow.",
    "drop": "A side detail. Keep it if your reader needs it.",
    "rewrite": "A more direct way to say it.",
    "passive": "Says first who does it.",
    "hidden verb": "A verb is more direct than a noun made from it.",
    "empty opening": "Starts with the point, not with “it is” or “there is”.",
    "interruption": "The interruption kept the subject from its verb.",
    "exception": "An exception is easier to follow in its own sentence.",
    "list": "Long items are easier to find in a list.",
    "explain": "Explains a term that the reader may not know.",
    "glossary": "Your glossary asks for this wording.",
}

_NOUN_OF_VERB = re.compile(r"\w{2,}(?:ion|ment|[ae]nce|al|ure|sis|ery|ice|aint|ipt|ison|ogy|ing|iry|ise|uest)s?")
_AFTER_EMPTY_SUBJECT = frozenset("is are was were has will would may might should must".split())


def reason_for(sentence: Sentence, change: Change) -> str:
    old, new = sentence.keys[change.first : change.stop], tuple(map(key_of, change.new))
    if key := change.reason or (change.kind == "rewrite" and structural_reason(old, new)):
        return REASONS[key]
    if change.kind != "swap":
        return reason_of_kind(change.kind)
    lengths = [sum(map(is_word, words)) for words in (old, new)]
    return REASONS["word" if lengths == [1, 1] else "phrase" if lengths[1] < lengths[0] else "wording"]


def reason_of_kind(kind: Kind) -> str:
    return REASONS["wording" if kind == "swap" else kind]


@lru_cache(maxsize=20_000)
def structural_reason(old: Phrase, new: Phrase) -> str:
    """ "empty opening" or "hidden verb" if the new words mend one, and otherwise nothing."""
    if len(old) > 2 and old[0] in ("it", "there") and old[1] in _AFTER_EMPTY_SUBJECT and new[:1] != old[:1]:
        return "empty opening"
    nouns = [word for word in old if _NOUN_OF_VERB.fullmatch(word) and word not in new] if len(old) > 1 else []
    stems = [word[:3] for word in new if len(word) > 2 and word not in old and not word.endswith("ly")]
    return "hidden verb" if any(noun[:3] in stems for noun in nouns) else ""
