"""The general models, alone and with a population."""

import json
import shutil

import pytest

from tests import synthetic
from tests.synthetic import write
from verifier import Verifier
from verifier.case import cohort

KNOWN = [write(100, n, 400) for n in range(3)]
SAME, DIFFERENT = write(100, 3, 400), write(101, 0, 400)


@pytest.fixture(scope="module")
def population(tmp_path_factory):
    return synthetic.collection(tmp_path_factory.mktemp("population") / "others", 200, 12)


@pytest.fixture(scope="module")
def alone(general):
    return Verifier(general.models)


@pytest.fixture(scope="module")
def calibrated(general, population):
    return Verifier(general.models, reference=population)


def test_alone_it_says_what_its_figures_were_measured_on(alone):
    same, different = alone.compare(KNOWN, SAME), alone.compare(KNOWN, DIFFERENT)
    assert same.log10_lr > 0.3 and different.log10_lr < -0.3 and same.warnings == ()
    assert (
        "English (diaries, letters, notes), from kinds that were left out" in same.validation.basis
    )
    assert "--reference" in same.advice


def test_a_strange_kind_of_text_is_no_evidence_of_one_author(alone):
    found = alone.compare(write(100, 0, 400, kind=14), write(101, 0, 400, kind=14))
    assert "same author" not in found.verdict
    assert "unlike all that the model has seen" in " ".join(found.warnings)
    assert (found.cllr, found.validation) == (None, None)


def test_nor_is_a_population_of_another_kind(calibrated):
    found = calibrated.compare(write(100, 0, 400, kind=8), write(101, 0, 400, kind=8))
    assert "same author" not in found.verdict and found.cllr is None
    assert "unlike those of the Reference" in " ".join(found.warnings)
    assert "nearer to these" in found.advice


def test_typography_moves_nothing(alone):
    plain = SAME.replace(";", " - ").replace(":", "...").replace("water", '"fine"')
    typeset = plain.replace(" - ", "—").replace("...", "…").replace('"fine"', "“ﬁne”")
    typeset = typeset.replace("which", "wh-\nich") + " https://example.org/the?of=1"
    expected = alone.compare(KNOWN, plain).log10_lr
    assert alone.compare(KNOWN, typeset).log10_lr == pytest.approx(expected, abs=0.01)


def test_style_only_is_blind_to_a_shared_topic(general, alone):
    def ratios(verifier):
        known = [f"{text} the walrus ate an oyster." for text in KNOWN]
        unknowns = (
            f"{DIFFERENT} the {a} ate an {b}."
            for a, b in (("walrus", "oyster"), ("badger", "insect"))
        )
        return [verifier.compare(known, unknown).log10_lr for unknown in unknowns]

    assert len(set(ratios(Verifier(general.models, style_only=True)))) == 1
    assert len(set(ratios(alone))) == 2


def test_style_only_is_blind_to_the_topic_of_a_population(general, tmp_path):
    for number, own in enumerate(synthetic.authors(200, 4)):
        for work, text in enumerate(own):
            (tmp_path / f"{number}_{work}.txt").write_text(f"{text} the walrus ate.")
    verifier = Verifier(general.models, reference=tmp_path, style_only=True)
    found = [verifier.compare(KNOWN, f"{SAME} the {word} ate.") for word in ("walrus", "badger")]
    assert "grammar" in found[0].votes and found[0].votes == found[1].votes


def test_a_population_gives_a_validated_and_bounded_ratio(calibrated):
    same, different = calibrated.compare(KNOWN, SAME), calibrated.compare(KNOWN, DIFFERENT)
    # Twelve authors cannot vouch for a ratio of 1,000.
    assert 0.3 < same.log10_lr < 2.5 and -2.5 < different.log10_lr < -0.3
    measured = same.validation
    assert "12 authors of" in measured.basis
    assert measured.cllr_min <= measured.cllr == same.cllr < 0.6
    assert measured.intervals["cllr"][0] < measured.cllr < measured.intervals["cllr"][1]
    assert measured.intervals["false_same"][1] > 0


def test_a_population_whose_names_say_nothing_vouches_for_nothing(general, tmp_path):
    for number in range(48):
        (tmp_path / str(number % 12)).mkdir(exist_ok=True)
        (tmp_path / f"{number % 12}/{number}.txt").write_text(write(200 + number, 0))
    found = Verifier(general.models, reference=tmp_path).compare(KNOWN, SAME)
    assert found.verdict == "inconclusive" and found.cllr > 0.95


def test_a_population_is_fitted_once(general, population, monkeypatch):
    fits, fit = [], cohort.population_scorer
    monkeypatch.setattr(cohort, "population_scorer", lambda *a: fits.append(a) or fit(*a))
    verifier = Verifier(general.models, reference=population)
    assert verifier.compare(KNOWN, SAME).log10_lr > verifier.compare(KNOWN, DIFFERENT).log10_lr
    assert len(fits) == 1


def test_the_cases_author_leaves_the_population(general, population, calibrated, tmp_path):
    mixed = shutil.copytree(population, tmp_path / "mixed")
    (mixed / "suspect").mkdir()
    (mixed / "suspect/part.txt").write_text(KNOWN[0][:1200])
    (mixed / "suspect/another.txt").write_text(write(100, 9))
    found = Verifier(general.models, reference=mixed).compare(KNOWN, SAME)
    assert found.log10_lr == calibrated.compare(KNOWN, SAME).log10_lr
    assert "part.txt. They are left out, with 1 more text by their authors" in found.warnings[0]


def test_names_and_order_in_a_population_move_nothing(general, calibrated, tmp_path):
    texts = enumerate(synthetic.authors(200, 12))
    rows = [{"author": f"x{-a % 7}{a}", "text": text} for a, own in texts for text in own]
    (table := tmp_path / "others.jsonl").write_text("\n".join(map(json.dumps, reversed(rows))))
    found = Verifier(general.models, reference=table).compare(KNOWN, SAME)
    assert found.log10_lr == pytest.approx(calibrated.compare(KNOWN, SAME).log10_lr)


def test_too_few_authors_keep_the_stored_calibration(general, tmp_path):
    few = synthetic.collection(tmp_path / "few", 200, 4)
    found = Verifier(general.models, reference=few).compare(KNOWN, SAME)
    assert "calibrated as stored" in found.warnings[0]
    assert "5 authors at the least" in found.advice


def test_run_answers_as_compare_does(general, population, calibrated, tmp_path):
    pairs = tmp_path / "pairs.jsonl"
    pairs.write_text(json.dumps({"id": "a", "pair": [KNOWN[0], SAME]}))
    (result,) = calibrated.run(pairs, tmp_path / "out")
    expected = calibrated.compare(KNOWN[0], SAME).probability
    assert json.loads(result.path.read_text())["value"] == pytest.approx(expected, abs=6e-4)


def test_without_a_bundle_or_a_cohort_support_is_never_strong(general):
    verifier = Verifier(general.models, language="latin")
    known = [write(100, n, 3000) for n in range(25)]
    for unknown in (write(100, 30, 3000), write(101, 0, 3000, kind=8)):
        found = verifier.compare(known, unknown)
        assert abs(found.log10_lr) < 1.5 and found.cllr is None
        assert "only a weaker method" in found.warnings[0]


def test_a_flaw_is_scored_only_if_both_sides_and_the_population_have_it(
    general, calibrated, tmp_path
):
    for number, own in enumerate(synthetic.authors(200, 12)):
        for work, text in enumerate(own):
            (tmp_path / f"{number}_{work}.txt").write_text(text.upper())
    loud, known = Verifier(general.models, reference=tmp_path), [text.upper() for text in KNOWN]
    found = loud.compare(known, DIFFERENT.upper())
    assert found.log10_lr < -0.3 and "usual in the population" in " ".join(found.warnings)
    assert loud.compare(KNOWN, DIFFERENT.upper()).log10_lr == 0
    assert calibrated.compare(known, DIFFERENT.upper()).log10_lr == 0


def test_many_flawed_texts_make_one_short_list(alone):
    found = alone.compare([write(100, n).upper() for n in range(9)], SAME)
    assert found.warnings[0].endswith("; 6 more known texts cannot serve either.")
