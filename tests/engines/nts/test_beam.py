from itertools import product

import numpy as np
import pytest

from plainer.engines.nts.beam import Step, beam_search

END, WORDS, LONGEST = 0, 4, 4


def toy_model(seed):
    """A recurrent model with random weights, so that each word's probability depends on the whole path."""
    rng = np.random.default_rng(seed)
    embedding, recurrence, output = (rng.normal(size=shape) for shape in ((WORDS + 1, 6), (6, 6), (6, WORDS)))

    def step(words, state):
        hidden = np.tanh(embedding[words] + state[0] @ recurrence)
        logits = hidden @ output
        return Step(logits - np.logaddexp.reduce(logits, 1, keepdims=True), hidden.argmax(1), [hidden])

    return step


def exhaustive(step):
    def score(words):
        state, total = [np.zeros((1, 6))], 0.0
        for before, word in zip((WORDS, *words), (*words, END), strict=True):
            scores, _, state = step(np.array([before]), state)
            total += scores[0, word]
        return total

    paths = (words for length in range(1, LONGEST + 1) for words in product(range(1, WORDS), repeat=length))
    return sorted(((score(words), words) for words in paths), reverse=True)


def search(step, beam, **options):
    return beam_search(step, [np.zeros((1, 6))], start=WORDS, end=END, beam=beam, best=4, max_length=LONGEST, **options)


@pytest.mark.parametrize("seed", range(10))
def test_a_wide_beam_equals_exhaustive_search(seed):
    scores, words = zip(*exhaustive(toy_model(seed))[:4], strict=True)
    found = search(toy_model(seed), beam=(WORDS - 1) ** LONGEST)
    assert tuple(path.words for path in found) == words
    assert [path.score for path in found] == pytest.approx(scores, abs=1e-4)


@pytest.mark.parametrize("seed", range(10))
def test_a_narrow_beam_gives_true_scores_in_order(seed):
    truth = {words: score for score, words in exhaustive(toy_model(seed))}
    found = search(toy_model(seed), beam=4)
    assert [path.score for path in found] == pytest.approx(sorted(truth[path.words] for path in found)[::-1], abs=1e-4)
    assert len({path.words for path in found}) == 4


def test_paths_that_read_the_same_count_once():
    found = search(toy_model(0), beam=100, identity=lambda path: len(path.words))
    assert sorted(len(path.words) for path in found) == [1, 2, 3, 4]
