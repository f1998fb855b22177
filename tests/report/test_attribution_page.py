from tests.synthetic import write
from verifier import Verifier

MARKUP = "<b onclick=x>Flo {{ 7 * 7 }}"
NAMES = ("Ada", "Ben", "Cy", "Di", "Ed", "Hal", MARKUP)
WRITERS = {name: [write(200 + n, k, 400) for k in range(3)] for n, name in enumerate(NAMES)}


def signed(value):
    return f"{value:+.2f}".replace("-", "−")


def test_the_attribution_page_has_the_cases_own_figures(models, tmp_path, read):
    asked = [write(201, 9, 600), write(203, 9, 600).upper()]
    result = Verifier(models).attribute(
        WRITERS, asked, prior={"Ben": 4}, outsider=0.1, report=tmp_path / "r"
    )
    page, (named, flawed) = read(tmp_path / "r"), result.texts
    first, second, *_ = named.candidates
    assert (named.best, flawed.best) == ("Ben", None)
    assert "Ben is named for 1 of 2 texts" in page.text
    findings = [row[2:] for row in page.rows if row[0] in ("1", "2")]
    assert findings[0][0] == f"B Ben {first.probability:.0%}"
    assert second.author in findings[0][1]
    assert findings[1] == ["no evidence"]
    assert page.row(f"1 {named.text}")[1:] == [signed(each) for each in result.table[0]]
    assert page.row("All")[1:3] == ["21", str(result.accuracy["right_first"])]
    assert page.row("C Cy")[1] == "3"
    assert ["B Ben", "36%"] in page.rows
    assert page.source.count("<circle") == 2 * 21
    assert MARKUP in page.text

    marker = named.markers[0]
    rates = (marker.rate, marker.rate_first, marker.rate_second)
    (row,) = (row for row in page.rows if row[1:] == [f"{rate:.1f}" for rate in rates])
    assert row[0].startswith(marker.habit)
    assert (" here" in row[0]) == (marker.rate < marker.rate_second)

    measured = result.validation
    assert page.row("Cllr the cost")[1] == f"{measured.cllr:.2f}"
    assert f"{measured.problems} {measured.basis}" in page.text
    assert "A Tippett plot of those problems" in page.text
