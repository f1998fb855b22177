import re

import numpy as np
import pytest

from verifier.support.results import Comparison, Validation
from verifier.support.summary import NOT_THE_CHANCE, UNMEASURED, one_in, without_options
from verifier.tasks.compare import verdict


def validation(false_same=1 / 12, false_different=0.2, cllr=0.7):
    intervals = {"false_same": (0, 1 / 8), "false_different": (0, 0.25)}
    return Validation(cllr, 0.6, false_same, false_different, intervals, 300, "", "short notes")


def summary(log10_lr, measured, warnings=(), cllr=None):
    said = verdict(log10_lr), "english", "general", None, warnings
    return Comparison(0.5, log10_lr, *said, {}, cllr, (), measured, "Add more.").summary


def test_shares_are_said_as_people_say_them():
    shares = (0, 1 / 150, 1 / 38, 0.083, 0.26, 0.41, 0.77, 0.97, 1)
    assert ", ".join(one_in(share).removeprefix("about ") for share in shares) == (
        "none, 1 in 150, 1 in 40, 1 in 12, 1 in 4, 2 in 5, 3 in 4, nearly all, all"
    )


def test_no_share_is_said_to_be_far_from_what_it_is():
    for share in np.geomspace(1e-5, 0.94, 2000):
        some, among = (int(n.replace(",", "")) for n in re.findall(r"[\d,]+", one_in(share)))
        assert some / among == pytest.approx(share, rel=0.13)


@pytest.mark.parametrize(
    ("log10_lr", "found", "error", "other"),
    [
        (
            0.7,
            "5 times likelier if the known author wrote it",
            "to the known author in about 1 in 12 of the tests where someone else was the writer "
            "(the true rate may be as high as 1 in 8)",
            "1 in 5",
        ),
        (
            -1.31,
            "20 times likelier if someone else wrote it",
            "to someone else in about 1 in 5 of the tests where the known author was the writer "
            "(the true rate may be as high as 1 in 4)",
            "1 in 12",
        ),
    ],
)
def test_the_error_given_is_the_one_that_this_answer_could_be(log10_lr, found, error, other):
    said = summary(log10_lr, validation())
    assert found in said.found
    assert error in said.errors and other not in said.errors
    assert "The tests were on short notes." in said.errors and NOT_THE_CHANCE in said.errors


def test_an_inconclusive_answer_gives_both_errors_and_no_ratio():
    said = summary(0.29, validation(false_different=0))
    assert "likelier" not in said.found and "1 in 12" in said.errors
    assert re.search(r"none of the tests .* as high as 1 in 4\)", said.errors)
    assert said.next_step == "Count this neither for nor against anyone. Add more."


@pytest.mark.parametrize("cllr", [None, 0.5])
def test_an_untested_answer_has_no_rate_and_is_not_called_evidence(cllr):
    said = summary(2.5, None, cllr=cllr)
    assert said.errors.startswith("Not known") and (said.errors == UNMEASURED) == (cllr is None)
    assert said.next_step.startswith("Do not act on an untested answer")


@pytest.mark.parametrize("cllr", [0.9, 1.1])
def test_a_method_that_was_no_help_says_so(cllr):
    assert ("no better than" in summary(0.5, validation(cllr=cllr)).errors) == (cllr > 1)


def test_options_can_be_left_out():
    assert without_options("Add texts (--reference), two (or more).") == "Add texts, two (or more)."
