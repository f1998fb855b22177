import numpy as np
import pytest

from tests import synthetic
from tests.synthetic import case, write
from verifier.reference import Reference
from verifier.reference.thinning import sampled_logs
from verifier.strategies.batch import Batch
from verifier.strategies.dispersion import Dispersion, terms


def test_one_observation_by_hand():
    # With equal totals, 8 against 2: chi-square is 3.6. The information is 9/4, damped by 1.675.
    weight = 2.25 / 1.675
    expected = -weight * (2.6 / 1.675) / (weight**2 + 5)
    assert terms(np.array([[8.0, 100]]), np.array([[2.0, 100]])) == pytest.approx(expected)


def test_one_word_cannot_differ_without_limit():
    # 101 against 0 has an information of 25, damped by 8.5. Uncapped, the 3 would be 11.8.
    weight = 25 / 8.5
    expected = -weight * 3 / (weight**2 + 5)
    assert terms(np.array([[101.0, 900]]), np.array([[0.0, 900]])) == pytest.approx(expected)


def test_what_occurs_once_or_never_counts_for_nothing():
    assert terms(np.array([[1.0, 0, 0, 70]]), np.array([[0.0, 1, 0, 900]])).tolist() == [[0, 0, 0]]


@pytest.mark.parametrize("lengths", [(1000, 1000), (1000, 20_000), (20_000, 20_000)])
@pytest.mark.parametrize("variance", [0, 0.1])
def test_it_estimates_the_variance_of_the_log_rates_at_any_lengths(lengths, variance):
    random = np.random.default_rng(0)
    rates = random.uniform(0.003, 0.03, 4000)
    sides = [
        np.append(
            random.poisson(n * rates * np.exp(random.normal(0, (variance / 2) ** 0.5, 4000))), n
        )
        for n in lengths
    ]
    found = -terms(*(side[None].astype(float) for side in sides)).sum()
    assert found == pytest.approx(variance, abs=0.02)


@pytest.mark.parametrize("source", ["sides", "stored"])
def test_the_known_texts_are_pooled(source):
    known, unknown = [write(1, 0), write(1, 1)], write(2, 0)
    cases = [case(known, unknown), case(" ".join(known), unknown), case(known, write(1, 2))]
    batch = Batch(cases, Reference.of([]), resources=synthetic.resources())
    apart, joined, same = Dispersion("word:1", source=source).features(batch)[:, 0]
    assert apart == pytest.approx(joined) and same > apart


def test_sampled_logs_are_those_of_real_samples():
    counts, share = np.array([1, 2, 5, 20, 300]), 0.2
    samples = np.log1p(np.random.default_rng(0).binomial(counts, share, (100_000, 5)))
    means, variances = sampled_logs(counts, share)
    assert means == pytest.approx(samples.mean(axis=0), abs=0.015)
    assert variances == pytest.approx(samples.var(axis=0), abs=0.03)
