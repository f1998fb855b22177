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
        return find_changes(NO_TRACKS[:13], likeness_of(authors, 0.1), lambda *_: 0.4, 30)

    assert (changes("A" * 6 + "B" * 7), changes("A" * 3 + "B" * 10)) == ([6], [])


def test_strength():
    # The leaders' steps are 1.5 and 0.5.
    assert strength(np.array([1.0, 0]), np.array([-0.5, 0.5]), -0.25) == pytest.approx(1.25)
    assert strength(np.array([2.5]), np.array([0.7]), -1) == -np.inf


def test_stretches_that_support_two_authors_or_none_can_differ():
    assert strength(np.array([2.0, 1]), np.array([1.0, 2]), 0) == pytest.approx(1)
    assert strength(np.array([2.5]), np.array([0.2]), -1) == pytest.approx(3.3)
    # With no known author, only the evidence between the stretches counts.
    assert strength(np.empty(0), np.empty(0), -1) - strength(np.empty(0), np.empty(0), 1) == 2


@pytest.mark.parametrize("authors", ["A" * 8 + "B" * 22, "A" * 7 + "B" * 14 + "C" * 9])
def test_a_document_read_backwards_has_the_same_changes(authors):
    def changes(authors, likeness):
        def judge(*spans):
            first, second = (set(authors[slice(*span)]) for span in spans)
            return -2.0 if first & second else 4.0

        return find_changes(NO_TRACKS, likeness, judge, 30)

    forwards = changes(authors, likeness := likeness_of(authors))
    assert forwards == [n for n in range(1, 30) if authors[n] != authors[n - 1]]
    assert [30 - n for n in changes(authors[::-1], likeness[::-1, ::-1])] == forwards[::-1]


def test_a_longer_document_needs_more_evidence():
    def least_that_is_kept(blocks):
        likeness = likeness_of("A" * (blocks // 2) + "B" * (blocks // 2), 0.1)

        def is_kept(value):
            def judge(before, after):
                return value if after[0] == blocks // 2 else -9

            return find_changes(np.zeros((blocks, 0)), likeness, judge, 10) == [blocks // 2]

        return next(filter(is_kept, np.arange(-1, 3, 0.05)))

    # Two doublings, of 0.3 each.
    assert least_that_is_kept(80) - least_that_is_kept(20) == pytest.approx(0.6, abs=0.11)


def test_no_stretch_is_judged_beyond_the_reach():
    spans = []
    find_changes(
        NO_TRACKS, likeness_of("A" * 15 + "B" * 15), lambda *two: spans.extend(two) or 9, 4
    )
    assert max(end - first for first, end in spans) == 4


def test_the_evidence_for_a_known_author_places_a_border_too():
    tracks = np.where(np.arange(30) < 11, 1.0, -1.0)[:, None]
    assert best_border(tracks, np.ones((30, 30))) == 11


def test_a_weak_border_goes_and_its_strong_neighbours_stay():
    authors = "A" * 10 + "B" * 10 + "C" * 10 + "D" * 10
    likeness = likeness_of(authors, 0.05)

    def judge(before, after):
        return 4.0 if after[0] in (10, 30) else -4.0

    assert find_changes(np.zeros((40, 0)), likeness, judge, 40) == [10, 30]
