"""From sentence pairs to the labelled edits that a phrase model learns from."""

from collections.abc import Iterable, Iterator
from itertools import compress

from plainer.corpora.labelled import Label, LabelledSentence
from plainer.corpora.pairs import Pair
from plainer.engines.rewrites import Rewriting
from plainer.text.changes import shared_ends
from plainer.text.facts import name_words
from plainer.text.sentences import sentence_spans
from plainer.text.tokens import Tokens, split_tokens
from plainer.text.words import Sentence, is_word, key_of, split_words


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
            if _differ(old, new):
                front, back = shared_ends(old, new)
                new = new[front : len(new) - back]
                adds_name = not names.isdisjoint(new)
                labels.append(Label(change.first + front, change.stop - back, new, change.kind, adds_name=adds_name))
        yield LabelledSentence(str(number), sentence, labels)


def _cased_like(source: Tokens, target: Tokens) -> Tokens:
    """A capital that moves, or "a" for "an", follows from an edit and is no part of it."""
    spellings = {key_of(token): token for token in source}
    return tuple(token if token in source else spellings.get(key_of(token), token) for token in target)


def _differ(old: Tokens, new: Tokens) -> bool:
    """Not counting punctuation, which saving a file can lose, unless it ends a sentence."""
    before, after = (["".join(filter(str.isalnum, key)) for key in keys if is_word(key)] for keys in (old, new))
    return before != after or new.count(".") > old.count(".")
