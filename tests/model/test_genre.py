from dataclasses import replace

from tests.synthetic import case, write
from verifier.model.genre import GenreProfile, vote


def problems(first, count, habit=""):
    """A narrow genre, in which everyone writes in one of five voices."""
    numbers = range(first, first + count)
    pairs = ((write(n % 5, n) + habit, write(n % 5, n + 500) + habit) for n in numbers)
    return [case(*pair) for pair in pairs]


def test_a_genre_reaches_its_own_new_authors_and_not_a_near_neighbour():
    parts = [problems(first, 20) for first in (0, 20, 40)]
    profile = GenreProfile.of([each for part in parts for each in part], parts)
    own, neighbour = problems(100, 30), problems(100, 30, " rather quite" * 4)
    assert vote(own, {"notes": profile}).genre == "notes"
    assert vote(neighbour, {"notes": profile}).genre is None
    assert vote(neighbour, {"notes": replace(profile, reach=0.2)}).genre == "notes"


def test_problems_that_match_no_genre_still_have_a_nearest():
    habits = {"notes": "", "queries": " why not?" * 40}
    profiles = {name: GenreProfile.of(problems(0, 20, habit)) for name, habit in habits.items()}
    for name, habit in {"notes": " why not?" * 2, "queries": " why not?" * 70}.items():
        found = vote(problems(100, 3, habit), profiles)
        assert (found.genre, found.nearest) == (None, name)
