"""What a background model keeps of texts, and which texts meet in a trial."""

from random import Random

from tests import synthetic
from verifier.corpus.authors import group_works
from verifier.ratios.pairing import draw_trials
from verifier.text.lexicon import Lexicon
from verifier.text.profile import Profile
from verifier.text.views import view
from verifier.training.by_domain.background import fit_background
from verifier.training.by_domain.domains import pieces_of
from verifier.training.by_domain.trials import on_the_same_topic
from verifier.training.data.dataset import Source
from verifier.training.data.plans import as_domain
from verifier.training.recipes.loading import load_recipe


def domain(rows):
    return Source("notes", authors=group_works(rows))


def test_a_background_model_holds_no_name_and_no_word_of_a_few_authors():
    def text(author, n):
        extra = " we met Zorblat there, a quuxly day" + " and snarkish" * (author < 4)
        return synthetic.write(author, n) + extra

    background = fit_background(
        [domain((a, n, text(a, n)) for a in range(10) for n in range(3))], 0
    )

    def is_held(word):
        (key,) = view("word:1").count(Profile(synthetic.Document(word)), Lexicon.of([])).keys
        return any(key in block.keys for block in background.spaces["wording"].blocks)

    assert [is_held(word) for word in ("quuxly", "zorblat", "snarkish")] == [True, False, False]


def test_the_parts_of_a_work_stay_one_work():
    texts = domain((a, n // 2, synthetic.write(a, n)) for a in range(5) for n in range(6))
    assert len({(piece.author, piece.work) for piece in pieces_of(texts, Random(0))}) == 15


def test_the_impostor_shares_the_topic():
    def text(author, n):
        return f"topic{'abcde'[author // 2]} " * 9 + synthetic.write(author, n, 60)

    texts = domain((a, n, text(a, n)) for a in range(10) for n in range(2))
    pieces = pieces_of(texts, chance := Random(0))
    trials = on_the_same_topic(draw_trials(pieces, 20, chance), pieces, chance)
    topics = [{text.text[:6] for text in trial.case.documents} for trial in trials]
    assert not any(trial.same for trial in trials)
    assert sum(len(each) == 1 for each in topics) >= 0.8 * len(trials) > 0


def test_a_prolific_author_is_cut_down_with_a_notice_and_keeps_every_work():
    texts, told = domain((a, n % 4, f"{a} {n}") for a in range(2) for n in range(600)), []
    kept = as_domain(texts, load_recipe("general"), told.append)
    assert [list(map(len, works)) for works in kept.authors] == [[5] * 4] * 2
    assert "40 of 1200 texts are used" in told[0]
