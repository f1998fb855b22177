from itertools import combinations, pairwise, product

import numpy as np
import pytest

from verifier.tasks.changes import Curves, find_changes


def curves_of(authors, known="", strength=1.0, width=6):
    """Evidence that rises with an author's share of a window, from -strength to strength."""
    count = len(authors)

    def shares(first, end, names):
        own = authors[max(first, 0) : end] or "?"
        return np.array([own.count(name) / len(own) for name in names])

    def track(offset):
        rows = [shares(n + offset, n + offset + width, known) for n in range(count)]
        return strength * (2 * np.array(rows) - 1)

    alike = [shares(n - width, n, "ABC") @ shares(n, n + width, "ABC") for n in range(count)]
    across = strength * (2 * np.array(alike) - 1)
    across[:3] = across[-2:] = np.nan
    return Curves(track(-width // 2), track(-width), track(0), across, width)


def dipping(count, dips, width=10):
    across = np.full(count, 0.6)
    across[:3] = across[-2:] = np.nan
    across[list(dips)] = list(dips.values())
    return Curves(*np.zeros((3, count, 0)), across, width)


@pytest.mark.parametrize("known", ["", "A", "AB", "ABC"])
@pytest.mark.parametrize("authors", ["A" * 30, "A" * 8 + "B" * 22, "A" * 9 + "B" * 8 + "C" * 13])
def test_clear_changes_are_placed_exactly_from_either_end(authors, known):
    for each in (authors, authors[::-1]):
        expected = [n for n in range(1, 30) if each[n] != each[n - 1]]
        assert find_changes(curves_of(each, known, 2)) == expected
        assert find_changes(curves_of(each, known, 20)) == expected


@pytest.mark.parametrize(
    ("known", "rule"), [(0, (0.58, 0, 0)), (1, (0.92, 0.5, 0.6)), (2, (2.15, 1, 1))]
)
@pytest.mark.parametrize("seed", range(12))
def test_no_sequence_of_authors_scores_higher(known, rule, seed):
    count, width, chance = 12, 6, np.random.default_rng(seed)
    given = chance.normal(0, 2, (3, count, known))
    around, before, after = np.maximum(given, -1)
    across = chance.normal(0, 1.5, count)
    across[:3] = across[-2:] = np.nan

    (cost, level, fall), dips = rule, np.maximum(np.nanquantile(across, 0.8) / 2 - across, 0)

    def score(changes, authors):
        total = sum(dips[place] - cost for place in changes)
        total -= sum(2 * (across[p] - np.nanmin(across[p - 2 : p + 3])) for p in changes)
        for author, (first, end) in zip(authors, pairwise([0, *changes, count]), strict=True):
            total -= dips[first : end + 1].min() if first and end < count else 0
            total -= 0.8 * max(1 - (end - first) / width, 0) if end - first >= 3 else np.inf
            if author is None:
                total += level * (around.mean() if known == 1 else -0.2) * (end - first) / width
                continue
            total += level * around[first:end, author].sum() / width
            total += fall * (after - before)[first, author] if first else 0
            total += fall * (before - after)[end, author] if end < count else 0
        return total

    sequences = [
        (changes, authors)
        for size in range(4)
        for changes in combinations(range(3, 10), size)
        for authors in product([*range(known), None], repeat=size + 1)
        if all(a is None or a != b for a, b in pairwise(authors))
    ]
    best, _ = max(sequences, key=lambda each: score(*each))
    assert find_changes(Curves(*given, across, width)) == list(best)


def test_faint_evidence_adds_up_along_a_part():
    def changes(length):
        return find_changes(curves_of("A" * length + "B" * length, "AB", 0.1))

    assert (changes(6), changes(150)) == ([], [150])


def test_a_longer_document_and_a_shorter_part_need_more_evidence():
    assert find_changes(dipping(20, {10: -0.4})) == [10]
    assert find_changes(dipping(20, {10: -0.4})._replace(has_population=True)) == []
    assert find_changes(dipping(20, {5: -0.4})) == []
    # Two doublings, of 0.25 each.
    assert find_changes(dipping(80, {40: -0.75})) == []
    assert find_changes(dipping(80, {40: -0.8})) == [40]


def test_a_dip_counts_from_the_documents_own_likeness():
    close = dipping(20, {10: 0.2})
    assert find_changes(close) == []
    assert find_changes(close._replace(across=np.where(close.across > 0.5, 1.8, 0.2))) == [10]


def test_a_broad_dip_is_one_change():
    assert len(find_changes(dipping(40, dict.fromkeys(range(17, 24), -2.5)))) == 1


def test_a_heading_draws_a_change_but_makes_none():
    near = dipping(20, {10: -1, 11: -0.9})
    assert (find_changes(near), find_changes(near, frozenset({11}))) == ([10], [11])
    assert find_changes(dipping(20, {10: -1.3, 11: -0.9}), frozenset({11})) == [10]
    assert find_changes(dipping(20, {10: -0.25}), frozenset({10})) == []
    assert find_changes(dipping(20, {10: -0.4}), frozenset({3})) == [10]
