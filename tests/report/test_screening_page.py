import re

import pytest

from tests.machines import generate, train_anew
from tests.synthetic import write
from verifier import Verifier
from verifier.report.figures import signed

MARKUP = "<b onclick=x>Flo {{ 7 * 7 }}"
# Too few to calibrate on, which takes time.
NAMES = ("Ada", "Ben", "Cy", MARKUP)
EARLIER = {name: [write(200 + n, k, 400) for k in range(3)] for n, name in enumerate(NAMES)}
NEW = {name: write(200 + n, 9, 500) for n, name in enumerate(NAMES)}


@pytest.fixture(scope="module")
def aware(general, tmp_path_factory):
    return Verifier(train_anew(tmp_path_factory.mktemp("machine"), general.models))


def test_it_flags_whom_the_result_flags(general, tmp_path, read):
    new = NEW | {"Ada": write(300, 0, 500), "Gus": write(301, 0, 500)}
    result = Verifier(general.models).screen(EARLIER, new, threshold=1.5, report=tmp_path / "r")
    page, odd = read(tmp_path / "r"), result.submissions[0]
    assert [each.author for each in result.submissions if each.flagged] == ["Ada"]
    assert "1 of 4 submissions is flagged" in page.text
    assert page.row("Ada")[1:] == [
        "500 / 1,200",
        signed(odd.log10_lr),
        odd.verdict,
        "another person",
    ]
    assert page.source.count('class="flag"') == 1
    assert page.row("1.5 to 1 (used)")[1:3] == ["1", f"{result.threshold.honest:.1f}"]
    assert "no earlier work" in page.row("Gus")[2]
    assert "A language model was not weighed for 4 submissions" in page.text
    assert MARKUP in page.text


def test_a_flag_for_a_model_quotes_the_text_as_text(aware, tmp_path, read):
    text = re.sub(r"(\S+ ){12}", r"\g<0>< ", generate(900, 400))
    result = aware.screen(EARLIER, NEW | {"Ben": text}, threshold=10, report=tmp_path / "r")
    page, ben = read(tmp_path / "r"), result.flagged_first[0]
    assert f"Ben {'? '.join(ben.flagged_for)}?" in page.text
    assert page.row("Ben")[4:] == [signed(ben.machine_log10_lr), " and ".join(ben.flagged_for)]
    assert page.row("10 to 1 (used)")[1:4] == ["1", str(len(ben.flagged_for) - 1), "1"]
    assert " &lt; " in page.source and " < " not in page.source
    for habit in ben.habits:
        lines = (" ".join("".join(s.line).split()) for s in (habit.earlier, habit.new) if s.line)
        assert all(line in page.text for line in lines)
    assert "parrot-1" in page.text


def test_the_comparison_page_gives_the_ratio_and_its_limits(aware, tmp_path, read):
    result = aware.compare(EARLIER["Ben"], generate(900), report=tmp_path / "r")
    page = read(tmp_path / "r")
    assert signed(result.machine_log10_lr) in page.text
    assert result.machine_validation.limits in page.text
    assert page.row("Essays")[1] == f"{result.machine_validation.found['essays']:.0%}"
