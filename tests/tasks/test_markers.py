import re

import pytest

from tests.synthetic import write
from verifier.tasks.discriminant import Discriminant
from verifier.tasks.markers import MarkerFinder


def written(number, *habits):
    """One writer's text, with each (old, new) of another's habits."""
    text = write(500, number, 600)
    for old, new in habits:
        text = re.sub(rf"\b{old}\b" if old.isalpha() else old, new, text)
    return text


UPON, WHILST, DASH = ("of", "upon"), ("the", "whilst"), (",", " —")
SIDES = [[written(n, UPON) for n in range(4)], [written(n, WHILST, DASH) for n in range(4, 8)]]


def markers_of(text, two=(1, 0), sides=SIDES):
    learnt = Discriminant(sides)
    found = MarkerFinder(learnt, ["Ann", "Bo"]).between(
        [*two], *next(zip(*learnt.measure([text]), strict=True))
    )
    return {marker.habit: marker for marker in found}


def rate(word, *texts):
    words = re.findall(r"\w+", " ".join(texts))
    return 1000 * words.count(word) / len(words)


def test_a_word_and_the_lack_of_one_are_found_with_their_rates():
    found = markers_of(text := written(9, WHILST, DASH))
    for word in ("whilst", "upon"):
        marker = found[word]
        assert (marker.favours, marker.kind) == ("Bo", "words")
        expected = rate(word, text), rate(word, *SIDES[1]), rate(word, *SIDES[0])
        assert (marker.rate, marker.rate_first, marker.rate_second) == pytest.approx(expected)
    assert sum("whilst" in habit for habit in found) == 1


def test_what_speaks_for_the_runner_up_is_shown_too():
    found = markers_of(written(9, WHILST, DASH, UPON))
    assert (found["whilst"].favours, found["upon"].favours) == ("Bo", "Ann")
    sides = [marker.favours for marker in found.values()]
    assert sides == sorted(sides, reverse=True)


def test_every_habit_is_nearer_to_whom_it_favours():
    for m in markers_of(written(10)).values():
        first, second = (abs(m.rate**0.5 - rate**0.5) for rate in (m.rate_first, m.rate_second))
        assert (first < second) == (m.favours == "Bo")


def test_typography_is_spelt_as_it_was_typed():
    curled, straight = (",", " “"), (",", ' "')
    sides = [
        [written(n + 4 * a, mark) for n in range(4)] for a, mark in enumerate((straight, curled))
    ]
    found = markers_of(written(9, curled), sides=sides)
    typed = [habit for habit, marker in found.items() if marker.kind == "typography"]
    assert any("“" in habit and found[habit].rate_second == 0 for habit in typed)
    assert all(set(re.findall(r"\w+", habit)) <= {"word"} for habit in typed)


def test_no_piece_of_a_contraction_is_shown_as_a_word():
    sides = [SIDES[0], [written(n, ("the", "don't")) for n in range(4, 8)]]
    found = markers_of(written(9, ("the", "don't")), sides=sides)
    assert "'t" in found and {"don", "t", "don'"}.isdisjoint(found)


def test_the_lack_of_a_word_says_nothing_in_a_text_too_short_to_have_it():
    long = written(9, WHILST, DASH)
    assert markers_of(long)["upon"].is_lacking("Bo")
    assert not markers_of(long)["whilst"].is_lacking("Bo")
    assert "upon" not in markers_of(" ".join(long.split()[:60]))
