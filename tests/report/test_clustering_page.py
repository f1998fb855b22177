"""The page of `cluster`, and figures saved as SVG."""

import re
from base64 import b64decode
from pathlib import Path
from xml.etree.ElementTree import fromstring

import pytest

from tests.synthetic import write
from verifier import Verifier
from verifier.report.clustering import short_names, shortened
from verifier.report.dendrogram import Dendrogram
from verifier.report.svg import figures_of

WRITERS = Path(__file__).parents[2] / "examples/writers"
HOSTILE = '<script>"&\x01</svg></figure>'
SVG = "{http://www.w3.org/2000/svg}"


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    folder = tmp_path_factory.mktemp("clustering")
    texts = {HOSTILE: WRITERS / "A", "Ben": WRITERS / "B", "Di": WRITERS / "D/meal.txt"}
    return Verifier().cluster(texts, 3, report=folder / "page.html", figures=folder), folder


def test_the_page_opens_with_the_answer_and_lists_the_groups(saved, read):
    result, folder = saved
    page, group = read(folder / "page.html"), result.clusters[result.texts[2].cluster - 1]
    assert "<h1>The 5 texts, shared among 3 writers as you asked</h1>" in page.source
    _, members, stability, _ = page.row(str(group.number))
    assert members.split() == ["B", "B/journey.txt", "B", "B/meal.txt"]
    assert stability.startswith(f"{group.stability:.2f}")
    assert page.row("Alone")[1].endswith("D/meal.txt")


def test_the_cut_parts_the_joins_that_were_made_from_the_rest(saved):
    result, _ = saved
    tree = Dendrogram.of(result)
    assert [fork.is_made for fork in tree.forks] == [True, True, False, False]
    assert all((fork.probability > tree.cut) == fork.is_made for fork in tree.forks)
    assert tree.low <= tree.forks[-1].probability < tree.forks[0].probability <= tree.high
    bands = {n: sorted(tree.leaves[first : first + rows]) for n, first, rows in tree.bands}
    assert bands == {each.number: list(each.members) for each in result.clusters}
    assert abs(tree.forks[0].first[1] - tree.forks[0].second[1]) == 1


def test_a_saved_figure_is_the_one_linked_and_needs_no_page(saved):
    _, folder = saved
    page = (folder / "page.html").read_text("utf-8")
    links = dict(re.findall(r'download="([^"]*)"[^>]*base64,([^"]*)', page))
    assert {*links} == {path.name for path in folder.glob("*.svg")} == {"dendrogram.svg", "map.svg"}
    for name, address in links.items():
        source = (folder / name).read_bytes()
        assert b64decode(address) == source
        root = fromstring(source)
        words = [each.text for each in root.iter(f"{SVG}text")]
        assert {"Ben", HOSTILE.replace("\x01", "\ufffd")} <= set(words)
        assert len({each.get("fill") for each in root.iter(f"{SVG}circle")} - {"inherit"}) == 3
        assert b"var(" not in source


def test_the_pages_rules_become_attributes_as_a_browser_would_apply_them():
    page = """<style>:root { --ink: #111 } .red { --hue: #f00; } /* rect { fill: pink } */
    g.red rect { fill: var(--hue); margin: 0 } rect { fill: var(--ink); stroke: blue }
    rect + text { fill: white } svg.narrow text { font-size: 9px }
    @media print { rect { stroke: grey } }</style>
    <figure><svg data-name="a" viewBox="0 0 9 9"><g class="red"><rect/><text>&nbsp;</text></g>
    <text/><rect style="stroke: var(--ink)"/></svg><figcaption>A <b>b</b></figcaption></figure>
    <figure><svg viewBox="0 0 9 9"></svg></figure>
    <figure><svg data-name="a" viewBox="0 0 9 9"></svg></figure>"""
    figures = figures_of(page)
    assert [*figures] == ["a.svg", "a-2.svg"]
    _, description, _, (inner, beside), lone, outer = fromstring(figures["a.svg"])
    assert inner.attrib == {"fill": "#f00", "stroke": "blue"}
    assert outer.attrib == {"fill": "#111", "stroke": "#111"}
    assert (beside.attrib, lone.attrib, description.text) == ({"fill": "white"}, {}, "A b")


@pytest.mark.parametrize("count", [2, 45])
def test_a_set_of_any_size_has_both_figures(count):
    result = Verifier().cluster([write(200 + n % 5, n, 60) for n in range(count)])
    figures = figures_of(result.html())
    assert figures["map.svg"].count("<circle") == figures["dendrogram.svg"].count('"leaf"') == count


def test_a_long_group_is_cut_short_but_counts_all_its_authors(read, tmp_path):
    texts = {
        name: [write(200, 10 * size + n, 60) for n in range(size)]
        for name, size in (("A", 9), ("B", 2))
    }
    Verifier().cluster(texts, 1, report=tmp_path / "page.html")
    members = read(tmp_path / "page.html").row("1")[1]
    assert members.endswith("and 3 more. By known authors, in all: A 9B 2")


def test_names_lose_what_they_share_and_keep_their_ends():
    assert short_names(["in/ab/x.txt", "in/ac/x.txt"]) == ["ab/x.txt", "ac/x.txt"]
    assert short_names(["t.csv, row 2", "t.csv, row 3"]) == ["row 2", "row 3"]
    assert [shortened("abcdefghij", letters) for letters in (10, 7)] == ["abcdefghij", "abc…hij"]
