"""What a student's word processor, and the citation manager in it, add to an essay."""

import io
import random
import zipfile
from pathlib import Path

import pytest

from verifier import VerifierError
from verifier.documents import read_document

ESSAY = Path(__file__).parents[1] / "fixtures/documents/essay"
OWN = "These are my own words, and there are more of them than of any other kind."
TRANSITIONAL = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
STRICT = "http://purl.oclc.org/ooxml/wordprocessingml/main"


@pytest.mark.parametrize("name", sorted(p.name for p in ESSAY.iterdir() if p.stem != "bare"))
def test_an_essay_in_any_format_gives_its_authors_words(name):
    prose = read_document(ESSAY / name)
    assert prose.text.split() == (ESSAY / "bare.txt").read_text("utf-8").split()
    kinds = {"title page or heading block", "reference lists", "footnotes", "captions"}
    assert {*kinds, "citations", "block quotations", "long quotations"} <= dict(
        prose.dropped
    ).keys()
    whole = " ".join(read_document(ESSAY / name, keep_all=True).text.split())
    assert all(part in whole for part in ("Okonkwo", "(Harlow, 2011)", "Ibid.", "Fenwick Press"))
    assert whole.isprintable()


def word(body, styles="", namespace=TRANSITIONAL):
    link = '<Relationships><Relationship Type="a/{}" Target="{}"/></Relationships>'
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr("_rels/.rels", link.format("officeDocument", "/word/main.xml"))
        archive.writestr("word/_rels/main.xml.rels", link.format("styles", "styles.xml"))
        archive.writestr("word/styles.xml", f'<w:styles xmlns:w="{namespace}">{styles}</w:styles>')
        archive.writestr(
            "word/main.xml", f'<w:document xmlns:w="{namespace}">{para(OWN)}{body}</w:document>'
        )
    return file.getvalue()


def run(text, setting=""):
    return f"<w:r><w:rPr>{setting}</w:rPr><w:t>{text}</w:t></w:r>"


def para(*parts, setting=""):
    runs = "".join(part if part.startswith("<") else run(part) for part in parts)
    return f"<w:p><w:pPr>{setting}</w:pPr>{runs}</w:p>"


def field(instruction):
    mark = '<w:r><w:fldChar w:fldCharType="{}"/></w:r>'.format
    formula = f"<w:r><w:instrText>{instruction}</w:instrText></w:r>"
    return mark("begin") + formula + mark("separate")


def control(setting, content):
    return f"<w:sdt><w:sdtPr>{setting}</w:sdtPr><w:sdtContent>{content}</w:sdtContent></w:sdt>"


END = '<w:r><w:fldChar w:fldCharType="end"/></w:r>'
STYLES = (
    '<w:style w:styleId="Zitat"><w:name w:val="Quote"/></w:style>'
    '<w:style w:styleId="Long"><w:name w:val="Mine"/><w:basedOn w:val="Zitat"/></w:style>'
    '<w:style w:styleId="Loop"><w:name w:val="Loop"/><w:basedOn w:val="Loop"/></w:style>'
    '<w:style w:styleId="B"><w:name w:val="EndNote Bibliography"/></w:style>'
    '<w:style w:styleId="Hint"><w:rPr><w:vanish/></w:rPr></w:style>'
)
LONG = "and so on " * 10


@pytest.mark.parametrize("namespace", [TRANSITIONAL, STRICT])
@pytest.mark.parametrize(
    ("body", "kept", "kind"),
    [
        (para("Hers", setting='<w:pStyle w:val="Long"/>'), "", "block quotations"),
        (para("So it is.", setting='<w:pStyle w:val="Loop"/>'), "So it is.", None),
        (para("Pike", setting='<w:pStyle w:val="B"/>'), "", "reference lists"),
        (para(run("Write here", '<w:rStyle w:val="Hint"/>')), "", "hidden text"),
        (control("<w:showingPlcHdr/>", para("Type")), "", "a template's prompts"),
        (control('<w:tag w:val="MENDELEY_BIBLIOGRAPHY"/>', para("Pike")), "", "reference lists"),
        (
            control(
                '<w:docPartObj><w:docPartGallery w:val="Cover Pages"/></w:docPartObj>', run("A")
            ),
            "",
            "title page or heading block",
        ),
        (
            para(field("ADDIN ZOTERO_BIBL {}"), "Pike") + para("Voss", END) + para("So it is."),
            "So it is.",
            "reference lists",
        ),
        (para("So it is ", field("ADDIN EN.CITE"), "(Pike)", END, "."), "So it is.", "citations"),
        (para(field("ADDIN ZOTERO_ITEM"), "Pike", END, " says so."), "Pike says so.", None),
        (para("It is ", field('HYPERLINK "citation"'), "(here)", END, "."), "It is (here).", None),
        (
            para("So it is.", run("12", '<w:vertAlign w:val="superscript"/>')),
            "So it is.",
            "footnotes",
        ),
        (
            para(f"So it is “{LONG}”", "<w:r><w:footnoteReference/></w:r>", "."),
            "So it is.",
            "long quotations",
        ),
    ],
    ids=lambda value: value if len(value or "") < 30 else "",
)
def test_word(read, namespace, body, kept, kind):
    prose = read("a.docx", word(body, STYLES, namespace))
    assert prose.text.split() == f"{OWN} {kept}".split()
    assert [name for name, _ in prose.dropped] == [kind] * bool(kind)


def test_an_indented_list_is_the_authors(read):
    indent, above = '<w:ind w:left="720"/>', para(f"{LONG * 2}as follows:")
    item = para(f"{LONG}again.", setting=f'{indent}<w:numPr><w:numId w:val="1"/></w:numPr>')
    assert not read("a.docx", word(above + item)).dropped
    quoted = read("a.docx", word(above + para(f"{LONG}again.", setting=indent)))
    assert quoted.dropped == (("block quotations", 31),)


@pytest.mark.parametrize(
    ("body", "kept", "kind"),
    [
        ('<t:section t:display="none"><t:p>No</t:p></t:section>', "", "hidden text"),
        ('<t:p><t:hidden-text t:is-hidden="true">No</t:hidden-text></t:p>', "", "hidden text"),
        ('<t:p t:style-name="P1">Hers</t:p>', "", "block quotations"),
        ('<t:p t:style-name="Bibliography_20_1">Pike</t:p>', "", "reference lists"),
        ('<t:section t:name="ZOTERO_BIBL {}"><t:p>Pike</t:p></t:section>', "", "reference lists"),
        ("<t:user-index><t:p>Bread</t:p></t:user-index>", "", "tables of contents and indexes"),
        (
            '<t:p>So it is <t:reference-mark-start t:name="ZOTERO_ITEM x"/>(Pike)'
            '<t:reference-mark-end t:name="ZOTERO_ITEM x"/>.</t:p>',
            "So it is.",
            "citations",
        ),
    ],
)
def test_open_document(read, body, kept, kind):
    urn = "urn:oasis:names:tc:opendocument:xmlns"
    prose = read(
        "a.fodt",
        f'<document xmlns:t="{urn}:text:1.0" xmlns:s="{urn}:style:1.0">'
        '<s:style s:name="P1" s:parent-style-name="Mine"/>'
        '<s:style s:name="Mine" s:parent-style-name="Quotations"/>'
        f"<body><t:p>{OWN}</t:p>{body}</body></document>",
    )
    assert prose.text.split() == f"{OWN} {kept}".split()
    assert [name for name, _ in prose.dropped] == [kind]


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        (rb"\ansicpg932 \'95\\\'8e\'a6\'83e\'83X\'83g", "表示テスト"),
        (rb"\ansicpg932 " + "テスト".encode("cp932"), "テスト"),
        (rb"\mac caf\'8es \'d2so\'d3", "cafés “so”"),
        (b"\\ansicpg1253 \xea\xe1\xe9 so", "και so"),
        ("\\ansi cafés".encode(), "cafés"),
        (rb"\ansi caf\u233\'e9s", "cafés"),
        (rb"\ansi\trowd One\cell two\cell\row more.", "One two more."),
        (
            rb"\ansi It {\shp{\*\shpinst{\sp{\sn a}{\sv 1}}{\shptxt is\par}}{\shprslt is}} so.",
            "It is so.",
        ),
        (
            rb"{\stylesheet{\s1 Quote;}{\s2\sbasedon1 Mine;}}\s2 Hers\par\pard So it is.",
            "So it is.",
        ),
        (rb"\ansi So it is {\field{\*\fldinst ADDIN EN.CITE}{\fldrslt (Pike)}}.", "So it is."),
    ],
)
def test_rich_text(read, content, expected):
    assert " ".join(read("a.rtf", rb"{\rtf1" + content + b"}").text.split()) == expected


@pytest.mark.parametrize("suffix", ["docx", "odt", "rtf", "pdf", "html"])
def test_a_damaged_file_is_read_or_refused_by_name(read, suffix):
    whole, chance = (ESSAY / f"typed.{suffix}").read_bytes(), random.Random(0)
    for _ in range(15):
        start = chance.randrange(len(whole))
        damaged = whole[:start] + chance.randbytes(3) + whole[start + chance.randrange(200) :]
        try:
            assert read(f"a.{suffix}", damaged).text
        except VerifierError as error:
            assert f"a.{suffix}" in str(error)
