"""Every task's page in Chromium: on a desk, on a phone, from the keyboard and in print."""

from functools import cache
from pathlib import Path

import pytest

from tests.synthetic import write
from verifier import Verifier

AUDIT = Path(__file__).with_name("audit.js").read_text("utf-8")
UNFOLD = "document.querySelectorAll('details').forEach(each => each.open = true)"
EXAMPLES = Path(__file__).parents[2] / "examples"
WRITERS, DISPUTED = EXAMPLES / "writers", EXAMPLES / "disputed"
DESK, PHONE = 1280, 360
# A name with nowhere to break is the hardest to fit.
LONG_NAME = "Featherstonehaugh_Cholmondeley_2031_final_essay_resubmitted"
NAMED = {LONG_NAME + letter: [write(n, k) for k in (0, 1)] for n, letter in enumerate("abc")}
TASKS = {
    "compare": lambda v: v.compare(WRITERS / "F", DISPUTED / "first.txt"),
    "attribute": lambda v: v.attribute(WRITERS, DISPUTED),
    "screen": lambda v: v.screen(WRITERS, EXAMPLES / "submissions"),
    "sections": lambda v: v.sections(EXAMPLES / "joint.txt", candidates=WRITERS),
    "cluster": lambda v: v.cluster(WRITERS),
    "sections alone": lambda v: v.sections(EXAMPLES / "joint.txt"),
    "compare long names": lambda v: v.compare(write(0, 0), f"{LONG_NAME * 2} {write(0, 1, 60)}"),
    "cluster long names": lambda v: v.cluster(NAMED),
    "attribute long names": lambda v: v.attribute(NAMED, write(0, 2)),
    "screen long names": lambda v: v.screen(
        NAMED, {name: [write(9, len(own[0]))] for name, own in NAMED.items()}
    ),
}
each_task = pytest.mark.parametrize("task", TASKS)


@pytest.fixture(scope="module")
def show(browser):
    """Opens a task's page, with scripts off, and returns the tab and the result."""
    verifier, tab = Verifier(), browser.new_page(java_script_enabled=False)

    @cache
    def made(task):
        result = TASKS[task](verifier)
        return result, result.html()

    def load(task, width=DESK, media="screen"):
        result, page = made(task)
        tab.set_viewport_size({"width": width, "height": 800})
        tab.emulate_media(media=media)
        tab.set_content(page)
        return tab, result

    return load


@each_task
@pytest.mark.parametrize("width", [DESK, PHONE])
def test_everything_fits_and_can_be_read(show, task, width):
    tab, _ = show(task, width)
    tab.evaluate(UNFOLD)
    assert tab.evaluate(AUDIT) == []


@each_task
def test_the_first_screen_has_the_whole_answer_and_the_statistics_are_folded(show, task):
    tab, result = show(task)
    answer = tab.locator(".answer")
    assert tab.inner_text("h1") == result.summary.headline
    assert answer.locator("dd").all_inner_texts() == [text for _, text in result.summary.parts]
    assert answer.bounding_box()["y"] + answer.bounding_box()["height"] < 800
    assert not any(word in tab.inner_text("body") for word in ("Cllr-min", "Tippett", "SHA-256"))


@each_task
def test_print_has_all_that_is_folded(show, task):
    tab, _ = show(task)
    tab.evaluate(UNFOLD)
    parts = [
        text.replace("Save as SVG", "").split() for text in tab.locator("details").all_inner_texts()
    ]
    tab, _ = show(task, 670, "print")
    assert [text.split() for text in tab.locator("details").all_inner_texts()] == parts
    assert "SHA-256" in tab.inner_text("body")
    assert tab.evaluate(AUDIT) == []


@each_task
def test_the_keyboard_opens_every_section_and_shows_where_it_is(show, task):
    tab, _ = show(task)
    focused = "(e => [e.tagName, getComputedStyle(e).outlineStyle])(document.activeElement)"
    for _ in range(100):
        if not tab.locator("details:not([open])").count():
            return
        tab.keyboard.press("Tab")
        tag, outline = tab.evaluate(focused)
        assert outline != "none"
        if tag == "SUMMARY":
            tab.keyboard.press("Enter")
    pytest.fail("a hundred presses of Tab left a section closed")


@pytest.mark.parametrize(
    ("style", "fault"),
    [
        (".note { color: #999 }", "contrast"),
        ("svg .step { fill: #777 }", "contrast"),
        ("table { min-width: 30rem }", "too wide"),
        ("svg.wide { display: block }", "too small"),
        ("svg text { font-size: 30px }", "cut off"),
        ("svg text { font-size: 30px }", "overlap"),
        ("figure { overflow-x: auto } svg { min-width: 36rem }", "chart scrolls"),
    ],
)
def test_the_audit_finds_a_planted_fault(show, style, fault):
    tab, _ = show("compare", PHONE)
    tab.evaluate("rules => document.querySelector('style').append(rules)", style)
    tab.evaluate(UNFOLD)
    assert any(each.startswith(fault) for each in tab.evaluate(AUDIT))
