"""From what is dropped and ticked to what a task is given."""

import json
import re
from html import unescape

import pytest

from tests.synthetic import write
from verifier.web.inputs import handle
from verifier.web.wording import plainly


def mail(sender, number):
    return f"From: {sender}\nSubject: Note {number}\n\n{write(len(sender), number, 100)}\n"


def mailbox(*senders):
    return "".join(f"From x Mon Jan 1 09:00:00 2001\n{mail(s, n)}\n" for n, s in enumerate(senders))


def edit(server, case, **edits):
    assert server.ask("POST", f"{case}edit", json.dumps(edits)).status == 204


def answer(server, case, name="result.json"):
    assert server.ask("POST", f"{case}run").headers["location"] == f"{case}answer"
    server.page(f"{case}answer")
    return server.ask("GET", f"{case}download/{name}").text


def test_the_texts_that_are_listed_are_those_that_are_scored(server):
    case, (home, work, other) = (
        server.new("compare"),
        (f"{n}@example.org" for n in ("a", "aw", "b")),
    )
    known = {
        "all.mbox": mailbox(home, other),
        "own.eml": mail(work, 5),
        "other.eml": mail(other, 6),
        "essay.txt": write(1, 7, 100),
        "unticked.txt": write(1, 8, 100),
        "inbox/a.eml": mail(home, 9),
        "inbox/b.eml": mail(other, 10),
        "inbox/c.txt": write(1, 11, 100),
    }
    for name, content in known.items():
        server.put(case, "known", name, content.encode())
    server.put(case, "questioned", "essay.txt", write(2, 0, 100).encode())
    server.page(case)
    edit(server, case, **{f"pick.known.{handle(each)}": "on" for each in (home, work)})
    edit(server, case, **{f"use.known.{handle('unticked.txt')}": ""})
    page = server.page(case)
    ticked = re.findall(r'aria-label="Use ([^"]*)" autocomplete="off" checked', page)
    assert sorted(ticked) == [f"all.mbox::{home}", *["essay.txt"] * 2, "inbox/a.eml", "own.eml"]
    assert "<b>4 texts</b>,\n400 words; 1 left out" in page

    texts = json.loads(answer(server, case))["texts"]
    assert sum(text["words"] for text in texts if text["side"] == "known") == 400
    # Files of one name on two sides are told apart.
    assert {"known/essay.txt", "questioned/essay.txt"} <= {text["name"] for text in texts}
    report = unescape(server.ask("GET", f"{case}download/report.html").text)
    assert f"-k known/all.mbox::{home} -k known/essay.txt" in report
    assert str(server.temporary) not in report


def test_corrections_outlive_new_files_and_new_options(server):
    server.put(case := server.new("attribute"), "candidates", "a.txt", b"So it was (Pike, 1998).")
    assert "2 words dropped" in server.page(case)
    edit(server, case, **{f"author.candidates.{handle('a.txt')}": "Ann", "option.keep_all": "on"})
    server.put(case, "candidates", "b.txt")
    page = server.page(case)
    assert 'value="Ann"' in page
    assert "words dropped" not in page
    assert "name the author of 1 text" in page


def test_a_document_is_set_against_one_author_or_several_with_its_options(server):
    server.put(case := server.new("sections"), "document", "a.txt", write(1, 0, 900).encode())
    quoting = f"{write(1, 1)}\n\nOn Monday, Bo wrote:\n> {write(2, 1, 300)}"
    server.put(case, "known", "b.txt", quoting.encode())
    server.put(case, "candidates", "Ann_c.txt")
    assert "but not both" in server.page(case)
    server.ask("POST", f"{case}remove/candidates/all")
    edit(server, case, **{"option.window": "300", "option.style_only": "on"})
    result = json.loads(answer(server, case))
    assert (result["against"], result["genre"]) == ("known", "style")
    report, page = (
        server.ask("GET", case + end).text for end in ("download/report.html", "answer")
    )
    assert "--window=300" in report
    assert "score it all with --keep-all" in report
    assert "score it all with “Keep everything”" in page


def test_removing_a_file_deletes_what_was_read_of_it(server):
    server.put(case := server.new("compare"), "known", "a.txt", b"A rare word: quillwort.")
    server.page(case)
    server.ask("POST", f"{case}remove/known/{handle('a.txt')}")
    assert not [path for path in server.files() if b"quillwort" in path.read_bytes()]


@pytest.mark.parametrize("number", ["0", "two", "-1", "9" * 5000])
def test_a_number_that_is_none_holds_the_case_back(server, number):
    edit(server, case := server.new("cluster"), **{"option.authors": number})
    assert "“Number of writers” takes a whole number" in server.page(case)


@pytest.mark.parametrize(
    ("message", "said"),
    [
        ("To score that, add --keep-all.", "To score that, tick “Keep everything” under Options."),
        ("Add other writers (--reference).", "Add other writers."),
        ("Name its encoding with --encoding (such as cp1252).", "Name its encoding under Options."),
    ],
)
def test_messages_name_the_controls_of_the_app(message, said):
    assert plainly(message) == said
