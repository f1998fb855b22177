"""PDF, through PDFium."""

import re
import threading
import zlib
from collections.abc import Iterator
from contextlib import closing, suppress
from typing import Any

import pypdfium2

from verifier.documents.pages import Line, without_running_heads
from verifier.documents.plain import MAX_FILE_BYTES, MAX_TEXT_BYTES, oversized
from verifier.documents.prose import Aside, Piece, UnsupportedError
from verifier.documents.source import SourceFile
from verifier.support.errors import VerifierError

MAX_PAGES = 10_000

# PDFium joins a line that ends in a hyphen to the next, and leaves a mark of its own there.
_LINE = re.compile(r"([^\r\n\x02\ufffe]+)([\x02\ufffe])?")
_STREAM = re.compile(rb"(?<!end)stream\r?\n")
# A scanner's stamp or a page number is not a page of text.
_LEAST_CHARACTERS = 40
_NOT_THREAD_SAFE = threading.Lock()


def pieces(source: SourceFile) -> Iterator[Piece]:
    _check_streams(source)
    with _NOT_THREAD_SAFE, closing(_open(source)) as document:
        if len(document) > MAX_PAGES:
            raise VerifierError(f"{source.name} is over the limit of {MAX_PAGES:,} pages.")
        pages, scans, size = [], [], 0
        for number in range(len(document)):
            with closing(document[number]) as page:
                pages.append(list(_lines(page)))
                characters = sum(len(line.text) for line in pages[-1])
                if characters < _LEAST_CHARACTERS and _has_picture(page):
                    scans.append(number + 1)
            if (size := size + characters) > MAX_TEXT_BYTES:
                raise oversized(source.name)
    if not size or len(scans) > len(pages) / 2:
        raise UnsupportedError(
            f"{source.name} is a scan: its pages are pictures, not text. Run OCR on it (with "
            "OCRmyPDF, for one), and check the result."
        )
    yield from without_running_heads(pages)
    for number in scans:
        yield Piece(f"\n{number}\n", Aside.PICTURES)


def _open(source: SourceFile) -> Any:
    try:
        return pypdfium2.PdfDocument(source.data)
    except pypdfium2.PdfiumError as error:
        if error.err_code in (pypdfium2.raw.FPDF_ERR_PASSWORD, pypdfium2.raw.FPDF_ERR_SECURITY):
            raise source.locked() from error
        raise


def _lines(page: Any) -> Iterator[Line]:
    with closing(page.get_textpage()) as text:
        units = 0
        content = text.get_text_range()
        start = 0
        for found in _LINE.finditer(content):
            # PDFium counts in UTF-16.
            units += len(content[start : found.start()].encode("utf-16le")) // 2
            start = found.start()
            index = pypdfium2.raw.FPDFText_GetCharIndexFromTextIndex(text, units)
            bottom = text.get_charbox(index, loose=True)[1] if index >= 0 else 0
            yield Line(found[1] + ("-" if found[2] else ""), -bottom)


def _has_picture(page: Any) -> bool:
    return any(True for _ in page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE]))


def _check_streams(source: SourceFile) -> None:
    """PDFium inflates a page's content without limit. It never inflates pictures to read text."""
    size = 0
    view = memoryview(source.data)
    for found in _STREAM.finditer(source.data):
        if (
            b"/Image"
            not in source.data[max(found.start() - 300, 0) : found.start()].rpartition(b"obj")[2]
        ):
            for length in _inflated(view[found.end() :]):
                source.check_unpacked(size := size + length, MAX_FILE_BYTES)


def _inflated(data: memoryview) -> Iterator[int]:
    """The sizes of the parts of the compressed stream that `data` begins with, if it does."""
    inflater = zlib.decompressobj()
    with suppress(zlib.error):
        for start in range(0, len(data), 4096):
            yield len(inflater.decompress(data[start : start + 4096]))
            if inflater.eof:
                return
