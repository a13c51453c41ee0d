"""Word pieces for an encoder."""

from functools import lru_cache

from tokenizers import Tokenizer

MAX_PIECES_PER_WORD = 8
_MAX_CHARACTERS = 64


class Pieces:
    """Encodes one word at a time, so that a word's pieces never depend on its neighbours."""

    def __init__(self, tokenizer: Tokenizer) -> None:
        tokenizer.no_padding()
        tokenizer.no_truncation()
        self.tokenizer = tokenizer
        self.frame: list[int] = tokenizer.encode("").ids
        """The special pieces that the encoder expects. Most have one to start a text and one to end it."""
        self.of = lru_cache(maxsize=50_000)(self._encode)

    @property
    def start(self) -> int:
        return self.frame[0]

    @property
    def end(self) -> int:
        return self.frame[-1]

    @staticmethod
    @lru_cache(maxsize=1)  # a model's networks often have the same tokenizer
    def parse(saved: bytes) -> "Pieces":
        return Pieces(Tokenizer.from_str(saved.decode()))

    def _encode(self, word: str) -> tuple[int, ...]:
        """At least one piece. The tail of a very long token, such as a URL, tells the model nothing."""
        text = word[:_MAX_CHARACTERS].encode(errors="replace").decode()
        ids = self.tokenizer.encode(" " + text, add_special_tokens=False).ids
        return tuple(ids[:MAX_PIECES_PER_WORD]) or self._encode("?")
