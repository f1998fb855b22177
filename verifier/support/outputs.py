"""Telling this program's earlier outputs, which a new one may replace, from every other file."""

import csv
import os
import re
from collections.abc import Iterable
from contextlib import suppress
from io import StringIO
from pathlib import Path

from verifier.support.errors import VerifierError

# A picture has no headings to know it by, so this goes into its metadata.
PLOT_MARK = "ROC and calibration curves by pan-verifier"
FIGURE_MARK = "A figure of an authorship report by pan-verifier"
# The first cell of a table whose other headings are the names of texts.
MATRIX_CORNER, FREQUENCIES_CORNER = "log10_lr of one author", "word, in percent"
# A PDF keeps its metadata at its end, and a plot is far smaller than this.
_OPENING_BYTES = 1_000_000

_REPORT = re.compile(rb"Content-Security-Policy.*\s*<title>Authorship report")
_CANDIDATES = r'(,(log10_lr|probability) [^,\r\n]*|,"(log10_lr|probability) ([^"]|"")*")*'
# A table is known by all of its headings, so one to which its reader added a column is theirs.
_HEADINGS = (
    rf"text,best,verdict,someone_else,[a-z0-9_,]*warnings{_CANDIDATES}",
    r"author,text,log10_lr,flagged,[a-z0-9_,]+,warnings"
    r"(,machine_log10_lr,machine_reason,flagged_for,habits)?",
    rf"start,end,part,log10_lr,[a-z0-9_,]+,opening{_CANDIDATES}(,label,across_log10_lr)?",
    r"text,cluster,[a-z0-9_,]+,warnings",
    r"corpus,id,answer,language,bundle,[a-z0-9_,]+,(fault|cautions)",
)
# How each kind of output opens. A new kind needs a line here, or it can be written only once.
_OPENINGS = (
    *(rf"{headings}\r?\n" for headings in _HEADINGS),
    # R drops a number's last zeros, so stylo's own table of frequencies is not taken for ours.
    rf'("{FREQUENCIES_CORNER}",|(?="))[^\n]*"\r\n("[^"\n]+"([,\t]\d+\.\d{{6}})+\r\n)+\Z',
    rf"<!-- {FIGURE_MARK} -->\n<svg ",
    r"([^\n]+ [01]\.\d{3}\r?\n)+\Z",
    r'(\{"id": "[^\n]*", "value": [01]\.\d{1,3}\}\r?\n)+\Z',
    r'measure \{\n  key: .*key: "c_at_1"',
    r'measure \{\n  key: "(macro_f1|bcubed_f)"',
    # PAN's answers for attribution and clustering. Its truth has their names, and other spacing.
    r'\[\n(\n\]\n\Z| \{"unknown-text": "[^\n]*", "predicted-author": | \[?\{"document1?": )',
    r"# Training report: [^\n]*\n\nEach strategy is scored",
    r'\{\}\Z|\{\n "\w+": \{(\}\n\}\Z|.*"(auc_at_matched_lengths|same_topic_auc)": )',
    # The PDF must open as Matplotlib's do: a paper that includes the plot inherits its mark.
    rf"(\x89PNG|\xff\xd8|%PDF-1\.\d\n%\xac\xdc|%!PS|<\?xml[^>]*>\s*<!DOCTYPE svg).*{PLOT_MARK}",
)


def guard_outputs(outputs: Iterable[Path | None], inputs: Iterable[Path | None] = ()) -> None:
    """Refuse, before any work, outputs that would replace one another, an input, or any file
    that is not an earlier output. A wildcard after `--csv` names one of the user's texts.
    """
    planned: dict[Path, Path] = {}
    for output in filter(None, outputs):
        real = Path(os.path.realpath(output))
        if real.is_dir():
            raise VerifierError(f"{output} is a folder. Name a file to write.")
        for other in planned:
            if real.is_relative_to(other) or other.is_relative_to(real):
                raise VerifierError(f"Two outputs would overwrite {output}. Choose another name.")
        planned[real] = output
    existing = [path for path in planned.values() if os.path.lexists(path)]
    for given in filter(None, inputs) if existing else ():
        for output in existing:
            # What cannot be opened is for its reader to report.
            with suppress(OSError):
                if output.samefile(given):
                    raise _refusal(output, f"{given}, which is among the input")
    for output in existing:
        if output.is_symlink() or not output.is_file():
            raise _refusal(output, "a link or a device")
        if not _is_earlier_output(output):
            raise _refusal(output, "a file that is not one of this program's earlier results")


def is_report(opening: bytes) -> bool:
    """Is it one of our own reports? They quote both sides, and are often kept beside them."""
    return bool(_REPORT.search(opening, 0, 1024))


def read_opening(path: Path) -> bytes:
    """Enough of a file to tell what it is. Nothing, if there is no such file or it is locked."""
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                return file.read(_OPENING_BYTES)
    return b""


def _is_earlier_output(path: Path) -> bool:
    """An empty file counts, since scripts reserve a name by making one, and nothing is lost."""
    opening = read_opening(path)
    if is_cut := len(opening) == _OPENING_BYTES:
        opening = opening[: opening.rfind(b"\n") + 1]
    known = any(re.match(each.encode(), opening, re.DOTALL) for each in _OPENINGS)
    return known or is_report(opening) or _is_matrix(opening, is_cut) or not path.stat().st_size


def _is_matrix(opening: bytes, is_cut: bool) -> bool:
    """Its rows are named as its columns are, so one to which its reader added either is theirs."""
    with suppress(csv.Error):
        if opening.startswith(f"{MATRIX_CORNER},".encode()):
            (_, *columns), *rows = csv.reader(StringIO(opening.decode(errors="replace"), ""))
            names = [row[0] for row in rows if len(row) == len(columns) + 1]
            return len(names) == len(rows) and names == columns[: len(rows) if is_cut else None]
    return False


def _refusal(output: Path, what: str) -> VerifierError:
    return VerifierError(
        f"Writing {output} would overwrite {what}. Choose another name, or remove that file first."
    )
