"""The strategies that read a background model, against the same sums taken one pair at a time."""

from collections import Counter
from itertools import combinations

import numpy as np
import pytest

from tests import synthetic
from tests.synthetic import write
from verifier.reference import Reference
from verifier.reference.background import STYLE, WORDING, FeatureBlock
from verifier.reference.embedding import embed
from verifier.strategies.batch import Batch, Case
from verifier.strategies.kernel import STORED
from verifier.strategies.metric import Metric
from verifier.strategies.rarity import Rarity
from verifier.text.bag import Bag
from verifier.text.document import Document
from verifier.text.profile import Profile

KNOWN = [write(1, 0, 100), write(1, 1, 400), write(1, 2, 225)]
UNKNOWN = write(1, 3)
COHORT = [write(author, 0) for author in range(10, 18)]


def feature(strategy, known=KNOWN, unknown=UNKNOWN, cohort=()):
    reference = Reference.of(map(Document, cohort))
    case = Case.of(map(Document, known), Document(unknown))
    return strategy.features(Batch([case], reference, resources=synthetic.resources()))[0, 0]


def residual(text):
    background = synthetic.resources()["background"]
    return embed([Profile(Document(text))], background)[0].spaces[STYLE].residual.astype(float)


def side():
    """Each text counts by the root of its length."""
    return sum(root * residual(text) for root, text in zip((10, 20, 15), KNOWN, strict=True)) / 45


def test_a_deviation_is_the_log_of_a_count_over_its_expectation():
    rates, weights = np.array([0.5, 0.1], np.float32), np.array([1, 2], np.float32)
    block = FeatureBlock("word:1", np.array([7, 9], np.uint32), rates, weights, 1.0)
    bag = Bag.of(np.array([7] * 3 + [8] * 7, np.uint32))
    assert block.deviations(bag) == pytest.approx([np.log(4 / 6), 2 * np.log(1 / 2)])


def test_the_product_of_the_sides():
    assert feature(Metric(STORED, False)) == pytest.approx(side() @ residual(UNKNOWN), abs=1e-6)


def test_contrast_takes_away_the_likeness_among_the_known():
    pairs = list(combinations(zip((10, 20, 15), map(residual, KNOWN), strict=True), 2))
    among = np.average([a @ b for (_, a), (_, b) in pairs], 0, [m * n for (m, _), (n, _) in pairs])
    contrast = Metric(STORED, False, True)
    assert feature(contrast) == pytest.approx(side() @ residual(UNKNOWN) - among, abs=1e-6)
    assert feature(contrast, known=KNOWN[:1]) == 0


def test_against_a_cohort_it_is_centred_on_both_sides():
    cohort, ends = np.array([residual(text) for text in COHORT]), (side(), residual(UNKNOWN))
    popularity = np.array([np.delete(cohort, n, 0).mean(0) @ row for n, row in enumerate(cohort)])
    centred = ends[0] @ ends[1] - sum((cohort @ end).mean() for end in ends) + popularity.mean()
    spread = np.sqrt(np.prod([(cohort @ end - popularity).std() for end in ends]))
    assert feature(Metric(STORED, True), cohort=COHORT) == pytest.approx(centred / spread, 1e-3)


def test_rarity_is_a_cosine_over_the_words_that_are_out_of_vocabulary():
    first, second = "zorp zorp blix the of quux", "zorp blix blix blix and snark"
    a, b = (
        np.log1p([Counter(text.split())[word] for word in ("zorp", "blix", "quux", "snark")])
        for text in (first, second)
    )
    cosine = a @ b / np.linalg.norm(a) / np.linalg.norm(b)
    found = feature(Rarity(STORED, False, False, "word:1"), [first], second)
    assert found == pytest.approx(np.sqrt(cosine + 0.002), abs=1e-6)


def test_style_is_blind_to_which_content_words_are_used():
    one, other = (f"{UNKNOWN} the {word}, and the {word}." for word in ("walrus", "oyster"))
    known = [f"{KNOWN[0]} a walrus."]
    style, wording = (Metric(STORED, False, layer=layer) for layer in (STYLE, WORDING))
    assert feature(style, known, one) == feature(style, known, other)
    assert feature(wording, known, one) != feature(wording, known, other)


def test_a_long_text_scores_as_samples_of_it_do_on_average():
    def mean(pairs):
        return np.mean([residual(one) @ residual(other) for one, other in pairs])

    samples = [(write(1, n, 1500), write(1, 100 + n, 1500)) for n in range(12)]
    whole = tuple(" ".join(side) for side in zip(*samples, strict=True))
    # The noise of sampling is estimated, and comes out a little high in so small a model.
    assert mean([whole]) == pytest.approx(mean(samples), abs=0.07)


@pytest.mark.parametrize("strategy", [Metric(STORED, contrast=True), Rarity(counted="word:2")])
def test_many_cases_that_draw_on_the_cohort_score_as_each_alone(strategy):
    texts = [Document(text) for text in (*KNOWN, *COHORT[:3])]
    cases = [Case.of(two, one) for two in combinations(texts, 2) for one in set(texts) - {*two}]
    reference, resources = Reference.of(map(Document, COHORT)), synthetic.resources()
    alone = [strategy.features(Batch([case], reference, resources=resources)) for case in cases]
    together = strategy.features(Batch(cases, reference, resources=resources))
    assert together == pytest.approx(np.vstack(alone), abs=1e-6)
