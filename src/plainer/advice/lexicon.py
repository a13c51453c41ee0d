"""What an English dictionary says of a word. It is slow to load, so that waits for the first question."""

from functools import lru_cache


@lru_cache(maxsize=20_000)
def is_english_word(key: str) -> bool:
    from lemminflect import getAllLemmas

    return bool(getAllLemmas(key))


@lru_cache(maxsize=20_000)
def is_past_participle(key: str) -> bool:
    from lemminflect import getAllLemmas, getInflection

    return any(key in getInflection(base, "VBN") for base in getAllLemmas(key).get("VERB", ()))
