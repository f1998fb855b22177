import csv
import json
import re
import shutil
from pathlib import Path

import numpy as np
import pytest

from tests.machines import FAVOURED, generate, train_anew
from tests.synthetic import write
from verifier import Verifier
from verifier.corpus.collection import read_collection
from verifier.corpus.texts import Text
from verifier.documents import Prose
from verifier.model.bundle import Bundle, find_bundles
from verifier.report.changed_habits import changed_habits
from verifier.strategies.machine import MACHINE
from verifier.tasks.results.screening import LANGUAGE_MODEL, PERSON
from verifier.tasks.screen import likeliest_classmate
from verifier.text.document import Document
from verifier.text.lexicon import Lexicon

EXAMPLES = Path(__file__).parents[2] / "examples"
KNOWN = [write(200, n, 400) for n in range(2)]


@pytest.fixture(scope="module")
def folder(general, tmp_path_factory):
    return train_anew(tmp_path_factory.mktemp("machine"), general.models)


@pytest.fixture(scope="module")
def aware(folder):
    return Verifier(folder)


@pytest.fixture(scope="module")
def new(writers):
    """A model wrote Ben's text, and Ed wrote Cy's. Di's is too short for the second alternative."""
    honest = {name: write(200 + number, 9, 400) for number, name in enumerate(writers)}
    return honest | {"Ben": generate(900, 400), "Cy": write(204, 8, 400), "Di": write(203, 9, 120)}


@pytest.fixture(scope="module")
def screened(aware, writers, new):
    return aware.screen(writers, new, threshold=1.5)


def test_compare_reports_it_apart_and_first(aware, verifier):
    by_model, honest = (aware.compare(KNOWN, text) for text in (generate(900), write(200, 9, 300)))
    assert by_model.machine_log10_lr > 1 > 0 > honest.machine_log10_lr
    assert by_model.log10_lr == verifier.compare(KNOWN, generate(900)).log10_lr
    assert "support for a language model" in by_model.summary.headline
    assert "language model" not in honest.summary.headline
    assert "does not rule one out" in honest.summary.found
    data = json.loads(by_model.json())
    assert (data["machine_log10_lr"], data["machine_reason"]) == (by_model.machine_log10_lr, None)


def test_an_author_who_always_wrote_so_is_not_flagged(aware):
    known = [generate(number, 400) for number in range(901, 904)]
    assert aware.compare(known, generate(900)).machine_log10_lr < 1


@pytest.mark.parametrize(
    ("known", "text", "options", "reason"),
    [
        (KNOWN, generate(900, 149), {}, "under 150 words"),
        (KNOWN, generate(900, 5001), {}, "over 5,000 words"),
        (write(200, 0, 149), generate(900), {}, "under 150 words of known texts"),
        (KNOWN[0], KNOWN[0], {}, "not weighed, because"),
        (
            KNOWN,
            " ".join(f"{w} {w[::-1]}x {w[1:]}q" for w in write(7, 0).split()),
            {},
            "running prose",
        ),
        (KNOWN, generate(900), {"style_only": True}, "content words"),
    ],
    ids=["short", "long", "little known", "a copy", "odd words", "style only"],
)
def test_what_was_not_validated_is_null_with_the_reason(folder, known, text, options, reason):
    found = Verifier(folder, language="english", **options).compare(known, text)
    assert (found.machine_log10_lr, found.machine_validation) == (None, None)
    assert reason in found.machine_reason


def test_mail_other_languages_and_older_bundles_give_null(aware, folder, verifier, tmp_path):
    mail = tmp_path / "m.eml"
    mail.write_text(f"From: a@example.org\nTo: b@example.org\nSubject: Hi\n\n{generate(900)}")
    shutil.copytree(folder / "english", tmp_path / "models/other")
    czech = Verifier(tmp_path / "models", language="czech")
    for found, reason in (
        (aware.compare(KNOWN, mail), "mail or chat"),
        (czech.compare(KNOWN, generate(900)), "not validated for Czech"),
        (verifier.compare(KNOWN, generate(900)), "bundle in use has no model"),
    ):
        assert found.machine_log10_lr is None
        assert reason in found.machine_reason


def test_each_flag_names_its_alternative_and_the_table_counts_both(screened):
    by_name = {each.author: each for each in screened.submissions}
    assert LANGUAGE_MODEL in by_name["Ben"].flagged_for
    assert (by_name["Cy"].flagged_for, by_name["Ada"].flagged_for) == ((PERSON,), ())
    assert (by_name["Ben"].most_like, by_name["Cy"].most_like) == (None, "Ed")
    assert (by_name["Di"].machine_log10_lr, by_name["Ada"].machine_reason) == (None, None)
    assert all(each.flagged == bool(each.flagged_for) for each in screened.submissions)
    assert screened.threshold.flagged == sum(each.flagged for each in screened.submissions)
    for row in screened.thresholds:
        limit = np.log10(row.ratio)
        person = {name for name, each in by_name.items() if each.log10_lr <= -limit}
        model = {"Ben"} if by_name["Ben"].machine_log10_lr >= limit else set()
        counts = len(person | model), len(person), len(model)
        assert (row.flagged, row.flagged_for_person, row.flagged_for_machine) == counts


def test_the_summary_names_who_was_flagged_and_for_what(screened):
    person, model = screened.summary.found.split("The submission")[1:]
    assert "Cy" in person and "unlike their earlier work" in person
    assert model.startswith(" of Ben is worded like a language model's")
    assert screened.summary.errors.startswith("By an estimate")


def test_a_model_alone_raises_a_flag_and_adds_to_the_honest_ones(aware, verifier, writers, new):
    # The student's own text, with the model's words put in.
    words = new["Ada"].split()
    words[::25] = FAVOURED * 4
    handed = new | {"Ada": " ".join(words)}
    found, unaware = (each.screen(writers, handed) for each in (aware, verifier))
    assert next(e for e in found.submissions if e.author == "Ada").flagged_for == (LANGUAGE_MODEL,)
    assert found.threshold.flagged == unaware.threshold.flagged + 1
    added = max(found.machine_validation.false_flags.values()) * 5 / 6
    assert found.threshold.honest_share == pytest.approx(unaware.threshold.honest_share + added)


def test_a_low_threshold_does_not_lower_the_bar_for_a_model(aware, writers, new):
    faint = (generate(n, 400, rate=0.012) for n in range(900, 960))
    text = next(t for t in faint if 0.3 < aware.compare(writers["Ada"], t).machine_log10_lr < 0.9)
    found = aware.screen(writers, new | {"Ada": text}, threshold=1.5)
    assert [e.author for e in found.submissions if LANGUAGE_MODEL in e.flagged_for] == ["Ben"]


def test_a_class_in_which_most_used_a_model_is_still_flagged(aware):
    earlier = {f"s{n}": write(n, 0, 400) for n in range(600, 612)}
    found = aware.screen(earlier, {name: generate(int(name[1:]), 400) for name in earlier})
    assert found.threshold.flagged_for_machine >= 11
    assert "With so many" in found.summary.next_step


def test_a_flag_has_habits_with_true_counts_and_lines_from_both_sides(screened, writers, new):
    for each in screened.submissions:
        assert bool(each.habits) == each.flagged
        for habit in each.habits:
            for side, texts in (
                (habit.new, [new[each.author]]),
                (habit.earlier, writers[each.author]),
            ):
                assert (side.line is None) == (side.uses == 0)
                assert not side.line or any("".join(side.line).strip("…") in t for t in texts)
        assert not each.flagged or any(h.earlier.line for h in each.habits)
    habits = next(each for each in screened.submissions if each.author == "Cy").habits
    word = next(each for each in habits if each.habit.isalpha())
    before, after = (
        re.findall(r"\w+", t).count(word.habit) for t in (" ".join(writers["Cy"]), new["Cy"])
    )
    assert (word.earlier.uses, word.new.uses, word.new.per_1000_words) == (
        before,
        after,
        after * 2.5,
    )


def test_wording_that_models_favour_is_shown_unless_it_is_the_subject(folder):
    def text(words):
        return Text("t", Prose(words))

    bundle, new = Bundle.open(folder / "english"), write(200, 9, 400)
    lexicon = Lexicon.of([Document(new)])
    new = text(f"{new} crucial, and fostering" + ". landscape" * 6)
    earlier = [text(f"{KNOWN[0]} fostering")]
    habits = changed_habits(earlier, new, lexicon, bundle.part(MACHINE).weights)
    favoured = {word for each in habits if each.favoured_by_models for word in each.habit.split()}
    assert favoured & set(FAVOURED) == {"crucial"}


def test_a_classmate_must_outweigh_the_search():
    def named(own, *classmates):
        return likeliest_classmate(own, np.array([-np.inf, *classmates]))

    # Among 5, a ratio of 100 is worth 20 against about 1.1. Among 300 it is worth a third.
    assert named(-1, 2, *[-2] * 4) == 1
    assert named(-1, 2, *[-2] * 299) is None
    assert named(-1, 2, 1.9, *[-2] * 3) is None
    assert named(0.1, 2, *[-2] * 4) is None
    assert named(-1) is None


def test_the_commands_print_the_limits_beside_the_answer(cli, folder, writers, new, save, tmp_path):
    earlier, handed = save("earlier", writers), save("new", {k: [v] for k, v in new.items()})
    screen = cli("screen", earlier, handed, "-m", folder, "--csv", tmp_path / "t.csv")
    compare = cli("compare", "-k", earlier / "Ben", handed / "Ben/0.txt", "-m", folder)
    for printed in (" ".join(each.out.split()) for each in (screen, compare)):
        for words in ("clears nobody", "parrot-1", "may itself be a model's", "on polished"):
            assert words in printed
    rows = {
        row["author"]: row
        for row in csv.DictReader((tmp_path / "t.csv").open(encoding="utf-8-sig"))
    }
    assert float(rows["Ben"]["machine_log10_lr"]) > 1
    assert LANGUAGE_MODEL in rows["Ben"]["flagged_for"]
    assert (rows["Di"]["machine_log10_lr"], "150" in rows["Di"]["machine_reason"]) == ("", True)


def test_the_shipped_answer_survives_a_word_processor_and_markdown(tmp_path):
    text = (EXAMPLES / "submissions/A_place.txt").read_text(encoding="utf-8")
    dressed = text.replace("'", "’").replace(" and ", " **and** ").replace(". ", ".  \n")
    (tmp_path / "dressed.md").write_text(dressed, encoding="utf-8")
    given = (text, dressed, tmp_path / "dressed.md", " ".join(text.split()))
    ratios = [Verifier().compare(EXAMPLES / "writers/A", each).machine_log10_lr for each in given]
    assert ratios[0] and ratios == pytest.approx([ratios[0]] * 4)


def test_the_shipped_model_was_held_to_its_false_flags():
    validation = Bundle.open(find_bundles(None)["english"]).part(MACHINE).validation
    assert any("learners" in group for group in validation.false_flags)
    assert max(validation.false_flags.values()) <= 0.02
    assert validation.found.keys() >= {"essays", "polished", "paraphrased"}


def test_the_shipped_model_flags_no_journalist_that_it_never_saw(pan_data):
    if not (news := pan_data / "authors/english-news").is_dir():
        pytest.skip("PAN_DATA has no authors/english-news")
    shipped, authors = Verifier(), read_collection(news).by_author.values()
    ratios = [shipped.compare(own[0].text, own[1].text).machine_log10_lr for own in authors]
    weighed = [each for each in ratios if each is not None]
    assert len(weighed) > 0.6 * len(ratios)
    assert max(weighed) < 1
