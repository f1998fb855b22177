import numpy as np
import pytest
from pytest import approx

from tests.synthetic import write
from verifier.reference import Reference
from verifier.report import spread as spreading
from verifier.report.evidence import Observations
from verifier.report.habits import Concordance, Habit, Habits, Usage
from verifier.report.ordinary import Others
from verifier.report.spread import Spread
from verifier.text.bag import Bag
from verifier.text.document import Document
from verifier.text.lexicon import Lexicon
from verifier.text.profile import Profile
from verifier.text.views import view

LEXICON = Lexicon.of([Document("of the by it and")])


def profile(text):
    return Profile(Document(text))


def seen(name, shares):
    """`shares` has, for each observation, a text that holds it and no other."""
    keys = [view(name).count(Document(text), LEXICON).keys.item() for text in shares]
    return Observations(name, LEXICON, np.array(keys, np.uint32), np.array([*shares.values()]))


def listed(spread):
    habits = Habits(spread)
    kinds = [(sign, content) for sign in (1, -1) for content in (False, True)]
    return {h.spelling: h.share for kind in kinds for h in habits.strongest(99, *kind)}


def habit(spelling):
    return Habit(spelling, tuple(Document(spelling).tokens.hashes.tolist()), 0, None, None)


def test_pieces_of_words_are_gathered_into_the_words():
    letters = seen("char:3", {"gov": 0.6, "rnm": 0.2, "f t": -0.1, "zzz": 0.05})
    known, unknown = profile("government of the governor"), profile("the government")
    spread = Spread([letters], [known], unknown, LEXICON)
    # "gov" has 0.3 a side, and the known side has two uses of it.
    assert spread.known[0].shares == approx([0.15 + 0.1, -0.05, -0.05, 0.15])
    assert spread.unknown.shares == approx([0, 0.3 + 0.1])
    assert listed(spread) == approx(
        {"government": 0.65, "governor": 0.15, "of": -0.05, "the": -0.05}
    )
    assert spread.parts == approx((0.8, -0.1, 0, 0, 0.05))


def test_a_view_gives_no_share_to_the_words_that_it_cannot_see():
    masked = seen("masked200:3", {"cat of the": 0.4, "the cat ;": 0.2, "cat cat cat": 0.07})
    shapes = seen("tight-shape:3", {"a;a": -0.3})
    spread = Spread(
        [masked, shapes], [profile("King of the hill; big red bus")], profile("and"), LEXICON
    )
    assert listed(spread) == approx({"of the": 0.4, "the": 0.1, ";": 0.1 - 0.3})
    assert spread.parts == approx((0, 0.5, -0.2, 0.07, 0))


def test_contractions_numbers_and_ellipses_stay_whole():
    words = seen("word:1", {"t": 0.1, "don": 0.2, "5": 0.4, ".": 0.8})
    spread = Spread([words], [profile("I don't know... it was 3.5")], profile("and"), LEXICON)
    assert listed(spread) == approx({"don't": 0.3, "3.5": 0.4 + 0.2, "...": 0.6})


def test_one_mark_does_not_fill_the_list():
    pairs = seen("word:2", {", and": 0.4, ", by": 0.3, ", it": 0.2, "of the": 0.1})
    spread = Spread([pairs], [profile("a, and b, by c, it of the")], profile("and"), LEXICON)
    assert list(listed(spread)) == [", and", ", by", "of the"]


@pytest.mark.parametrize(
    "name", ["tight-char:2-4", "masked3:1-3", "starred3:3", "shape:1-5", "bare:2", "skip:w_w"]
)
def test_no_share_is_lost_and_long_texts_get_the_same(name, monkeypatch):
    known, unknown = [profile(write(1, 0)), profile(write(1, 1))], profile(write(2, 0))
    keys = Bag.merge([view(name).count(text, LEXICON) for text in (*known, unknown)]).keys
    shares = np.random.default_rng(0).normal(size=len(keys))
    whole = Spread([Observations(name, LEXICON, keys, shares)], known, unknown, LEXICON)
    assert Habits(whole).shares.sum() + whole.parts.patterns == approx(shares.sum())
    if name.startswith(("bare", "skip", "tight-char")):
        assert whole.parts.patterns == approx(0, abs=1e-9)
    monkeypatch.setattr(spreading, "_STRETCH", 37)
    pieces = Spread([Observations(name, LEXICON, keys, shares)], known, unknown, LEXICON)
    assert pieces.unknown.shares == approx(whole.unknown.shares)
    assert Habits(pieces).shares == approx(Habits(whole).shares)


def test_counts_are_plain_and_stop_at_the_end_of_a_text():
    texts = [Document(text) for text in ("Of the day, of the night of", "the end", "of the")]
    usage = Concordance(texts).usage(habit("of the").hashes)
    assert usage[:4] == (3, 12, 2, 3)
    assert usage.rate == 250
    assert [(use.start, use.end) for use in usage.examples] == [(0, 6), (12, 18), (0, 6)]


@pytest.mark.parametrize("spelling", ["the", ",", "of the", ", the"])
def test_a_stored_reference_gives_the_rate_that_its_texts_would(spelling):
    texts = [Document(write(author, 0)) for author in range(8)]
    stored = Reference.of(texts).frozen(["char:4", "masked200:1-3"])
    counted = Others(texts, stored).usage(habit(spelling))
    assert counted.rate > 0
    assert Others([], stored).usage(habit(spelling)) == approx(counted)
    assert Others([], stored).usage(habit("zebra")) is None


@pytest.mark.parametrize(
    ("spelling", "gloss"),
    [
        ("don't", ""),
        ("of the", ""),
        ("; for the", "semicolon, then “for the”"),
        ("...", "ellipsis"),
        ("……", "long ellipsis"),
        ("「", "quotation mark"),
        ("!!", "exclamation mark, 2 times"),
        ("I'm,", "“I'm”, then comma"),
        ("、さらに", "comma, then “さらに”"),
    ],
)
def test_marks_are_named(spelling, gloss):
    assert habit(spelling).gloss == gloss


@pytest.mark.parametrize(
    ("known", "unknown", "usual", "counts"),
    [
        ((30, 1000), (36, 1000), 10, "for"),
        ((2, 1000), (0, 1000), 10, "for"),
        ((2, 1000), (30, 1000), 10, "against"),
        # Both use it more than others do, but the questioned text is far nearer to the others.
        ((60, 1000), (18, 1000), 10, None),
        # Others lie between two rates that are much the same.
        ((8, 1000), (12, 1000), 10, None),
        ((120, 10_000), (90, 10_000), 10, None),
        # Anyone's short note might lack it, or have it twice.
        ((30, 1000), (0, 60), 10, None),
        ((0, 1000), (0, 60), 10, None),
        ((4, 550), (2, 70), 17, None),
        ((5, 1000), (6, 1000), None, "for"),
        ((9, 1000), (0, 1000), None, "against"),
        ((1, 1000), (0, 1000), None, None),
    ],
)
def test_a_habit_is_listed_only_the_way_that_its_rates_point(known, unknown, usual, counts):
    texts = [] if usual is None else [Document("so " * usual + "word " * (1000 - usual))]
    sides = [Usage(uses, tokens, 1, 1, ()) for uses, tokens in (known, unknown)]
    others, hashes = Others(texts, Reference.of([])), habit("so").hashes
    listed = [others.bear_out(Habit("so", hashes, share, *sides)) for share in (1, -1)]
    assert listed == [counts == "for", counts == "against"]
