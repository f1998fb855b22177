import json
from dataclasses import replace
from random import Random

import numpy as np
import pytest

from tests import synthetic
from verifier.case.scorer import Scorer
from verifier.model.bundle import Bundle
from verifier.model.model import FROZEN, GENERAL
from verifier.ratios.pairing import draw_trials
from verifier.text.lexicon import Lexicon
from verifier.text.profile import Profile
from verifier.text.views import view
from verifier.training.general import study
from verifier.training.general.background import fit_background
from verifier.training.general.combining import evidence_on
from verifier.training.general.domains import Domain, splits
from verifier.training.general.topics import on_the_same_topic
from verifier.training.parallel.runner import Runner


@pytest.fixture(scope="module")
def domains():
    return [
        synthetic.domain("english-notes", 400, 12),
        synthetic.domain("english-mail", 420, 12, 1),
    ]


@pytest.fixture(scope="module")
def studied(domains, small_domains):
    return study.Study.of(domains, ["english"], 0, Runner())


def test_no_split_holds_out_what_it_has_seen(small_domains):
    names = ("english-books", "english-novels", "english-mail", "dutch-mail")
    domains = [synthetic.domain(name, 60 * n, 10) for n, name in enumerate(names)]
    found = {split.name: split for split in splits(domains)}
    assert [each.name for each in found["english 2"].held_out] == list(names[:2])
    assert [split.is_new_kind for split in found.values()] == [False, True, True]
    for split in found.values():
        seen, held_out = ({a for d in ds for a in d.authors} for ds in (split.seen, split.held_out))
        assert seen and held_out and seen.isdisjoint(held_out)


def test_held_out_labels_cannot_move_the_ensemble_that_answers_them(studied, domains, monkeypatch):
    def flipped(split, *_):
        own = (each for each in studied.exercises if each.setting.split == split.name)
        return [replace(each, same=~each.same) if split.fold == 0 else each for each in own]

    monkeypatch.setattr(study, "exercises_of", flipped)
    monkeypatch.setattr(study, "fit_backgrounds", lambda *_: studied.backgrounds)
    again = study.Study.of(domains, ["english"], 0, Runner())
    for one, other in zip(*(s.answered(GENERAL, FROZEN) for s in (studied, again)), strict=True):
        is_unmoved = np.array_equal(one[2].log10_lr, other[2].log10_lr)
        assert is_unmoved == (one[0].setting.split == "english 1")


def test_an_exercise_is_answered_as_the_scorer_would(studied):
    exercise, split = studied.exercises[0], studied.splits["english 1"]
    chance = Random(f"0 {split.held_out[0].fingerprint}")
    trials = draw_trials(split.held_out[0].pieces(chance), 20, chance)
    model = studied.model(
        GENERAL, "english", studied.blind[split.name], studied.backgrounds[split.name]
    )
    expected = Scorer(model).score(trial.case for trial in trials).log10_lr
    found = evidence_on(exercise, model.ensemble(FROZEN)).log10_lr
    assert found[:20] == pytest.approx(expected, abs=1e-6)


def test_an_atlas_holds_no_name_and_no_word_of_a_few_authors():
    def works(author):
        extra = " we met Zorblat there, a quuxly day" + " and snarkish" * (author < 4)
        return [(synthetic.write(author, n) + extra, str(n)) for n in range(3)]

    background = fit_background([Domain.by("english-notes", map(works, range(10)))], 0)

    def is_held(word):
        (key,) = view("word:1").count(Profile(synthetic.Document(word)), Lexicon.of([])).keys
        return any(key in block.keys for block in background.spaces["wording"].blocks)

    assert [is_held(word) for word in ("quuxly", "zorblat", "snarkish")] == [True, False, False]


def test_an_unknown_is_never_from_a_known_work():
    works = [[(synthetic.write(a, n), str(n // 2)) for n in range(6)] for a in range(5)]
    trials = draw_trials(Domain.by("english-notes", works).pieces(Random(0)), 100, Random(0))
    same = [trial for trial in trials if trial.same]
    assert len(same) == 50
    assert all(piece.work != trial.unknown.work for trial in same for piece in trial.known)


def test_the_impostor_shares_the_topic():
    def works(author):
        return [
            (f"topic{'abcde'[author // 2]} " * 9 + synthetic.write(author, n, 60), n)
            for n in (0, 1)
        ]

    pieces = Domain.by("english-notes", map(works, range(10))).pieces(chance := Random(0))
    trials = on_the_same_topic(draw_trials(pieces, 20, chance), pieces, chance)
    topics = [{text.text[:6] for text in trial.case.documents} for trial in trials]
    assert not any(trial.same for trial in trials)
    assert sum(len(each) == 1 for each in topics) >= 0.8 * len(trials) > 0


def test_validation_leaves_each_domain_out(cli, general):
    result = cli("suite", "validate", "--section", "domains", *general.options)
    assert "| english-letters " in result.out
    tables = json.loads((general.work / "validation.json").read_text())["domains"]["tables"]
    assert [row["auc"] > 0.9 for row in tables["Alone"].values()] == [True] * 3
    # Six authors are a population here, so one domain may go wrong.
    assert sorted(row["auc"] for row in tables["With a population"].values())[1] > 0.9
    entry = Bundle.open(general.work / "left-out/1/english").entries[GENERAL]
    assert [each["name"] for each in entry["corpora"]] == ["english-letters", "english-notes"]


def test_a_language_that_leads_sets_its_own_limits(studied):
    def in_dutch(exercise):
        conditions = {key: each + 5 for key, each in exercise.conditions.items()}
        setting = exercise.setting._replace(domain="dutch-notes")
        return replace(exercise, setting=setting, conditions=conditions)

    def far(exercises, leader):
        return study.fit_ensembles(exercises, leader)[GENERAL][FROZEN].calibrator.far

    both = [*studied.exercises, *map(in_dutch, studied.exercises)]
    own = far(studied.exercises, None)
    assert far(both, "english") == pytest.approx(own)
    assert (far(both, None) > own + 4).all()
