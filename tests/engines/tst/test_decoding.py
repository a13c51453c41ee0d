from collections import Counter

import numpy as np
import pytest

from plainer import ModelError
from plainer.engines.tst.decoding import Reading, Tweaks, decode
from plainer.engines.tst.tags import KEEP, Tag
from plainer.engines.tst.vocabulary import Vocabulary

BELIEFS = {
    "utilise": {"$REPLACE_make": 0.9},
    "make": {"$APPEND_use": 0.8},
    "very": {"$DELETE": 0.7},
    "obtain": {"$REPLACE_get": 0.1},
    "big": {"$REPLACE_large": 0.9},
    "large": {"$REPLACE_big": 0.9},
}
VOCABULARY = Vocabulary.build(Counter(Tag.parse(name) for tags in BELIEFS.values() for name in tags))


def decoded(text, detection=1.0, **tweaks):
    def read(tokens):
        tags = np.zeros((len(tokens) + 1, len(VOCABULARY)), np.float32)
        for position, token in enumerate(tokens, 1):
            for name, probability in BELIEFS.get(token, {}).items() if "use" not in tokens else ():
                tags[position, VOCABULARY.index(Tag.parse(name))] = probability
        tags[:, VOCABULARY.index(KEEP)] = 1 - tags.sum(1)
        return Reading.of(tags, np.array([0, detection]), VOCABULARY)

    return decode(tuple(text.split()), read, Tweaks(**tweaks))


@pytest.mark.parametrize(
    ("source", "tweaks", "output"),
    [
        ("we utilise it", {"iterations": 1}, "we make it"),
        ("we utilise it", {"iterations": 2}, "we make use it"),
        ("we obtain it", {}, "we obtain it"),
        ("we obtain it", {"keep_bias": -0.85}, "we get it"),
        ("we obtain it", {"keep_bias": -0.85, "min_edit_probability": 0.2}, "we obtain it"),
        ("a very fine day", {}, "a fine day"),
        ("a very fine day", {"delete_bias": -0.5}, "a very fine day"),
        ("a very fine day", {"delete_bias": -0.2, "min_edit_probability": 0.6}, "a very fine day"),
        ("we utilise it", {"detection": 0.3, "min_edit_probability": 0.4}, "we utilise it"),
        ("utilise it", {}, "utilise it"),
        ("a big dog", {"iterations": 5}, "a big dog"),
    ],
)
def test_the_tweaks_decide_the_edits(source, tweaks, output):
    assert " ".join(decoded(source, **tweaks).tokens) == output


def test_edits_of_every_pass_stay_with_their_source_token():
    slots, confidences = decoded("we utilise very little")
    assert slots == [("we",), ("make", "use"), (), ("little",)]
    assert confidences == pytest.approx([1, 0.8, 0.7, 1])


@pytest.mark.parametrize("options", [{"iterations": 6}, {"iterations": 1.5}, {"floor": 0.1}])
def test_a_level_with_bad_options_is_refused(options):
    with pytest.raises(ModelError, match=next(iter(options))):
        Tweaks.of(options)
