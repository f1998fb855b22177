import textwrap

import pytest

from tests.synthetic import write
from verifier.documents import prose_of

BODY = "\n".join(textwrap.wrap(write(1, 0, 900), 60))
LINES = BODY.split("\n")


def paged(layout):
    pages = ["\n".join(LINES[start : start + 20]) for start in range(0, len(LINES), 20)]
    return "".join(layout.format(page=page, n=n) for n, page in enumerate(pages, 7))


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        (
            "Title: A\n*** START OF THE PROJECT GUTENBERG EBOOK A\nNOVEL ***\n\nProduced by B\n\n"
            f"{BODY}\nEnd of Project Gutenberg's A\n*** END OF THIS PROJECT GUTENBERG EBOOK ***\nx",
            "Project Gutenberg's header and licence",
        ),
        (f"Op 1 mei schreef Ann:\n\n> Waar?\n>> Hier\n{BODY}", "quoted replies"),
        (f"{BODY}\n-----Original Message-----\nFrom: Ann\n\nHers", "quoted replies"),
        (f"{BODY}\n\nFrom: Ann\nSent: Monday\n\nHers", "quoted replies"),
        (f"From: Bo\nSubject: Plans\n\n{BODY}", "mail headers"),
        (f"{BODY}\n-- \nBo Berg\nDean", "signature block"),
        (BODY.replace("\n", "<nl>") + " <new> <addr1_FN>", "tags"),
        (paged("A NOVEL\n{page}\n\n- {n} -\n\f"), "running heads and page numbers"),
        (paged("A NOVEL {n}\n{page}\n"), "running heads and page numbers"),
        (
            paged("A NOVEL\n{page}\nPage {n} of 20\n").partition("\n")[2],
            "running heads and page numbers",
        ),
    ],
    ids=lambda value: value if len(value) < 40 else "",
)
def test_boilerplate_goes_and_is_counted(text, kind):
    prose = prose_of(text, "it")
    assert prose.text.split() == BODY.split()
    assert [name for name, _ in prose.dropped] == [kind]
    assert prose_of(text, "it", keep_all=True).text == text


@pytest.mark.parametrize(
    "text",
    [
        f"A scene.\n--\n{BODY}",
        "I read it at Project Gutenberg, where 3 < 4 and 5 > 2.\nThen I typed <b>this</b>.",
        "<<Ven aquí\n>>, dijo.",
        "> opens a line, and there is no other",
        paged("Chapter {n}\n{page}\n"),
        paged("{n}.\n{page}\n"),
        ">Ano,« řekl.\nA šel.",
        f"{BODY}\n--\n{write(1, 1, 40)}",
        "\n".join(f"Step {n}\n{line}" for n, line in enumerate(LINES)),
    ],
    ids=[
        "scenes",
        "mentions",
        "guillemets",
        "one line",
        "chapters",
        "sections",
        "ocr",
        "coda",
        "steps",
    ],
)
def test_what_only_resembles_boilerplate_stays(text):
    assert prose_of(text, "it").text == text
