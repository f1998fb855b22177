"""`speed.py PAN_DATA`: the entrypoint beside PAN's baseline, and the interactive commands."""

import json
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Mapping
from pathlib import Path

from benchmarks.processes import ROOT, VERIFIER, measure, measure_entrypoint
from verifier import VerifierError
from verifier.cli.console import show_table
from verifier.corpus.authors import read_authors, write_corpus
from verifier.corpus.pairing import make_problems
from verifier.suite.catalogue import find_author_sets, find_tasks
from verifier.support.cores import available_cores

REPEATS = 3
# Each folder of authors goes to a model whose Reference holds none of its texts.
_UNSEEN = {
    "english-news": "essays",
    "english-fanfiction": "plays",
    "spanish-fanfiction": "articles",
}


def beside_baseline(title: str, corpora: Mapping[str, Path], scratch: Path) -> None:
    rows = []
    for name, corpus in corpora.items():
        ours = measure_entrypoint(corpus, repeats=REPEATS)
        script = ROOT / "benchmarks/baseline.py"
        baseline = measure(sys.executable, script, corpus, scratch / "out", repeats=REPEATS)
        rows.append([name, ours.seconds, baseline.seconds, ours.megabytes, baseline.megabytes])
    _, *columns = zip(*rows, strict=True)
    rows.append(["All", *map(sum, columns[:2]), *map(max, columns[2:])])
    print()
    header = [title, "Seconds", "Baseline", "Peak MB", "Baseline", "Ratio of times"]
    show_table(header, ([*row, row[1] / row[2]] for row in rows))


def by_stage(corpora: Mapping[str, Path]) -> None:
    total: Counter[str] = Counter()
    for corpus in corpora.values():
        command = [sys.executable, "-m", "benchmarks.stages", corpus]
        total.update(json.loads(subprocess.check_output(command, cwd=ROOT)))
    print()
    show_table(["Stage, on one core", "Seconds"], total.items())


def unseen_corpora(pan_data: Path, scratch: Path) -> dict[str, Path]:
    corpora = {}
    for folder in find_author_sets(pan_data):
        if genre := _UNSEEN.get(folder.name):
            corpora[folder.name] = scratch / folder.name
            problems = make_problems(read_authors(folder), 100)
            write_corpus(corpora[folder.name], problems, folder.name.split("-")[0], genre)
    return corpora


def interactive(scratch: Path) -> None:
    texts = [scratch / "known.txt", scratch / "unknown.txt"]
    for path, problem in zip(texts, ("EX01", "EX03"), strict=True):
        parts = sorted((ROOT / "examples/corpus" / problem).iterdir())
        path.write_text(" ".join(" ".join(part.read_text() for part in parts).split()[:1000]))
    commands = {"compare, two texts of 1,000 words": ("compare", "-k", *texts), "--help": ("-h",)}
    print()
    rows = ([name, *measure(VERIFIER, *words, repeats=5)] for name, words in commands.items())
    show_table(["Command", "Seconds", "Peak MB"], rows)


def main(pan_data: Path) -> None:
    corpora = {task.label: corpus.path for task, corpus in find_tasks(pan_data, "training")}
    print(f"Medians of {REPEATS} runs, on {available_cores()} cores.")
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        beside_baseline("Training corpus", corpora, scratch)
        if unseen := unseen_corpora(pan_data, scratch):
            beside_baseline("Texts not in the Reference", unseen, scratch)
        by_stage(corpora)
        interactive(scratch)


if __name__ == "__main__":
    try:
        main(Path(sys.argv[1]))
    except VerifierError as error:
        raise SystemExit(str(error)) from error
