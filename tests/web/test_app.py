"""The app as its user meets it, in Chromium."""

import json
import re
import shutil
import zipfile
from pathlib import Path

import pytest
from threadpoolctl import threadpool_limits

from tests.synthetic import write

ROOT = Path(__file__).parents[2]
EXAMPLES = ROOT / "examples"
AUDIT = (ROOT / "tests/report/audit.js").read_text("utf-8")
UNLABELLED = """[...document.querySelectorAll("input:not([hidden]), select, textarea, button")]
    .filter(e => !(e.labels.length || e.ariaLabel || e.textContent.trim())).map(e => e.outerHTML)"""
DECORATION = 'no alternative: <svg class="picture"'
MARKUP = "<img src=x onerror=alert(1)>"
TABLE, FREQUENCIES = {"Table (CSV)": "--csv"}, {"Word frequencies (CSV)": "--frequencies"}
# Each example as a command, and the options that write its tables.
COMMANDS = {
    "compare": ("-k F first.txt", {}),
    "attribute": ("writers disputed", TABLE | FREQUENCIES),
    "screen": ("writers submissions", TABLE),
    "sections": ("--candidates writers joint.txt", TABLE),
    "cluster": ("writers", TABLE | FREQUENCIES | {"Every pair (CSV)": "--matrix"}),
}


class User:
    def __init__(self, tab):
        self.tab = tab

    def start(self, title, button="Start"):
        self.tab.get_by_role("button", name=f"{button} {title}").click()
        self.sees("", "#go")

    def choose(self, side, files):
        """`files` has each name's content."""
        chosen = [{"name": n, "mimeType": "", "buffer": c.encode()} for n, c in files.items()]
        with self.tab.expect_file_chooser() as chooser:
            self.tab.click(f"#{side} >> text=Choose files")
        chooser.value.set_files(chosen)

    def drop(self, side, *paths):
        (zone := self.tab.locator(f"#{side} .drop")).scroll_into_view_if_needed()
        box, session = zone.bounding_box(), self.tab.context.new_cdp_session(self.tab)
        data = {"items": [], "files": list(map(str, paths)), "dragOperationsMask": 1}
        for event in ("dragEnter", "dragOver", "drop"):
            place = {"x": box["x"] + 9, "y": box["y"] + 9}
            session.send("Input.dispatchDragEvent", {"type": event, "data": data, **place})

    def sees(self, words, within="body"):
        self.tab.locator(within, has_text=words).first.wait_for()
        # A page shows its words a moment before its scripts listen.
        self.tab.wait_for_load_state()

    def run(self):
        self.tab.click("#go button")
        self.sees("", ".app-report")

    def download(self, label):
        with self.tab.expect_download() as download:
            self.tab.get_by_role("link", name=label, exact=True).click()
        return download.value.path().read_bytes()

    def finds_it_readable(self):
        self.tab.evaluate("document.querySelectorAll('details').forEach(e => e.open = true)")
        for width in (360, 1280):
            self.tab.set_viewport_size({"width": width, "height": 800})
            faults = self.tab.evaluate(AUDIT) + self.tab.evaluate(UNLABELLED)
            # The first page's pictures only repeat the headings beside them.
            assert [each for each in faults if not each.startswith(DECORATION)] == []


@pytest.fixture(autouse=True)
def one_thread():
    """The command sets this limit before it imports numpy. More threads move the last digit."""
    with threadpool_limits(1):
        yield


@pytest.fixture
def user(browser, server):
    """Whatever they do, no script may fail, and nothing may be fetched from elsewhere."""
    tab, faults = browser.new_page(), []
    tab.set_default_timeout(120_000)
    tab.on("pageerror", faults.append)
    tab.on("console", lambda line: "Content Security" in line.text and faults.append(line.text))
    tab.on("request", lambda r: r.url.startswith(server.address) or faults.append(r.url))
    tab.on("dialog", lambda box: box.accept("Cy") if box.type != "alert" else faults.append(box))
    tab.goto(server.address)
    yield User(tab)
    tab.close()
    assert faults == []


@pytest.mark.parametrize("task", COMMANDS)
def test_each_example_is_answered_as_on_the_command_line(user, task, cli, tmp_path, monkeypatch):
    user.tab.click(f"#try-{task}")
    user.sees("words", ".tally")
    user.tab.click("#intro button")
    for name in ("writers", "writers/F", "disputed", "submissions"):
        shutil.copytree(EXAMPLES / name, tmp_path / Path(name).name)
    for name in ("disputed/first.txt", "joint.txt"):
        shutil.copy(EXAMPLES / name, tmp_path)
    monkeypatch.chdir(tmp_path)
    arguments, tables = COMMANDS[task]
    outputs = {"Report": "--report", **tables}
    options = [f"{option}=out{option}.csv" for option in outputs.values()]
    printed = cli(task, "--json", *options, *arguments.split())
    user.tab.wait_for_selector(".app-report")
    assert user.download("Data (JSON)").decode() == printed.out
    for label, option in outputs.items():
        assert user.download(label) == Path(f"out{option}.csv").read_bytes()
    assert user.tab.locator(".answer").bounding_box()["y"] < 400
    assert user.tab.inner_text("h1") not in user.tab.title()
    user.finds_it_readable()


def test_a_class_is_dropped_checked_corrected_and_run_again(user, tmp_path):
    tab, students = user.tab, {"ann": 11, "bo": 12, "cy": 13}
    with zipfile.ZipFile(tmp_path / "submissions.zip", "w") as download:
        for name, number in students.items():
            (tmp_path / "earlier" / name).mkdir(parents=True)
            (tmp_path / "earlier" / name / "essay.txt").write_text(write(number, 0))
            download.writestr(f"{name}_{number}_90{number}_essay.txt", write(number, 1))
        download.writestr("dee_14_9014_essay.docx", "not a document")
    (tmp_path / "late.txt").write_text(write(12, 2))
    user.start("Which submissions are odd?")
    user.drop("earlier", tmp_path / "earlier")
    user.drop("new", tmp_path / "submissions.zip", tmp_path / "late.txt")
    user.sees("4 texts by 3 writers, 1,000 words 1 without a name", "#new .tally")
    user.sees("dee_14_9014_essay.docx is damaged", "#new .fault")
    user.finds_it_readable()

    with tab.expect_navigation():
        tab.click("#go button")
    user.sees("name the author of 1 text", "#go .fault")
    tab.get_by_label("Who wrote late.txt").fill("Bob")
    user.sees("No earlier work has this name", "#go")
    tab.get_by_label("Who wrote late.txt").fill("bo")
    tab.get_by_label("Use submissions.zip/bo_12").uncheck()
    user.sees("1 left out", "#new .tally")
    tab.reload()
    assert tab.get_by_label("Who wrote late.txt").input_value() == "bo"
    assert not tab.get_by_label("Use submissions.zip/bo_12").is_checked()

    def screened():
        return {(e["author"], e["text"]) for e in json.loads(user.download("Data (JSON)"))}

    user.run()
    own = {
        (name, f"new/submissions.zip/{name}_{n}_90{n}_essay.txt") for name, n in students.items()
    }
    assert screened() == {each for each in own if each[0] != "bo"} | {("bo", "new/late.txt")}
    assert "The user named bo as the author of" in user.download("Report").decode()

    tab.go_back()
    tab.get_by_label("Use submissions.zip/bo_12").check()
    user.sees("4 texts", "#new .tally")
    tab.get_by_role("link", name="Answer").click()
    user.sees("The case has changed since this answer")
    tab.get_by_role("link", name="Run it again").click()
    user.sees("4 texts", "#new .tally")
    tab.click("#options summary")
    tab.get_by_label("When to flag").select_option(label="At 2 to 1 against the student")
    user.run()
    assert screened() == own | {("bo", "new/late.txt")}
    assert "--threshold=2.0" in user.download("Report").decode()


def test_a_sender_is_picked_text_is_pasted_and_markup_stays_text(user, cli, tmp_path, monkeypatch):
    tab, name = user.tab, f"{MARKUP}.txt"
    senders = {MARKUP: 1, "Bo": 2}
    chat = "".join(
        f"0{day}/11/2026, 09:00 - {sender}: {write(number, day, 100)} {MARKUP}\n"
        for day in (1, 2, 3)
        for sender, number in senders.items()
    )
    pasted = f"\n{write(1, 9)} So it was (Pike, 1998). </textarea>{MARKUP}"
    user.start("Did this person write it?")
    user.choose("known", {name: chat})
    user.sees("choose whose writing you mean", "#go")
    tab.click("#questioned >> text=Paste text")
    with tab.expect_response("**/edit"):
        tab.get_by_label("Paste one text").locator("visible=true").fill(pasted)
    tab.reload()
    assert tab.input_value("#questioned textarea") == pasted
    user.finds_it_readable()
    tab.locator("fieldset").get_by_label(MARKUP).check()
    user.run()
    assert not tab.locator("main img").count()

    monkeypatch.chdir(tmp_path)
    Path(name).write_text(chat)
    Path("Pasted text.txt").write_text(pasted)
    printed = cli("compare", "--json", "-k", f"{name}::{MARKUP}", "Pasted text.txt")
    assert user.download("Data (JSON)").decode() == printed.out

    tab.get_by_role("link", name="Change the case").click()
    tab.get_by_role("link", name="Pasted text.txt").click()
    assert tab.locator(".prose del").all_inner_texts() == [" (Pike, 1998)"]
    assert tab.inner_text(".prose").strip() == pasted.strip()
    user.finds_it_readable()
    tab.get_by_role("link", name="Question").click()
    user.sees(name, ".cases")
    user.finds_it_readable()


def test_work_outlives_a_reload_and_stops_when_it_is_cancelled(user, server):
    tab, others = user.tab, server.files()
    user.start("Did this person write it?", "Try an example")
    user.sees("words", ".tally")
    before = server.files()
    tab.click("#go button", no_wait_after=True)
    worker = server.held_worker()
    tab.wait_for_selector("[data-then-reload] progress")
    tab.reload()
    user.sees(re.compile(r"\d:\d\d"), "#count")
    user.finds_it_readable()
    assert worker.is_running()
    tab.get_by_role("button", name="Cancel").click()
    user.sees("The work was cancelled", "#go")
    assert not worker.is_running()
    assert server.files() == before
    user.run()
    tab.get_by_role("button", name="Clear this case").click()
    user.sees("The case is cleared")
    assert server.files() == others
    tab.go_back()
    user.sees("This is no longer here")


def test_a_fault_in_scoring_is_explained_beside_the_texts(user, server):
    user.start("Which submissions are odd?")
    user.choose("earlier", {"Ann_one.txt": write(1, 0), "Bo_one.txt": write(2, 0)})
    user.choose("new", {"Ann_two.txt": "Too short.", "Bo_two.txt": "So is this."})
    user.sees("2 texts", "#new .tally")
    user.tab.click("#go button")
    user.sees("Ann: it has only 2 words to go by", "#go .fault")
    user.sees("2 texts by 2 writers", "#earlier .tally")
    assert str(server.temporary) not in user.tab.content()


def test_a_large_class_is_searched_and_corrected_from_the_keyboard(user, tmp_path):
    tab = user.tab
    with zipfile.ZipFile(tmp_path / "class.zip", "w") as download:
        for number in range(300):
            download.writestr(f"s{number:03}/essay.txt", f"A text by number {number}.")
    for key in ("Tab",) * 5 + ("Enter",):
        tab.keyboard.press(key)
    user.sees("Which of these people wrote it?", "h1")
    user.drop("candidates", tmp_path / "class.zip")
    user.sees("300 texts by 300 writers", ".tally")
    tab.get_by_label("Find a name").press_sequentially("s29")
    for key in ("Tab", "Tab", "Tab", "Enter"):
        tab.keyboard.press(key)
    user.sees("300 texts by 291 writers", ".tally")
    for key in ("Tab", "Tab", "Space"):
        tab.keyboard.press(key)
    user.sees("1 left out", ".tally")
    assert tab.evaluate("document.activeElement.ariaLabel") == "Use class.zip/s290/essay.txt"
    tab.get_by_label("Remove class.zip").click()
    tab.wait_for_selector("#candidates table", state="detached")
