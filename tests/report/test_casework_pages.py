import html
import re
import shlex

import pytest

from tests.synthetic import write
from verifier import Verifier
from verifier.report.legend import keys_of

NAMES = ("Ada", "Ben", "Cy")


@pytest.fixture(scope="module")
def verifier(models):
    return Verifier(models)


def test_a_page_says_how_to_repeat_it(verifier, tmp_path, cli):
    for number, name in enumerate(NAMES):
        (tmp_path / "them" / name).mkdir(parents=True)
        (tmp_path / "them" / name / "work.txt").write_text(write(200 + number, 0, 400))
    (asked := tmp_path / "-asked $(x).txt").write_text(write(201, 9))
    result = verifier.attribute(tmp_path / "them", asked, outsider=0.2, report=tmp_path / "r")
    page = (tmp_path / "r").read_text("utf-8")
    _, *arguments = shlex.split(html.unescape(re.search("<pre>(.*)</pre>", page)[1]))
    assert f"{result.texts[0].candidates[0].probability:.3f}" in cli(*arguments).out


@pytest.mark.parametrize(
    ("authors", "letters"),
    [("Hamilton jay Madison", "H J M"), ("Marlowe Middleton", "Ma Mi"), ("s01 s02", "A B")],
)
def test_candidates_are_drawn_by_their_initials_where_those_differ(authors, letters):
    assert [key.letters for key in keys_of(authors.split()).values()] == letters.split()
