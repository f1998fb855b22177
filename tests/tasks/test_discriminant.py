import numpy as np
import pytest
from sklearn.linear_model import Ridge

from tests.synthetic import write
from verifier.tasks.discriminant import Discriminant
from verifier.tasks.features import TYPING
from verifier.tasks.passages import cut, passage_length, passages_of
from verifier.text.document import Document
from verifier.text.lexicon import Lexicon

SIDES = [[write(300 + a, n, 400) for n in range(count)] for a, count in enumerate((1, 4, 2))]
ASKED = [write(300 + a, 9, 400) for a in range(3)]


@pytest.fixture(scope="module")
def learnt():
    return Discriminant(SIDES)


def primal(points, owners, asked, candidates):
    """The same regression, by scikit-learn."""
    sizes, targets = np.bincount(owners), np.eye(candidates)[owners]
    ridge = Ridge(0.1, fit_intercept=False)
    ridge.fit(points, targets - targets.mean(axis=0), sizes[sizes > 0].mean() / sizes[owners])
    return ridge.predict(asked)


def test_it_is_ridge_regression(learnt):
    points = learnt.space.measure(learnt.specimens).points.astype(float)
    expected = primal(points, learnt.owners, learnt.measure(ASKED).points, 3)
    assert learnt.scores(ASKED) == pytest.approx(expected, abs=1e-5)
    assert expected.argmax(axis=1).tolist() == [0, 1, 2]


def test_an_absent_candidate_teaches_the_regression_nothing(learnt):
    points, asked = (
        learnt.space.measure(learnt.specimens).points.astype(float),
        learnt.measure(ASKED).points,
    )
    found = learnt.parts_without(asked, [0, 1, 2]).sum(axis=2)
    for absent, row in enumerate(found):
        kept = learnt.owners != absent
        mean = points[kept].mean(axis=0)
        expected = primal(points[kept] - mean, learnt.owners[kept], asked - mean, 3)
        assert row == pytest.approx(expected[absent], abs=1e-5)


def test_more_works_do_not_attract_a_strangers_texts():
    sides = [[write(310, 0, 400)], [write(311, n, 400) for n in range(8)]]
    scores = Discriminant(sides).scores([write(400 + n, 0, 400) for n in range(20)])
    # An intercept would add 8/9 to the second, and 1/9 to the first.
    assert scores[:, 1].mean() < scores[:, 0].mean()


def test_a_long_work_is_used_to_its_end():
    shared = [write(340, n, 3000) for n in range(2)]
    sides = [[f"{shared[n]} {write(341 + n, 0, 1000)}"] for n in range(2)]
    asked = [f"{write(340, 5, 2000)} {write(341 + n, 1, 1000)}" for n in range(2)]
    first, second = Discriminant(sides).scores(asked)[:, 0]
    assert first > second + 0.05


def test_passages_lose_nothing_and_split_no_word():
    long, notes = write(1, 1, 3000), [write(1, n, 30) for n in range(2, 30)]
    pieces = cut(long, 2000)
    assert "".join(pieces) == long and " ".join(pieces).split() == long.split()
    assert all(1800 < len(piece) < 2200 for piece in pieces)
    found = [passage for work in passages_of([*notes, long], 2000) for passage in work]
    assert sorted(" ".join(found).split()) == sorted(" ".join([long, *notes]).split())
    assert min(map(len, found)) > 1000
    assert list(map(len, cut("字" * 9000, 3000))) == [3000] * 3


@pytest.mark.parametrize(
    ("lengths", "expected"),
    [
        ([[3000] * 2, [4000], [5000]], 4000),
        ([[90_000], [80_000], [2500]], 2500),
        ([[90_000], [80_000]], 6000),
        ([[100], [200]], 1500),
        ([[5_000_000], [5_000_000]], 10_000),
    ],
)
def test_the_length_of_passages(lengths, expected):
    assert passage_length([["x" * n for n in side] for side in lengths]) == expected


def test_only_one_view_sees_typography():
    space = Discriminant([[text.replace(",", " «")] for text in ASKED[:2]])
    angled, straight = space.measure([ASKED[2].replace(",", m) for m in (" «", ' "')]).points
    differs = [name for name, own in space.space.columns.items() if (angled != straight)[own].any()]
    assert differs == [TYPING]


def test_style_alone_sees_no_rare_word():
    def text(author, topic):
        return f"{write(author, 0, 2000)} {topic}"

    sides = [[text(350, "quokka")], [text(351, "wombat")]]
    asked = [text(352, topic) for topic in ("quokka", "wombat")]
    frequent = Lexicon.of([Document(write(1, 1, 2000))])
    assert np.ptp(Discriminant(sides, frequent).scores(asked)[:, 0]) == 0
    assert np.ptp(Discriminant(sides).scores(asked)[:, 0]) > 0


def test_a_long_questioned_text_is_the_mean_of_all_its_passages(learnt):
    passages = cut(long := " ".join(ASKED * 2), learnt.length)
    assert len(passages) > 3
    assert learnt.scores([long])[0] == pytest.approx(learnt.scores(passages).mean(axis=0))
    assert learnt.measure([long]).words.tolist() == [2400]
