"""`speed.py PAN_DATA [WORK ...] [--pairs N]`: whole processes, each beside a yardstick."""

import json
import subprocess
import sys
import tempfile
from argparse import ArgumentParser
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from benchmarks.inputs import Writer, text_writer, unseen_corpora, write_files, write_pairs
from benchmarks.processes import ROOT, VERIFIER, Cost, check_out, measure
from verifier import VerifierError
from verifier.cli.console import show_table
from verifier.support.cores import available_cores

WORKS = ("corpora", "compare", "population", "attribute", "cluster", "sizes", "stream")
_RELEASE = "84e8488"
_USUAL_CHARACTERS, _PAIR_CHARACTERS = 5500, 20_000
# Just under 16 MB, the limit for one file, with the characters that take several bytes.
_LONGEST_CHARACTERS = 15_700_000
_READ_AND_HASH = """
import hashlib, pathlib, sys
given = pathlib.Path(sys.argv[1])
for path in [given] if given.is_file() else given.rglob("*.txt"):
    with path.open("rb") as file:
        hashlib.file_digest(file, "sha256")
"""


class Row(NamedTuple):
    work: str
    yardstick: str
    ours: Cost
    theirs: Cost
    target: float | None = None
    # The most seconds and megabytes that the work may take on two cores, where that is promised.
    limits: tuple[int, int] | None = None

    def cells(self) -> list[object]:
        ours, theirs = self.ours, self.theirs
        ratios = ours.seconds / theirs.seconds, ours.cpu_seconds / theirs.cpu_seconds
        times = [self.work, ours.seconds, self.yardstick, theirs.seconds]
        target, limits = self.target and f"{self.target:g}", None
        if self.limits:
            is_met = ours.seconds <= self.limits[0] and ours.megabytes <= self.limits[1]
            limits = "{} s, {:,} MB: ".format(*self.limits) + ("met" if is_met else "missed")
        return [*times, ratios[0], target, ratios[1], ours.cpu_seconds, ours.megabytes, limits]


@dataclass(frozen=True)
class Bench:
    pan_data: Path
    scratch: Path
    pairs: int

    def corpora(self) -> Iterator[Row]:
        ours, baseline, floor, stages = {}, {}, [], Counter()
        for name, corpus in unseen_corpora(self.pan_data, self.scratch).items():
            ours[name] = measure(*VERIFIER, "run", "-i", corpus, "-o", self._out)
            baseline[name] = measure(sys.executable, "benchmarks/baseline.py", corpus, self._out)
            floor.append(measure(sys.executable, "-c", _READ_AND_HASH, corpus))
            command = [sys.executable, "-m", "benchmarks.stages", corpus]
            stages.update(json.loads(subprocess.check_output(command, cwd=ROOT)))
        show(Row(name, "the baseline", ours[name], baseline[name]) for name in ours)
        show_table(["Stage, on one core", "CPU seconds"], stages.most_common())
        print()
        work, total = f"{len(ours)} corpora", Cost.total([*ours.values()])
        yield Row(work, "the baseline", total, Cost.total([*baseline.values()]), 0.5)
        yield Row(work, "reading and hashing", total, Cost.total(floor))

    def compare(self) -> Iterator[Row]:
        imports = measure(sys.executable, "-c", "import numpy, scipy.sparse")
        cold = self._compare("cold", 1, _USUAL_CHARACTERS)
        yield Row(
            "Cold compare, language not given", "importing numpy, scipy.sparse", cold, imports, 2.5
        )

    def population(self) -> Iterator[Row]:
        others = self._authors("population", 40, 5)
        fitted = self._compare("fitted", 1, _USUAL_CHARACTERS, "--reference", others)
        alone = self._compare("alone", 1, _USUAL_CHARACTERS)
        yield Row("compare, fitted to 40 authors of 5 texts", "no population", fitted, alone)

    def attribute(self) -> Iterator[Row]:
        candidates = self._authors("candidates", 100, 3)
        texts = write_files(self.scratch / "asked", map(self._write, [_USUAL_CHARACTERS] * 1000))
        ours = measure(*VERIFIER, "attribute", candidates, texts)
        profiles = measure(sys.executable, "-m", "benchmarks.profiles", candidates, texts)
        work = "attribute, 1,000 texts, 100 authors"
        yield Row(work, "profiling the texts", ours, profiles, 2, (15, 1024))

    def cluster(self) -> Iterator[Row]:
        many, tenth = (
            write_files(self.scratch / f"set{n}", map(self._write, [_USUAL_CHARACTERS] * n))
            for n in (500, 50)
        )
        ours, fewer = (measure(*VERIFIER, "cluster", texts) for texts in (many, tenth))
        # Ten times the texts have 102 times the pairs.
        yield Row("cluster, 500 texts", "a tenth of the texts", ours, fewer, 102, (30, 1024))

    def sizes(self) -> Iterator[Row]:
        long, tenth = (self._compare(f"part{n}", 1, _LONGEST_CHARACTERS // n) for n in (1, 10))
        yield Row("compare, a text of 16 MB", "a tenth of the text", long, tenth, 12)
        report = "--report", self.scratch / "report.html"
        many, tenth = (self._compare(f"files{n}", n, _USUAL_CHARACTERS, *report) for n in (500, 50))
        yield Row("A report with 500 known files", "a tenth of the files", many, tenth, 12)

    def stream(self) -> Iterator[Row]:
        release = check_out(_RELEASE, self.scratch / "release")
        path = self.scratch / "pairs.jsonl"
        run = *VERIFIER, "run", "-i", path, "-o", self._out
        write_pairs(path, text_writer(self.pan_data), self.pairs, _PAIR_CHARACTERS)
        work, ours = f"{self.pairs:,} pairs of {_PAIR_CHARACTERS:,} characters", measure(*run)
        yield Row(work, _RELEASE, ours, measure(*run, checkout=release), 0.5)
        yield Row(
            work, "reading and hashing", ours, measure(sys.executable, "-c", _READ_AND_HASH, path)
        )
        # The vote gives those pairs to a genre's model.
        write_pairs(path, self._write, fewer := max(self.pairs // 30, 1), _PAIR_CHARACTERS)
        ours, theirs = (measure(*run, "--genre", "general", checkout=c) for c in (ROOT, release))
        yield Row(f"{fewer:,} pairs, general model", _RELEASE, ours, theirs, 0.5)

    @cached_property
    def _write(self) -> Writer:
        return text_writer(self.pan_data, "phrase")

    @property
    def _out(self) -> Path:
        return self.scratch / "out"

    def _authors(self, name: str, authors: int, texts: int) -> Path:
        for author in range(authors):
            own = map(self._write, [_USUAL_CHARACTERS] * texts)
            write_files(self.scratch / name / f"a{author}", own)
        return self.scratch / name

    def _compare(self, name: str, files: int, size: int, *options: object) -> Cost:
        known = write_files(self.scratch / name, map(self._write, [size] * files))
        (unknown := self.scratch / "unknown.txt").write_text(
            self._write(_USUAL_CHARACTERS), "utf-8"
        )
        return measure(*VERIFIER, "compare", "-k", known, unknown, *options)


def show(rows: Iterator[Row]) -> None:
    header = ["Work", "Seconds", "Against", "Seconds", "Ratio", "Target", "By CPU"]
    header += ["CPU seconds", "Peak MB", "Limits"]
    show_table(header, [row.cells() for row in rows])
    print()


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("pan_data", type=Path)
    parser.add_argument("works", nargs="*", default=WORKS, help=f"of: {', '.join(WORKS)}")
    parser.add_argument("--pairs", type=int, default=15_000)
    given = parser.parse_intermixed_args()
    if unknown := set(given.works) - set(WORKS):
        parser.error(f"{', '.join(sorted(unknown))} is none of: {', '.join(WORKS)}")
    print(f"On {available_cores()} cores.\n")
    rows: list[Row] = []
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(given.pan_data.resolve(), Path(folder), given.pairs)
        try:
            for work in given.works:
                rows += getattr(bench, work)()
        finally:
            show(iter(rows))


if __name__ == "__main__":
    try:
        main()
    except VerifierError as error:
        raise SystemExit(str(error)) from error
