"""Choosing a file's reader, and reducing what it finds to prose."""

import re
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path

from verifier.documents import annotated
from verifier.documents.cleaning import as_in_corpus, own_words, strip_boilerplate
from verifier.documents.layout import laid_out
from verifier.documents.plain import (
    MAX_FILE_BYTES,
    MAX_TEXT_BYTES,
    check_text,
    oversized,
    read_bytes,
    reading,
    unix_lines,
)
from verifier.documents.prose import Prose, UnsupportedError
from verifier.documents.source import COMPOUND_FILE, MAX_MARKUP_BYTES, SourceFile
from verifier.support.errors import VerifierError
from verifier.support.outputs import is_report


@dataclass(frozen=True)
class Format:
    """`module` has `pieces(source)`, and is imported when first needed, with its library.

    A file that opens with the `signature` is of this format, whatever it is called.
    """

    name: str
    module: str
    suffixes: str
    signature: bytes = b""
    limit: int = MAX_MARKUP_BYTES


FORMATS = (
    Format(
        "ODT",
        "odt",
        ".odt .ott .fodt",
        rb"PK.{28}mimetype[^/]+/vnd\.oasis\.\w+\.text",
        MAX_FILE_BYTES,
    ),
    Format("DOCX", "word", ".docx .docm .dotx", limit=MAX_FILE_BYTES),
    Format("EPUB", "epub", ".epub", rb"PK.{28}mimetypeapplication/epub\+zip", MAX_FILE_BYTES),
    Format("PDF", "pdf", ".pdf", rb"%PDF-", MAX_FILE_BYTES),
    Format("RTF", "rtf", ".rtf", rb"\{\\rtf"),
    Format("HTML", "web", ".html .htm .xhtml", rb"(?i)\s*<(!doctype html|html[ >])"),
    Format("TEI", "tei", ".xml .tei"),
    Format("Markdown", "markdown", ".md .markdown", limit=MAX_TEXT_BYTES),
    Format("e-mail", "mail", ".eml"),
)
_BY_SUFFIX = {suffix: each for each in FORMATS for suffix in each.suffixes.split()}
_SIGNATURES = [(re.compile(each.signature, re.DOTALL), each) for each in FORMATS if each.signature]
_CONVERTIBLE = {".doc", ".pages", ".wpd", ".wps", ".mobi", ".azw3", ".msg", ".mht", ".mhtml"}
# Files of these kinds are taken from folders. Any other is read as text only if it is named.
SUFFIXES = frozenset({".txt", ".text", *_BY_SUFFIX, *_CONVERTIBLE, *annotated.SUFFIXES})


def read_document(
    path: Path, encoding: str = "utf-8", keep_all: bool = False, *, as_corpus: bool = False
) -> Prose:
    """The author's prose in a file. With `keep_all`, all of its text.

    A text that is read `as_corpus` passes only the first stage of cleaning.
    """
    suffix = path.suffix.lower()
    with reading(path, encoding):
        kind = _BY_SUFFIX.get(suffix)
        limit = kind.limit if kind else MAX_FILE_BYTES if suffix in _CONVERTIBLE else MAX_TEXT_BYTES
        source = SourceFile(str(path), read_bytes(path, limit), encoding)
        kind = next((each for sign, each in _SIGNATURES if sign.match(source.data)), kind)
        if not source.data:
            raise VerifierError(f"{path} is empty.")
        if source.data.startswith(COMPOUND_FILE) and "Encrypted".encode("utf-16le") in source.data:
            raise source.locked()
        if source.data.startswith(COMPOUND_FILE) or (kind is None and suffix in _CONVERTIBLE):
            raise UnsupportedError(
                f"{path} is in an old or unsupported format. Open it, and save it as .docx or .txt."
            )
        if is_report(source.data):
            raise UnsupportedError(f"{path} is a report by this program.")
        if kind is None:
            return prose_of(source.text(), source.name, keep_all, as_corpus=as_corpus)
        return _clean(_read(source, kind, keep_all), source.name, keep_all, as_corpus)


def prose_of(text: str, name: str, keep_all: bool = False, *, as_corpus: bool = False) -> Prose:
    """The author's prose in a plain text, which `name` stands for in messages."""
    text = unix_lines(check_text(text, name))
    annotated.refuse_annotated(text, name)
    return _clean(Prose(text), name, keep_all, as_corpus)


def prose_of_html(markup: str, name: str, keep_all: bool = False) -> Prose:
    source = SourceFile(name, markup.encode("utf-8-sig", "replace"))
    return _clean(_read(source, _BY_SUFFIX[".html"], keep_all), name, keep_all)


def prose_of_mail(source: SourceFile, keep_all: bool = False) -> Prose:
    prose = _read(source, _BY_SUFFIX[".eml"], keep_all)
    try:
        return _clean(prose, source.name, keep_all)
    except VerifierError as error:
        # Any folder of mail has some that only pass another's on.
        raise UnsupportedError(str(error)) from error


def _read(source: SourceFile, kind: Format, keep_all: bool) -> Prose:
    with source.parsing(kind.name):
        reader = import_module(f"verifier.documents.formats.{kind.module}")
        pieces, size = [], 0
        for piece in reader.pieces(source):
            pieces.append(piece)
            if (size := size + len(piece.text)) > MAX_TEXT_BYTES:
                raise oversized(source.name)
    check_text("".join(piece.text for piece in pieces), source.name)
    return laid_out(pieces, kind.name, keep_all)


def _clean(prose: Prose, name: str, keep_all: bool, as_corpus: bool = False) -> Prose:
    if keep_all:
        return prose
    prose = strip_boilerplate(prose, name)
    return as_in_corpus(prose, name) if as_corpus else own_words(prose, name)
