import json
import shutil
from dataclasses import replace

import numpy as np
import pytest

from tests.machines import generate, labelled, people, train_anew
from tests.synthetic import collection, write
from verifier import Verifier, VerifierError, train
from verifier.model.bundle import Bundle, find_bundles
from verifier.ratios.bounds import Bounds
from verifier.strategies.machine import MACHINE, occurrences
from verifier.suite.machine import train_shipped_machine
from verifier.support.machine_summary import ESSAYS, UNSEEN_FAMILY
from verifier.support.progress import silent, unheard
from verifier.text.document import Document
from verifier.training.machine.fitting import MachineTraining
from verifier.training.machine.recipe import MachineRecipe
from verifier.training.machine.samples import LabelledText
from verifier.training.machine.trials import MachineTrials, calibrate, is_flagged, with_margin
from verifier.training.recipes.loading import load_as

RECIPE = replace(load_as(MachineRecipe, MACHINE), refresh=False, fewest_texts=5, fewest_sources=1)


@pytest.fixture(scope="module")
def trained(models, tmp_path_factory):
    return train_anew(tmp_path_factory.mktemp("machine"), models)


def part(models):
    return Bundle.open(models / "english").part(MACHINE)


def test_it_joins_the_bundle_and_outlasts_another_models_training(
    models, trained, corpus, tmp_path
):
    before, after = (Bundle.open(each / "english") for each in (models, trained))
    assert (before.part(MACHINE), after.entries) == (None, before.entries)
    assert part(trained).validation.found[ESSAYS] > 0.9
    assert part(trained).validation.newest_models == ("parrot-1",)
    train(
        corpus, copy := shutil.copytree(trained, tmp_path / "m"), recipe="quick", genre="x", jobs=1
    )
    assert part(copy).validation == part(trained).validation


def test_the_order_of_the_texts_changes_nothing(models, trained, tmp_path):
    rows = map(json.loads, (trained.parent / "samples.jsonl").read_text().splitlines())
    again = train_anew(tmp_path, models, list(rows)[::-1])
    assert Bundle.open(again / "english").resources == Bundle.open(trained / "english").resources


def test_what_marks_one_source_or_family_alone_is_not_reported_as_found():
    def found(favoured):
        samples = [
            LabelledText(
                row["text"], "s", "people", row["text"], author=str(row["author"]), fold=n // 3 % 3
            )
            for n, row in enumerate(people())
        ]
        for n in range(90):
            fold, family = n % 3, n // 30
            text = generate(n, favoured=favoured(fold, family), rate=0.08)
            samples.append(
                LabelledText(text, f"s{fold}", "s", text, "m", family=f"f{family}", fold=fold)
            )
        shares = (
            MachineTraining.of(samples, RECIPE, None, 0).fit((), 0, silent).model.validation.found
        )
        return shares[ESSAYS], shares[UNSEEN_FAMILY]

    assert max(found(lambda fold, family: [f"a{fold}", f"b{fold}"])) < 0.1
    by_source, by_family = found(lambda fold, family: [f"a{family}", f"b{family}"])
    assert by_source > 0.8 > 0.2 > by_family


def test_no_name_is_learnt():
    samples = [LabelledText(row["text"], "s", "people", row["text"]) for row in people()]
    for text in (f"{generate(n)} and Chen said so" for n in range(30)):
        samples.append(LabelledText(text, "s", "s", text, "m"))
    keys = MachineTraining.of(samples, RECIPE, None, 0).design.keys
    kept = np.isin(occurrences(Document("and chen said so"), "prose:1-3").keys, keys)
    # The four words, the three pairs and the two triples.
    assert kept.tolist() == [True, False, True, True, False, False, True, False, False]


def test_the_threshold_is_set_by_the_group_that_scores_highest():
    chance, bounds = np.random.default_rng(0), Bounds(-1, 2.5, soft=True)
    groups = ["plain"] * 3000 + ["formal"] * 100 + ["model"] * 1000
    samples = [LabelledText("", g, g, "", "m" if g == "model" else "human") for g in groups]
    scores = chance.normal([{"plain": -3, "formal": 1, "model": 3}[g] for g in groups])
    features = np.column_stack([scores, chance.normal(-3, 0.1, 4100), np.full(4100, 500)])
    trials = MachineTrials(samples, features, chance.normal(scores), np.full(4100, 600))
    plain = calibrate(trials, 150)
    wary = with_margin(plain, trials, bounds, 0.02)

    def formal_flags(calibrator, tried):
        return is_flagged(tried.log10_lr(calibrator, bounds))[3000:3100].sum()

    assert formal_flags(plain, trials) > 5
    assert 0 < max(formal_flags(wary, each) for each in (trials, trials.cut_to(150))) <= 2
    assert formal_flags(replace(wary, short_margin=0), trials.cut_to(150)) > 2


def test_a_refresh_learns_a_newer_model_from_the_users_own_folders(
    trained, cli, monkeypatch, tmp_path
):
    monkeypatch.setattr(
        "verifier.training.machine.training.find_bundles", lambda _: find_bundles(trained)
    )
    # A refresh keeps the vocabulary, so the newer model favours words that people use too.
    newer = ("window", "garden", "quiet", "winter", "perhaps", "story")
    (folder := tmp_path / "parrot-2.5").mkdir()
    for n in range(40):
        (folder / f"{n}.txt").write_text(generate(200 + n, favoured=newer, rate=0.25))
    students = collection(tmp_path / "students", 2000, 30)
    options = "--recipe", "machine", "--generated", folder, "--language", "english"
    run = cli("train", "-i", students, "-o", tmp_path / "new", *options)
    assert run.code == 0
    assert "120 texts by people and 40 by language models" in run.err
    assert "In tests on the 40 samples that refreshed it" in run.err
    assert "not tested on polished or paraphrased text" in run.err

    def ratios(models, text):
        verifier = Verifier(models, language="english")
        return [
            verifier.compare(write(n, 0, 400), text(n)).machine_log10_lr for n in range(300, 305)
        ]

    def by_newer(n):
        return generate(n, favoured=newer, rate=0.25)

    assert np.mean(ratios(tmp_path / "new", by_newer)) > np.mean(ratios(trained, by_newer)) + 0.5
    assert np.median(ratios(tmp_path / "new", generate)) > 1
    assert max(ratios(tmp_path / "new", lambda n: write(n, 1, 400))) < 1
    assert part(tmp_path / "new").validation.newest_models == ("parrot-2.5", "parrot-1")
    assert "refreshed from the shipped model" in cli("inspect", tmp_path / "new").out


@pytest.mark.parametrize(
    ("rows", "options", "complaint"),
    [
        ([], {}, "to count false flags on, 100 by people.*There are 1 and 0"),
        ([{"writer": "m"}], {}, "line 2: text: Field required"),
        ([{"writer": "m", "text": "x", "how": "dreamt"}], {}, "line 2: how"),
        (
            [{"writer": "human", "text": generate(0)}],
            {},
            "both as a person's text and as a model's",
        ),
        ([], {"language": "german"}, "No model for german is shipped"),
        ([], {"genre": "essays"}, "serves every genre"),
        ([], {"recipe": "quick", "generated": "x"}, "are for: --recipe machine"),
    ],
)
def test_bad_samples_are_refused_and_nothing_is_written(rows, options, complaint, tmp_path):
    samples = labelled(tmp_path / "s.jsonl", [{"writer": "m", "text": generate(0)}, *rows])
    with pytest.raises(VerifierError, match=complaint):
        train(samples, tmp_path / "out", **{"recipe": "machine", "language": "english"} | options)
    assert not list(tmp_path.glob("out/*"))


def test_the_suite_trains_it_from_the_generated_files(models, training_corpus, tmp_path):
    copy, data = shutil.copytree(models, tmp_path / "models"), tmp_path / "data"
    shutil.copytree(training_corpus, data / "training")
    assert train_shipped_machine(data, copy, 0, unheard, silent) == []
    (data / "generated").mkdir()
    for n, source in enumerate(("outfox", "shijaku", "biscope")):
        own = [{"writer": "gpt-5-mini", "text": generate(30 * n + k)} for k in range(30)]
        labelled(data / f"generated/english-{source}.jsonl", [*people(1000 + 20 * n, 20), *own])
    assert train_shipped_machine(data, copy, 0, unheard, silent) == [copy / "english"]
    assert part(copy).validation.basis.endswith("without its source")
    assert "school pupils" in part(copy).validation.false_flags
