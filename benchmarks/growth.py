"""`growth.py PAN_DATA`: a corpus with ten times the problems, and with ten times the words."""

import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks.inputs import Writer, text_writer
from benchmarks.processes import VERIFIER, measure
from verifier import VerifierError
from verifier.cli.console import show_table
from verifier.corpus import Problem
from verifier.corpus.authors import write_corpus

_USUAL_PROBLEMS, _USUAL_CHARACTERS = 100, 5000


def rows(write: Writer, scratch: Path) -> Iterator[list[object]]:
    usual = {}
    for more, longer in ((1, 1), (10, 1), (1, 10)):
        count, size = more * _USUAL_PROBLEMS, longer * _USUAL_CHARACTERS
        problems = (Problem(f"P{n}", (write(size), write(size)), write(size)) for n in range(count))
        corpus = scratch / f"{count}x{size}"
        write_corpus(corpus, [(problem, True) for problem in problems], "english", "essays")
        for mode, options in {"frozen": (), "adapted": ("--adapt",)}.items():
            seconds, _, peak = measure(
                *VERIFIER, "run", "-i", corpus, "-o", scratch / "out", *options
            )
            times = seconds / usual.setdefault(mode, seconds)
            yield [f"{count} problems, {size} characters a text", mode, seconds, peak, times]


if __name__ == "__main__":
    try:
        with tempfile.TemporaryDirectory() as folder:
            header = ["Input", "Mode", "Seconds", "Peak MB", "Times the usual"]
            show_table(header, rows(text_writer(Path(sys.argv[1])), Path(folder)))
    except VerifierError as error:
        raise SystemExit(str(error)) from error
