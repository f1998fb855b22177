import numpy as np
import pytest

from verifier.tasks.changes import best_border, find_changes, scatter, strength

NO_TRACKS = np.zeros((30, 0))


def likeness_of(authors, noise=0.3):
    authors = np.array(list(authors))
    chance = np.random.default_rng(0).normal(0, noise, (len(authors),) * 2)
    return (authors[:, None] == authors) + chance


def test_scatter_is_the_squared_t_statistic_of_a_step():
    # The means are 0 and 1 and the variance is 2/9, so it is 1 / (2/9 x (1/4 + 1/2)) = 6.
    track = np.array([[0.0], [0], [0], [0], [1], [1]])
    assert scatter(track, np.ones((6, 6)))[3] == pytest.approx(0.4 * 6)


def test_scatter_ignores_the_scale_and_blocks_that_are_like_everything():
    likeness, popularity = likeness_of("A" * 18 + "B" * 12), np.arange(30.0) % 7
    shifted = 0.1 * likeness + popularity + popularity[:, None] + 9 * np.eye(30)
    assert scatter(NO_TRACKS, shifted) == pytest.approx(scatter(NO_TRACKS, likeness), abs=1e-4)


@pytest.mark.parametrize("place", [3, 9, 27])
def test_a_clear_border_is_placed_exactly(place):
    assert best_border(NO_TRACKS, likeness_of("A" * place + "B" * (30 - place), 0.1)) == place


def test_only_the_borders_that_the_stretches_confirm_are_kept():
    authors = "A" * 10 + "B" * 11 + "A" * 9

    def judge(*spans):
        first, second = (set(authors[slice(*span)]) for span in spans)
        return -2.0 if first & second else 2.0

    assert find_changes(NO_TRACKS, likeness_of(authors), judge, 30) == [10, 21]
    assert find_changes(NO_TRACKS, likeness_of(authors), lambda *_: -2.0, 30) == []


def test_a_short_stretch_needs_more_evidence():
    def changes(authors):
        return find_changes(NO_TRACKS[:13], likeness_of(authors, 0.1), lambda *_: 0.8, 30)

    assert (changes("A" * 6 + "B" * 7), changes("A" * 3 + "B" * 10)) == ([6], [])


def test_strength():
    # The leaders' steps are 1.5 and 0.5.
    assert strength(np.array([1.0, 0]), np.array([-0.5, 0.5]), -0.25) == pytest.approx(1.25)
    assert strength(np.array([2.5]), np.array([0.4]), -1) == -np.inf
