import zipfile

import pytest

from verifier.documents import prose_of, read_document
from verifier.documents.outline import Outline
from verifier.documents.typed_headings import typed_headings

NAMES = ("Alpha", "Bravo", "Charlie", "Delta")
BODY = {name: f"{name} " + "went down to the river and came back again. " * 6 for name in NAMES}
# Each heading with its level, and the text that follows it.
PLAY = [
    (1, "Act I", ""),
    (2, "Scene 1", BODY["Alpha"]),
    (2, "Scene 2", BODY["Bravo"]),
    (1, "Act II", ""),
    (2, "Scene 1", BODY["Charlie"]),
    (2, "Scene 2", BODY["Delta"]),
]
PLACES = ["Act I, Scene 1", "Act I, Scene 2", "Act II, Scene 1", "Act II, Scene 2"]
# Titles that no wording gives away.
BOOK = [(n, title.replace("Act", "Tide").replace("Scene", "Wave"), t) for n, title, t in PLAY]
WORD = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"


def typed(rows):
    return "".join(f"{title}\n\n{text}\n\n" for _, title, text in rows)


def page(rows):
    body = "".join(
        f"<h{n}>{title}<span class='pagenum'>7</span></h{n}><p>{text}</p>"
        for n, title, text in rows
    )
    return f"<html><body><nav><h1>Menu</h1></nav>{body}</body></html>"


def markdown(rows):
    aside = "> Another's words, which go.\n\n"
    return "".join(f"{'#' * n} {title}\n\n{text and aside + text}\n\n" for n, title, text in rows)


def tei(rows):
    heads = [
        f"<head>{title}</head><stage>Enter all</stage><p>{text}</p>" for _, title, text in rows
    ]
    acts = (f"<div>{a}<div>{b}</div><div>{c}</div></div>" for a, b, c in (heads[:3], heads[3:]))
    return f"<TEI><text><front><div><head>Cast</head></div></front><body>{''.join(acts)}</body></text></TEI>"  # noqa: E501


def flat_odt(rows):
    body = "".join(f'<h t:outline-level="{n}">{title}</h><p>{text}</p>' for n, title, text in rows)
    space = "urn:oasis:names:tc:opendocument:xmlns:text:1.0"
    return f'<document xmlns:t="{space}"><body>{body}</body></document>'


def epub(rows):
    return {"1.xhtml": page(rows[:3]), "2.xhtml": page(rows[3:])}


def docx(rows):
    def link(kind, target):
        return f'<Relationships><Relationship Type="x/{kind}" Target="{target}"/></Relationships>'

    body = "".join(
        f'<w:p><w:pPr><w:pStyle w:val="Kop{n}"/></w:pPr><w:r><w:t>{title}</w:t></w:r></w:p>'
        f"<w:p><w:r><w:t>{text}</w:t></w:r></w:p>"
        for n, title, text in rows
    )
    styles = (
        '<w:style w:styleId="Kop1"><w:name w:val="heading 1"/></w:style>'
        '<w:style w:styleId="Kop2"><w:pPr><w:outlineLvl w:val="1"/></w:pPr></w:style>'
    )
    return {
        "_rels/.rels": link("officeDocument", "d.xml"),
        "_rels/d.xml.rels": link("styles", "s.xml"),
        "d.xml": f'<w:document xmlns:w="{WORD}"><w:body>{body}</w:body></w:document>',
        "s.xml": f'<w:styles xmlns:w="{WORD}">{styles}</w:styles>',
    }


@pytest.mark.parametrize("keep_all", [False, True])
@pytest.mark.parametrize(
    ("suffix", "write"),
    {
        "html": page,
        "md": markdown,
        "xml": tei,
        "fodt": flat_odt,
        "epub": epub,
        "docx": docx,
    }.items(),
)
def test_a_format_marks_its_headings(tmp_path, suffix, write, keep_all):
    path, content = tmp_path / f"book.{suffix}", write(BOOK)
    if isinstance(content, str):
        path.write_text(content)
    else:
        with zipfile.ZipFile(path, "w") as archive:
            for name, text in content.items():
                archive.writestr(name, text)
    prose = read_document(path, keep_all=keep_all)
    outline = Outline.of(prose)
    expected = [place.replace("Act", "Tide").replace("Scene", "Wave") for place in PLACES]
    assert [outline.at(prose.text.index(name)) for name in NAMES] == expected
    # An edition's headings are not in its prose.
    opening = "Charlie" if suffix == "xml" and not keep_all else "Tide II"
    assert outline.divisions[2].start == prose.text.index(opening)


def test_an_editions_divisions_go_by_their_numbers_if_they_have_no_heading(tmp_path):
    acts = (f'<div type="act" n="{n}"><p>{BODY[name]}</p></div>' for n, name in enumerate(NAMES, 1))
    (path := tmp_path / "play.xml").write_text(f"<TEI><text>{''.join(acts)}</text></TEI>")
    prose = read_document(path)
    assert Outline.of(prose).label(prose.text.index("Bravo"), len(prose.text)) == "Act 2 to Act 4"


def test_plain_text_keeps_the_heading_that_went_with_its_title_page():
    prose = prose_of(f"Name: Ann Lee\nCourse: ENG 101\n\n{typed(PLAY)}", "play")
    assert prose.text.lstrip().startswith("Alpha")
    assert [Outline.of(prose).at(prose.text.index(name)) for name in NAMES] == PLACES


@pytest.mark.parametrize(
    ("first", "after", "label"),
    [
        ("Act I\n", "Act II", "Act I"),
        ("Act I\n", None, "Act I to Act II"),
        ("Scene 2", "Act II", "Act I, Scene 2"),
        ("Act I\n", "Scene 2", "Act I, Scene 1"),
        ("Scene 2", None, "Act I, Scene 2 to Act II"),
        ("Act I\n", "Charlie", "Act I to within Act II, Scene 1"),
        ("Act I\n", "Bravo", "Act I, Scene 1 to within Act I, Scene 2"),
        ("Bravo", "Act II", "part of Act I, Scene 2"),
    ],
)
def test_a_stretch_is_named_by_its_ends(first, after, label):
    prose = prose_of(typed(PLAY), "play", keep_all=True)
    end = prose.text.index(after) if after else len(prose.text)
    assert Outline.of(prose).label(prose.text.index(first), end) == label


def test_a_table_of_contents_and_a_lone_heading_divide_nothing():
    listed = prose_of(f"Act I\nAct II\n\n{typed(PLAY)}", "play", keep_all=True)
    assert [", ".join(each.titles) for each in Outline.of(listed).divisions] == PLACES
    lone = prose_of(f"Chapter 1\n\n{BODY['Alpha']}", "story", keep_all=True)
    assert Outline.of(lone).label(0, 100) is None


@pytest.mark.parametrize(
    ("line", "level"),
    [
        *((line, 1) for line in ("BOOK THE SECOND", "Part Two: Winter", "Première partie")),
        *((line, 2) for line in ("Actus Primus,", "ACTVS, IIII. SCAENA, 1.", "Chapter 12")),
        *((line, 2) for line in ("CHAPTER XIV. The Storm", "Erstes Kapitel", "Capítulo 3")),
        *((line, 2) for line in ("第三章 雨", "Chapter Twenty-One", "## Chapter 2")),
        *((line, 3) for line in ("Scena Quarta.", "SCENE II. A room.", "Escena primera")),
        ("IV.", 4),
        *((line, 0) for line in ("Act an Orators part before.", "Chapter 3 shows that it is so.")),
        *((line, 0) for line in ("Part I must, and soon", "Book one, and come", "Actions speak")),
        ("as is said in\nChapter 3. Then it ends.", 0),
    ],
)
def test_typed_headings_are_told_from_sentences(line, level):
    assert [heading.level for heading in typed_headings(line)] == [level] * bool(level)
