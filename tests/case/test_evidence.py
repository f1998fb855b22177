"""What a general model's ratio must and must not depend on, with the shipped models too."""

from itertools import pairwise
from pathlib import Path
from random import Random

import pytest

from tests import synthetic
from tests.synthetic import write
from verifier import Verifier

EXAMPLES = Path(__file__).parents[2] / "examples"
WRITERS = {
    folder.name: [path.read_text("utf-8") for path in sorted(folder.glob("*.txt"))]
    for folder in sorted((EXAMPLES / "writers").iterdir())
}


def recut(texts, pieces, chance):
    """The same words in other files."""
    words = " ".join(texts).split(" ")
    borders = [0, *sorted(chance.sample(range(1, len(words)), pieces - 1)), len(words)]
    return [" ".join(words[a:b]) for a, b in pairwise(borders)]


@pytest.mark.parametrize(
    "options",
    [{}, {"style_only": True}, {"language": "my-own"}, {"reference": EXAMPLES / "submissions"}],
    ids=["general", "style", "other", "few others"],
)
def test_how_the_known_words_are_cut_into_files_does_not_matter(options):
    verifier, chance = Verifier(**options), Random(0)
    for own, other in zip("ABC", "AEF", strict=True):
        known, questioned = WRITERS[own][1:], WRITERS[other][0]
        given = verifier.compare(known, questioned).log10_lr
        for pieces in (1, 2, 6):
            found = verifier.compare(recut(known, pieces, chance), questioned).log10_lr
            assert found == pytest.approx(given, abs=0.08)


@pytest.mark.parametrize("options", [{}, {"language": "my-own"}], ids=["general", "other"])
def test_more_words_give_more_evidence_on_both_sides(general, options):
    verifier = Verifier(general.models, **options)

    def mean(words, step):
        pairs = [(write(a, 0, words), write(a + step, 1, words)) for a in range(100, 106)]
        return sum(verifier.compare(*pair).log10_lr for pair in pairs) / len(pairs)

    assert 0 < mean(90, 0) < mean(400, 0)
    assert mean(400, 1) < mean(90, 1) < 0
    # Far beyond the lengths of training, evidence levels off, and does not change sides.
    assert mean(12_000, 0) > 0.3 and mean(12_000, 1) < mean(12_000, 0) - 0.3


def test_a_population_of_another_kind_gives_way_to_the_stored_model(general, tmp_path):
    wrong = synthetic.collection(tmp_path / "others", 200, 12, kind=9)
    known, questioned = write(100, 0, 400), write(101, 0, 400)
    found = Verifier(general.models, reference=wrong).compare(known, questioned)
    alone = Verifier(general.models).compare(known, questioned)
    assert found.log10_lr == pytest.approx(alone.log10_lr, abs=0.3)
    assert "unlike those of the Reference, so it counts for only" in " ".join(found.warnings)


def test_the_kind_that_is_assumed_is_named_and_validated_on(general):
    verifier = Verifier(general.models)
    for number, kind in ((1, "letters"), (2, "diaries")):
        pairs = [(write(a, 0, kind=number), write(a, 1, kind=number)) for a in range(100, 106)]
        found = [verifier.compare(*pair).kind for pair in pairs]
        assert found.count(kind) > 2 >= len(set(found) - {None})


def test_sides_of_different_kinds_give_no_support_for_two_authors():
    essay = WRITERS["A"][0]
    chat = " ".join(
        f"{start} {verb} the {thing} {end}"
        for start in ("lol i just", "hmm did u", "ok so i", "brb gonna")
        for verb in ("reinstall", "reboot", "try")
        for thing, end in (("driver", "?? "), ("kernel", "... thx"), ("wifi", ", no luck :("))
    )
    found = Verifier().compare(essay, chat)
    assert found.verdict == "inconclusive" and found.validation is None
    assert "different kinds of text" in " ".join(found.warnings)
