"""PDF, through PDFium."""

import math
import re
import threading
import zlib
from collections.abc import Iterator
from contextlib import closing, suppress
from statistics import mode
from typing import Any

import pypdfium2

from verifier.documents.formats.typeset import is_raised, typeset_pieces
from verifier.documents.pages import Line
from verifier.documents.plain import MAX_FILE_BYTES, MAX_TEXT_BYTES, oversized
from verifier.documents.prose import Aside, Piece, UnsupportedError, raised
from verifier.documents.source import SourceFile
from verifier.support.errors import VerifierError

MAX_PAGES = 10_000

# PDFium joins a line that ends in a hyphen to the next, and leaves a mark of its own there.
_LINE = re.compile(r"([^\r\n\x02\ufffe]+)([\x02\ufffe])?")
_NUMBER = re.compile(r"[0-9]+")
_LETTERS = re.compile(r"[^\W\d]{1,8}")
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
    yield from typeset_pieces(pages)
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
    # PDFium orders lines as the page is shown, so it is shown with its text upright.
    with closing(page.get_textpage()) as text:
        turns = _quarter_turns(text)
        if page.get_rotation() == 90 * turns:
            yield from _upright_lines(text, turns)
            return
    page.set_rotation(90 * turns)
    with closing(page.get_textpage()) as text:
        yield from _upright_lines(text, turns)


def _quarter_turns(text: Any) -> int:
    """How often the page must be turned clockwise for most of its text to be upright."""
    count = text.count_chars()
    angles = (
        pypdfium2.raw.FPDFText_GetCharAngle(text, n) for n in range(0, count, count // 15 + 1)
    )
    return int(mode([round(-angle / (math.pi / 2)) % 4 for angle in angles] or [0]))


def _upright_lines(text: Any, turns: int) -> Iterator[Line]:
    content = text.get_text_range()
    units = done = 0

    def box(place: int) -> Line:
        """Where a character stands. It must be asked for them in their order."""
        nonlocal units, done
        # PDFium counts in UTF-16.
        units, done = units + len(content[done:place].encode("utf-16le")) // 2, place
        index = pypdfium2.raw.FPDFText_GetCharIndexFromTextIndex(text, units)
        left, bottom, right, top = text.get_charbox(index, loose=True) if index >= 0 else (0,) * 4
        for _ in range(turns):
            left, bottom, right, top = bottom, -right, top, -left
        return Line("", -bottom, left, top - bottom)

    for found in _LINE.finditer(content):
        start, end = found.span(1)
        numbers = list(_NUMBER.finditer(content, start, end))
        letters = [word.start() for word in _LETTERS.finditer(content, start, end)]
        probes = letters[:: len(letters) // 3 + 1] or [start]
        boxes = {at: box(at) for at in sorted({start, *probes, *(n.start() for n in numbers)})}
        usual = sorted((boxes[at] for at in probes), key=lambda each: each.size)[len(probes) // 2]
        characters = list(found[1])
        for number in numbers:
            if is_raised(boxes[number.start()], usual):
                characters[number.start() - start : number.end() - start] = raised(number[0])
        line = "".join(characters) + ("-" if found[2] else "")
        yield Line(line, usual.depth, boxes[start].left, usual.size)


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
