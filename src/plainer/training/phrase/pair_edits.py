"""From sentence pairs to the labelled edits that a phrase model learns from."""

from collections.abc import Iterable, Iterator
from itertools import compress

from plainer.corpora.labelled import Label, LabelledSentence
from plainer.corpora.pairs import Pair
from plainer.engines.rewrites import Rewriting
from plainer.engines.tst.transformations import reachable
from plainer.text.changes import shared_ends
from plainer.text.facts import name_words
from plainer.text.language import FUNCTION_WORDS
from plainer.text.sentences import sentence_spans
from plainer.text.tokens import Tokens, split_tokens
from plainer.text.words import Sentence, key_of, split_words


def labelled_from(pairs: Iterable[Pair]) -> Iterator[LabelledSentence]:
    for number, (source, target) in enumerate(pairs):
        sentence = Sentence.of(source)
        parts = [Sentence.of(target[start:end]) for start, end in sentence_spans(target)]
        names = {key for part in parts for key in compress(part.keys, name_words(part))}
        rewriting = Rewriting(sentence)
        labels = []
        for change in rewriting.changes(rewriting.slots(_cased_like(rewriting.tokens, split_tokens(target)))):
            old = sentence.keys[change.first : change.stop]
            new = tuple(key_of(word) for token in change.new for word in split_words(token))
            if _stands_alone(old, new):
                front, back = shared_ends(old, new)
                new = new[front : len(new) - back]
                adds_name = not names.isdisjoint(new)
                labels.append(Label(change.first + front, change.stop - back, new, change.kind, adds_name=adds_name))
        yield LabelledSentence(str(number), sentence, labels)


def _cased_like(source: Tokens, target: Tokens) -> Tokens:
    """A capital that moves, or "a" for "an", follows from an edit and is no part of it."""
    spellings = {key_of(token): token for token in source}
    return tuple(token if token in source else spellings.get(key_of(token), token) for token in target)


def _stands_alone(old: Tokens, new: Tokens) -> bool:
    """Whether it splits the sentence or changes a content word.

    A lost "has" or a new tense is part of some larger rewrite, and would be wrong without the rest of it.
    """
    if new.count(".") > old.count("."):
        return True
    before, after = (_content(keys) for keys in (old, new))
    return len(before) != len(after) or any(
        a != b and (b,) not in reachable(a) for a, b in zip(before, after, strict=True)
    )


def _content(keys: Tokens) -> list[str]:
    """Without punctuation, which saving a file can lose."""
    words = ("".join(filter(str.isalnum, key)) for key in keys)
    return [word for word in words if word and word not in FUNCTION_WORDS]
