"""Books, scholarly editions, web pages and annotated text. All are model-written."""

import io
import re
import zipfile

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from verifier import VerifierError
from verifier.documents import UnsupportedError, prose_of

TEI = '<TEI xmlns="http://www.tei-c.org/ns/1.0"><text><body>{}</body></text></TEI>'
PAGE = (
    '<html xmlns="http://www.w3.org/1999/xhtml" xmlns:epub="http://www.idpf.org/2007/ops">'
    "<head><title/></head><body>{}</body></html>"
)


def tokens(words, space=" "):
    return f"<p>{space.join(f'<w>{word}</w>' for word in words.split())}</p>"


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        (
            "<head>Act 1</head><sp><speaker>A</speaker>\n<l>It rains,<stage>Bows.</stage>sir.</l>\n"
            "<l>How do<lb/>you do?</l></sp><lg><l>Well, I thank you.</l></lg>",
            "It rains, sir.\nHow do you do?\n\nWell, I thank you.",
        ),
        (
            "<p>He said <q>yes</q> to <bibl>Emma</bibl> twice.</p><cit><quote>Hers</quote><bibl>B"
            "</bibl></cit><listBibl><bibl>C</bibl></listBibl><figure><head>D</head></figure>",
            "He said yes to Emma twice.",
        ),
        (
            "<p>It <app><rdg>x</rdg><rdgGrp><rdg>y</rdg><lem>is</lem></rdgGrp></app> <app><note>n"
            "</note><rdg>so</rdg><rdg>z</rdg></app><surplus> so</surplus>.</p>",
            "It is so.",
        ),
        (
            tokens('He did n\'t say " no , sir " ( twice ) .', "\n"),
            'He didn\'t say "no, sir" (twice).',
        ),
        (tokens("Voici l' eau , enfin .", ""), "Voici l'eau, enfin."),
        (
            "<p><w> <form>It</form> <ana>PRON</ana> </w>\n<w> <form>is</form> <ana>V</ana> </w>\n"
            "<w> <form>.</form> <ana>PUNCT</ana> </w></p>",
            "It is.",
        ),
        ('<p><w join="right">can</w>\n<w>not</w>\n<w>go</w>\n<pc>!</pc></p>', "cannot go!"),
        ("<p>The <w>un</w>kind word , spaced.</p>", "The unkind word , spaced."),
    ],
)
def test_tei_gives_the_authors_words_as_they_were_written(read, body, expected):
    assert read("a.xml", TEI.format(body)).text == f"{expected}\n"


def test_an_entity_from_a_dtd_is_noted(read):
    prose = read("a.xml", '<!DOCTYPE TEI SYSTEM "tei.dtd">' + TEI.format("<p>It is &agr; so.</p>"))
    assert prose.text == "It is so.\n"
    assert prose.dropped == (("entities that another file defines", 1),)


@pytest.mark.parametrize(
    "page",
    [
        "<main hidden><p>Old view</p></main><main><p>My own words.</p></main>",
        '<article>My own words.</article><div class="comments-area"><p>No, they are not.</p></div>',
        '<div class="content sidebar"><p>My own words.</p></div><div class="sidebar"><p>Ad</div>',
        '<article>My own words.</article><div class="sidebar"><p>A longer advertisement.</div>',
        "My own<blockquote>Hers</blockquote>words.<figure><figcaption>A loaf</figcaption></figure>",
    ],
)
def test_a_page_keeps_the_right_part(read, page):
    assert read("a.html", page).text.split() == ["My", "own", "words."]


def book(**changes):
    names = ("title", "nav", "one%20a", "two", "ads")
    items = "".join(
        f'<item id="{n}" href="text/{n}.xhtml" properties="{"nav" * (n == "nav")}"/>' for n in names
    )
    spine = "".join(f'<itemref idref="{name}"/>' for name in names).replace('s"', 's" linear="no"')
    files = {
        "mimetype": "application/epub+zip",
        "META-INF/container.xml": '<container><rootfile full-path="b/a.opf"/></container>',
        "b/a.opf": f"<package><manifest>{items}</manifest><spine>{spine}</spine><guide>"
        '<reference type="title-page" href="text/title.xhtml"/></guide></package>',
        "b/text/two.xhtml": "<p>Then it&nbsp;cleared.<br>",
        "b/text/one a.xhtml": PAGE.format(
            '<p>It rained.<a epub:type="noteref">1</a></p><aside epub:type="footnote">Hard.</aside>'
        ),
        **{f"b/text/{name}.xhtml": PAGE.format(name) for name in ("title", "nav", "ads")},
        **changes,
    }
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        for name, content in files.items():
            if content:
                archive.writestr(name, content)
    return file.getvalue()


@pytest.mark.parametrize("name", ["a.epub", "a.bin"])
def test_a_book_gives_its_chapters_in_reading_order(read, name):
    prose = read(name, book())
    assert (prose.text, prose.format) == ("It rained.\n\nThen it cleared.\n", "EPUB")
    assert [piece.text.strip() for piece in prose.asides] == ["title", "nav", "1", "Hard.", "ads"]


def test_a_locked_or_incomplete_book_is_refused(read):
    lock = '<encryption><CipherReference URI="b/{}"/></encryption>'.format
    assert read("a.epub", book(**{"META-INF/encryption.xml": lock("font.otf")})).text
    with pytest.raises(UnsupportedError, match=r"a\.epub is locked by DRM"):
        read("a.epub", book(**{"META-INF/encryption.xml": lock("text/two.xhtml")}))
    with pytest.raises(VerifierError, match=r"a\.epub is damaged.*lacks b/text/two"):
        read("a.epub", book(**{"b/text/two.xhtml": ""}))


@pytest.mark.parametrize(
    ("notation", "content"),
    [
        ("CoNLL-U", "# text = It is.\n" + "1\tIt\tit\tPRON\t_\t_\t0\troot\t_\t_\r\n" * 3),
        ("SubRip", "1\n00:00:01,000 --> 00:00:02,500\nIt is.\n"),
        ("WebVTT", "WEBVTT\n\n00:01.000 --> 00:02.500\nIt is.\n"),
        ("SubStation", "[Script Info]\nTitle: A\n"),
        ("SubViewer", "0:00:01.000,0:00:02.000\nIt is.\n\n" * 2),
        ("vertical", "It\tPP\tit\nis\tVBZ\tbe\n.\tSENT\t.\n" * 4),
        ("word/TAG", "The/DT loaf/NN was/VBD small/JJ ./. " * 3),
        ("treebank", "( (S (NP (PRP It)) (VP (VBZ is))))"),
        ("CHAT", "@Begin\n@Participants:\tCHI Child\n*CHI:\tit is .\n"),
        ("LaTeX", "% An essay\n\\documentclass{article}\nIt is."),
    ],
)
def test_annotated_text_is_refused_by_name_whatever_the_file_is_called(read, notation, content):
    for keep_all in (False, True):
        with pytest.raises(UnsupportedError, match=rf"a\.txt is .*{notation}.*cannot be read as"):
            read("a.txt", content, keep_all=keep_all)


def test_annotated_text_is_also_known_by_its_suffix_or_root(read):
    with pytest.raises(UnsupportedError, match="CoNLL-U"):
        read("a.conllu", "1 It it")
    with pytest.raises(UnsupportedError, match="TTML subtitles"):
        read("a.xml", "<tt><p>It is.</p></tt>")
    mention = "We left at 10:30 --> late, and I typed \\documentclass and/NOT much else."
    assert prose_of(mention, "it").text == mention


WORDS = st.sampled_from([" bread ", " oven ", " 12 ", " , ", ' " ', " (Pike, 1998) ", "\n"])


def elements(names):
    def element(inner):
        parts = st.tuples(st.sampled_from(names.split(",")), st.lists(inner, max_size=4))
        return parts.map(lambda p: f" <{p[0]}>{''.join(p[1])}</{p[0].split()[0]}> ")

    return st.recursive(WORDS, element, max_leaves=15)


RTF = r"{ } \par \cell \super \pard \li720 \s1 \v \footnote \field \fldinst \fldrslt \shptxt \*"
DOCUMENTS = st.one_of(
    elements("p,l,w,pc,form,ana,app,rdgGrp,lem,rdg,choice,note,stage,quote,bibl,lb").map(
        lambda body: ("a.xml", TEI.format(body))
    ),
    elements('p,main,main hidden="",article,div class="sidebar",sup,blockquote,pre,li').map(
        lambda body: ("a.epub", book(**{"b/text/two.xhtml": PAGE.format(body)}))
    ),
    st.lists(WORDS | st.sampled_from([f"{each} " for each in RTF.split()]), max_size=20).map(
        lambda parts: ("a.rtf", r"{\rtf1 " + "".join(parts) + "}")
    ),
)


@settings(max_examples=100, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(DOCUMENTS, st.booleans())
def test_any_markup_is_refused_or_gives_only_its_own_words(read, document, keep_all):
    try:
        text = read(*document, keep_all=keep_all).text
    except VerifierError as error:
        assert re.search("is empty|has nothing but|ends too soon", str(error))
        return
    known = {"bread", "oven", "Pike", "It", "rained", "Hard", "title", "nav", "ads"}
    assert set(re.findall("[A-Za-z]+", text)) <= known
    assert text.replace("\n", "").isprintable()
