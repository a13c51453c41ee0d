"""Scores against those of EASSE and of the papers."""

import csv

import pytest
from support import data_path

from plainer.evaluation.bleu import BLEU, NTS_BLEU
from plainer.evaluation.features import FEATURES
from plainer.evaluation.fkgl import FKGL
from plainer.evaluation.nts_sari import NTS_SARI
from plainer.evaluation.sari import LEGACY_SARI, SARI
from plainer.evaluation.scoring import evaluate, reference_baseline
from plainer.evaluation.test_sets import load_test_set


def scores(set_name, output, metrics):
    data_path("test-sets")
    test_set = load_test_set(set_name)
    outputs = test_set.sources if output == "identity" else test_set.read_outputs(data_path("system-outputs", output))
    scored = evaluate(test_set, outputs, metrics, resamples=1)
    return {key: float(samples[0]) for key, samples in scored.samples.items()}


def test_every_score_that_easse_gives():
    with data_path("system-outputs", "expected_scores.tsv").open() as stream:
        rows = list(csv.DictReader(stream, delimiter="\t"))
    assert rows
    for row in rows:
        name, output = row.pop("testset"), row.pop("output")
        expected = {key.lower(): float(value) for key, value in row.items() if value}
        actual = scores(name, output, [SARI, BLEU, FKGL, FEATURES, *[LEGACY_SARI] * ("sari_legacy" in expected)])
        if "sari_nts" in expected:
            actual |= scores("nts-test", output, [NTS_SARI, NTS_BLEU])
        assert actual == pytest.approx(expected, abs=0.001), (name, output)


@pytest.mark.parametrize(
    ("set_name", "output", "metric", "published"),
    [
        ("turk-test", "access.txt", SARI, 41.38),
        ("asset-test", "access.txt", SARI, 40.13),
        ("asset-test", "access.txt", FKGL, 7.29),
        ("turk-test-legacy", "sbmt.tok.low", LEGACY_SARI, 39.96),
        ("turk-test-legacy", "dress-ls.tok.low", LEGACY_SARI, 37.27),
        ("turk-test-legacy", "editnts.tok.low", LEGACY_SARI, 38.23),
        ("nts-test", "sbmt.tok.low", NTS_SARI, 38.59),
        ("nts-test", "sbmt.tok.low", NTS_BLEU, 73.62),
        ("nts-test", "dress-ls.tok.low", NTS_SARI, 32.74),
        ("nts-test", "dress-ls.tok.low", NTS_BLEU, 81.42),
    ],
)
def test_the_papers_tables(set_name, output, metric, published):
    assert scores(set_name, output, [metric])[metric.keys[0]] == pytest.approx(published, abs=0.01)


@pytest.mark.parametrize(("set_name", "published"), [("turk-test", 40.02), ("asset-test", 44.89)])
def test_the_reference_baseline(set_name, published):
    data_path("test-sets")
    assert reference_baseline(load_test_set(set_name), [SARI])["sari"].value == pytest.approx(published, abs=0.01)
