"""The tokenisation that the published metrics share, and a rough way back from tokenised output."""

import re
from functools import lru_cache

from sacrebleu.tokenizers.tokenizer_13a import Tokenizer13a

_TOKENIZER = Tokenizer13a()  # type: ignore[no-untyped-call]
_TREEBANK = {"-lrb-": "(", "-rrb-": ")", "-lsb-": "[", "-rsb-": "]", "``": '"', "''": '"'}
_TREEBANK_TOKEN = re.compile("|".join(_TREEBANK), re.IGNORECASE)
_LOOSE_SPACE = re.compile(r" (?=[.,;:!?)\]%](?:\s|\Z)|(?:n't|'s|'re|'ve|'ll|'d|'m)\b)|(?<=[(\[]) ")
_SENTENCE_START = re.compile(r"(?:\A|(?<= [.!?] ))\w")


def normalise(line: str) -> tuple[str, ...]:
    return tokenise(line.lower())


@lru_cache(maxsize=1 << 16)
def tokenise(line: str) -> tuple[str, ...]:
    """As WMT's "13a" does."""
    # No rule of 13a reaches across a space, and most words have nothing for it to do.
    words = line.replace("<skipped>", "").replace("-\n", "").split()
    return tuple(" ".join([word if word.isalpha() else _TOKENIZER(word) for word in words]).split())


def detokenise(line: str) -> str:
    """For reading other systems' output. In lower-case text, each sentence gets a capital."""
    line = _TREEBANK_TOKEN.sub(lambda match: _TREEBANK[match[0].lower()], line)
    if line.islower():
        line = _SENTENCE_START.sub(lambda match: match[0].upper(), line)
    return _LOOSE_SPACE.sub("", line)
