import re
import textwrap

import numpy as np
import pytest

from tests.synthetic import write
from verifier.model.bundle import Bundle, find_bundles
from verifier.reference import Reference
from verifier.strategies.batch import Batch, Case
from verifier.strategies.machine import MACHINE, Machine, MachineWeights, occurrences
from verifier.text.document import Document
from verifier.text.normalise import TYPOGRAPHY

# Model-written.
TEXT = (
    'Libraries matter, and they don\'t cost much. One reader called hers "a second home" - a '
    "well-known phrase... Three things follow: rooms stay open late. Staff answer questions; "
    "children find books. Why close them? In 2019, nobody asked."
)
DISGUISES = {
    "curly quotes": lambda t: re.sub('"(.*?)"', r"“\1”", t).replace("'", "’"),
    "guillemets": lambda t: re.sub('"(.*?)"', r"« \1 »", t),
    "dashes": lambda t: t.replace(" - ", "—").replace("l-k", "l‑k"),
    "no dashes or quotes": lambda t: t.replace("-", " ").replace('"', ""),
    "ellipsis": lambda t: t.replace("...", "…"),
    "bold and headings": lambda t: (
        "## " + t.replace("matter", "**matter**").replace("much", "_much_")
    ),
    "bullets": lambda t: t.replace(": rooms", ":\n\n* rooms").replace(" Staff", "\n* Staff"),
    "numbered list": lambda t: t.replace(": rooms", ":\n\n1. Rooms").replace(
        " Staff", "\n2. Staff"
    ),
    "line breaks": lambda t: "\r\n".join(textwrap.wrap(t, 30, break_on_hyphens=False)),
    "hyphenation": lambda t: t.replace("questions", "ques-\ntions"),
    "spacing": lambda t: t.replace(". ", ".   ").replace(",", " ,").replace(" a ", "\xa0a\u200b "),
    "capitals and ligatures": lambda t: t.upper().replace("FIND", "ﬁnd"),
    "other numbers": lambda t: t.replace("2019", "3,000.5"),
}


def read(text):
    return Document(text, TYPOGRAPHY)


def weights_of(**by_phrase):
    keys = [occurrences(read(p.replace("_", " ")), "prose:1-2").keys[-1] for p in by_phrase]
    order = np.argsort(keys)
    return MachineWeights(
        "prose:1-2", np.array(keys)[order], np.array([*by_phrase.values()])[order], -1
    )


@pytest.mark.parametrize("disguise", DISGUISES.values(), ids=DISGUISES)
def test_layout_and_typography_leave_the_shipped_score_as_it_is(disguise):
    score = Bundle.open(find_bundles(None)["english"]).part(MACHINE).weights
    assert disguise(TEXT) != TEXT
    assert score(read(disguise(TEXT))) == score(read(TEXT)) != score(read(TEXT.replace(",", "")))


def test_a_run_counts_once_in_each_stretch():
    # Two stretches of 170. "delve" is thrice in the first, and "delve in" once; "in" is in both.
    text = "delve delve delve in " + "x " * 335 + "in"
    score = weights_of(delve=2.0, delve_in=0.5, absent=9.0, **{"in": -0.25})
    assert score(read(text)) == pytest.approx(-1 + (2 + 0.5 - 0.25 - 0.25) / 2)


def test_length_does_not_move_the_score():
    score, stretch = weights_of(the=1.0, river=2.0), "the river " + "x " * 168
    assert [score(read(stretch * times)) for times in (1, 2, 9)] == pytest.approx([2, 2, 2])
    # In a longer stretch, a use counts for less.
    assert score(read(stretch + "x " * 34)) == pytest.approx(-1 + 3 * 170 / 204)


def test_known_texts_count_by_their_words():
    known = [read("delve " * 170), read("x " * 510)]
    cases = [Case.of(known, read("delve " * 340)), Case.of([read("?!")], read("12"))]
    reference = Reference.of([Document(write(0, 0))])
    batch = Batch(cases, reference, resources={MACHINE: weights_of(delve=4.0)})
    np.testing.assert_allclose(Machine().features(batch), [[3, (3 - 3) / 4, 680], [-1, 0, 0]])
