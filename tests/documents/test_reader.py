import io
import subprocess
import sys
import zipfile
import zlib
from email.message import EmailMessage
from pathlib import Path

import docx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from PIL import Image

from verifier import VerifierError
from verifier.documents import read_document, reader, source
from verifier.documents.formats import pdf

SAVED = Path(__file__).parents[1] / "fixtures/documents"
PROSE = (SAVED / "prose.txt").read_text("utf-8")
TEI = '<TEI xmlns="http://www.tei-c.org/ns/1.0"><text><body>{}</body></text></TEI>'


def flat(prose):
    return " ".join(prose.text.split())


def pdf_of(stream):
    """One page, with no table of contents: PDFium rebuilds that."""
    packed = zlib.compress(stream)
    return (
        b"%%PDF-1.4\n1 0 obj<</Type/Catalog/Pages 2 0 R>>endobj\n"
        b"2 0 obj<</Type/Pages/Kids[3 0 R]/Count 1>>endobj\n"
        b"3 0 obj<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]/Contents 4 0 R/Resources"
        b"<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>>>endobj\n"
        b"4 0 obj<</Filter/FlateDecode/Length %d>>stream\n%b\nendstream endobj\n"
        b"trailer<</Root 1 0 R>>"
    ) % (len(packed), packed)


@pytest.mark.parametrize("suffix", ["docx", "odt", "rtf"])
def test_a_word_processors_file_gives_its_prose_alone(suffix):
    prose = read_document(SAVED / f"marked.{suffix}")
    assert prose.text.split() == PROSE.split()
    assert dict(prose.dropped) == {
        "comments": 2,
        "deleted text": 3,
        "hidden text": 1,
        "running heads and page numbers": 4,
    }
    whole = read_document(SAVED / f"marked.{suffix}", keep_all=True)
    assert not whole.dropped
    assert all(part in whole.text for part in ("A remark", "out café", "unseen", "running head"))


@pytest.mark.parametrize("name", ["office.pdf", "browser.pdf"])
def test_a_printed_file_loses_its_margins(name):
    prose = read_document(SAVED / name)
    assert prose.text.replace("-\n", "-").split() == PROSE.split()
    assert [kind for kind, _ in prose.dropped] == ["running heads and page numbers"]


def test_a_hyphen_at_a_lines_end_is_an_ordinary_one(read):
    page = b"BT /F 12 Tf 14 TL 50 700 Td (It was a remark-) Tj (able day.) ' ET"
    assert read("a.pdf", pdf_of(page)).text == "It was a remark-\nable day.\n"


@pytest.mark.parametrize("shown", [0, 90, 180, 270])
@pytest.mark.parametrize("matrix", [b"1 0 0 1", b"0 1 -1 0", b"-1 0 0 -1", b"0 -1 1 0"])
def test_lines_keep_their_order_however_the_page_is_turned(read, shown, matrix):
    page = b"BT /F 12 Tf 14 TL %b 300 400 Tm (It was a) Tj (fine day, and) ' (we left.) ' ET"
    turned = pdf_of(page % matrix).replace(b"/Contents", b"/Rotate %d/Contents" % shown)
    assert read("a.pdf", turned).text == "It was a\nfine day, and\nwe left.\n"


def test_words_tracked_insertions_tables_and_quotations(read):
    document = docx.Document()
    inserted = f"<w:ins {nsdecls('w')}><w:r><w:t>inserted</w:t></w:r></w:ins>"
    document.add_paragraph("This was\t")._p.append(parse_xml(inserted))
    document.add_paragraph("So said another.", "Quote")
    document.add_table(1, 1).cell(0, 0).text = "in a cell"
    document.save(file := io.BytesIO())
    prose = read("a.docx", file.getvalue())
    assert prose.text == "This was inserted\n\nin a cell\n"
    assert prose.dropped == (("block quotations", 3),)


@pytest.mark.parametrize(
    ("name", "content", "expected"),
    [
        (
            "page.html",
            "<title>T</title><style>p{}</style><nav>Home</nav><p>Caf&eacute; <b>op</b>en<!-- c -->"
            "<del> shut</del></p><p>late<br>again<script>x()</script></p><p hidden>no</p>",
            "Café open late again",
        ),
        ("main.html", "<div>Menu</div><main><p>Mine</p></main><div>Others</div>", "Mine"),
        (
            "indented.html",
            "<h1>Hi</h1><blockquote>All of my text</blockquote>",
            "Hi All of my text",
        ),
        ("old.htm", b'<meta charset="windows-1252"><p>Ni\xf1o', "Niño"),
        ("page.txt", "<!DOCTYPE html><p>Saved as text</p>", "Saved as text"),
        (
            "notes.md",
            "---\ntitle: T\n---\n# My *own* [words](a.html)[^1]\n\n    indented\n\n> Hers\n\n"
            "```\nx = 1\n```\n\n[^1]: A note",
            "My own words indented",
        ),
        (
            "edition.xml",
            TEI.format(
                '<p>A re\n <lb break="no"/>mark<note>n</note>able <choice><sic>dya</sic><corr>day'
                "</corr></choice><del>x</del></p><fw>12</fw><sp><speaker>A</speaker><l>Go</l></sp>"
            ),
            "A remarkable day Go",
        ),
        (
            "entities.xml",
            '<!DOCTYPE TEI SYSTEM "tei.dtd" [<!ENTITY me "Ann">]>' + TEI.format("&me;&mdash;I"),
            "Ann—I",
        ),
        (
            "draft.fodt",
            '<document xmlns:t="urn:oasis:names:tc:opendocument:xmlns:text:1.0"><body>'
            '<t:tracked-changes><t:changed-region t:id="c"><t:deletion/></t:changed-region>'
            '</t:tracked-changes><t:p>Kept<t:change-start t:change-id="c"/> gone'
            '<t:change-end t:change-id="c"/><t:s/>too</t:p></body></document>',
            "Kept too",
        ),
        (
            "really-rtf.doc",
            r"{\rtf1\ansi Ni\'f1o{\footnote n} \deleted no \deleted0 "
            r'{\field{\*\fldinst{HYPERLINK "a.html"}}{\fldrslt{\ul link}}} \u-10179?\u-8704?}',
            "Niño link 😀",
        ),
    ],
    ids=lambda value: value if "." in str(value)[-5:] else "",
)
def test_markup_is_not_prose(read, name, content, expected):
    assert flat(read(name, content)) == expected


@pytest.mark.parametrize(
    ("subtype", "body"),
    [
        (
            "plain",
            "Sí, mañana.\n\nOn 1 May 2020, Ann\n<a@example.org> wrote:\n> ¿Vienes?\n\n-- \nBo\n",
        ),
        ("html", '<p>Sí, mañana.</p><div class="gmail_quote">Ann wrote:<blockquote>¿Vienes?'),
    ],
    ids=["plain", "html"],
)
def test_a_message_gives_what_its_sender_wrote(read, subtype, body):
    message = EmailMessage()
    message["Subject"] = "Re: plans"
    message.set_content(body, subtype, "iso-8859-1", "quoted-printable")
    message.add_attachment("Not hers", filename="other.txt")
    prose = read("a.eml", message.as_bytes())
    assert flat(prose) == "Sí, mañana."
    assert {"mail headers", "quoted replies", "names of attachments"} <= dict(prose.dropped).keys()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le"])
def test_a_byte_order_mark_outranks_the_option(read, encoding):
    assert read("a.txt", "\ufeffaño\r\n".encode(encoding), encoding="cp1253").text == "año\n"


def scan():
    Image.new("L", (20, 20)).save(file := io.BytesIO(), "PDF")
    return file.getvalue()


@pytest.mark.parametrize(
    ("name", "content", "advice"),
    [
        ("scan.pdf", scan(), "is a scan.*OCR"),
        ("locked.pdf", (SAVED / "locked.pdf").read_bytes(), "without the password"),
        ("old.doc", b"\xd0\xcf\x11\xe0....", "save it as .docx"),
        ("locked.docx", b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16le"), "password"),
        ("cut.docx", (SAVED / "marked.docx").read_bytes()[:900], "is damaged"),
        ("cut.rtf", (SAVED / "marked.rtf").read_bytes()[:9000], "is damaged"),
        ("data.xml", "<rows/>", "not TEI"),
        ("reply.txt", "> All\n> hers\n", "nothing but quoted replies.*--keep-all"),
        ("empty.odt", "", "is empty"),
    ],
    ids=lambda value: value if "." in str(value)[-5:] and len(value) < 12 else "",
)
def test_a_refusal_names_the_file_and_the_remedy(read, name, content, advice):
    with pytest.raises(VerifierError, match=f"{name}.*{advice}"):
        read(name, content)


def test_no_document_opens_another_file(read, tmp_path):
    (other := tmp_path / "other.txt").write_text("Elsewhere")
    declaration = f'<!DOCTYPE TEI [<!ENTITY x SYSTEM "{other.as_uri()}">]>'
    with pytest.raises(VerifierError, match="stands for another file"):
        read("a.xml", declaration + TEI.format("Mine &x;"))


def test_sizes_are_limited_after_unpacking(read, monkeypatch):
    monkeypatch.setattr(source, "MAX_MARKUP_BYTES", 10**6)
    monkeypatch.setattr(pdf, "MAX_FILE_BYTES", 10**6)
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("content.xml", " " * 2 * 10**6)
    packed = {"a.docx": file.getvalue(), "a.odt": file.getvalue(), "a.pdf": pdf_of(b" " * 2**21)}
    for name, content in packed.items():
        with pytest.raises(VerifierError, match="1 MB once unpacked"):
            read(name, content)
    monkeypatch.setattr(reader, "MAX_TEXT_BYTES", 1000)
    with pytest.raises(VerifierError, match="over the limit"):
        read("a.xml", f'<!DOCTYPE TEI [<!ENTITY x "{"a" * 99}">]>' + TEI.format("&x;" * 11))


def test_plain_text_needs_no_extra_and_other_formats_name_it():
    code = (
        "import sys; sys.modules.update(dict.fromkeys(['lxml', 'docx', 'pypdfium2', 'openpyxl']));"
        "from verifier.cli.app import main; main()"
    )
    command = [sys.executable, "-c", code, "text"]
    plain = subprocess.run([*command, SAVED / "prose.txt"], capture_output=True, check=True)
    assert plain.stdout.decode() == PROSE
    refused = subprocess.run([*command, SAVED / "marked.docx"], capture_output=True, check=False)
    assert refused.returncode == 2
    assert b"pip install '.[documents]'" in refused.stderr
