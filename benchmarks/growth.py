"""`growth.py PAN_DATA [PAIRS]`: ten times the problems, ten times the words, and a stream."""

import json
import random
import sys
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

from benchmarks.processes import measure_entrypoint
from verifier import VerifierError
from verifier.cli.console import show_table
from verifier.corpus import Problem
from verifier.corpus.authors import write_corpus
from verifier.suite.catalogue import find_tasks

_USUAL_PROBLEMS, _USUAL_CHARACTERS = 100, 5000
_PAIR_CHARACTERS = 20_000

Writer = Callable[[int], str]


def text_writer(pan_data: Path) -> Writer:
    """Texts of a given length from shuffled English sentences, so that no two are the same."""
    corpora = (c for task, c in find_tasks(pan_data, "training") if task.language == "english")
    texts = {text for corpus in corpora for p in corpus.problems() for text in p.known}
    sentences = [f"{each}. " for text in sorted(texts) for each in text.split(". ")]
    chance = random.Random(0)
    return lambda size: "".join(chance.choices(sentences, k=size // 40))[:size]


def folder_rows(write: Writer, scratch: Path) -> Iterator[list[object]]:
    usual = {}
    for more, longer in ((1, 1), (10, 1), (1, 10)):
        count, size = more * _USUAL_PROBLEMS, longer * _USUAL_CHARACTERS
        problems = (Problem(f"P{n}", (write(size), write(size)), write(size)) for n in range(count))
        corpus = scratch / f"{count}x{size}"
        write_corpus(corpus, [(problem, True) for problem in problems], "english", "essays")
        for mode, options in {"frozen": (), "adapted": ("--adapt",)}.items():
            cost = measure_entrypoint(corpus, *options)
            times = cost.seconds / usual.setdefault(mode, cost.seconds)
            yield [f"{count} problems, {size} characters a text", mode, *cost, times]


def stream_row(write: Writer, scratch: Path, pairs: int) -> list[object]:
    with (scratch / "pairs.jsonl").open("w") as file:
        for number in range(pairs):
            pair = [write(_PAIR_CHARACTERS), write(_PAIR_CHARACTERS)]
            print(json.dumps({"id": str(number), "pair": pair}), file=file)
    cost = measure_entrypoint(scratch / "pairs.jsonl")
    return [f"{pairs} pairs, {_PAIR_CHARACTERS} characters a text", "frozen", *cost, None]


def main(pan_data: str, pairs: str = "15000") -> None:
    write = text_writer(Path(pan_data))
    with tempfile.TemporaryDirectory() as folder:
        rows = [*folder_rows(write, Path(folder)), stream_row(write, Path(folder), int(pairs))]
    show_table(["Input", "Mode", "Seconds", "Peak MB", "Times the usual"], rows)


if __name__ == "__main__":
    try:
        main(*sys.argv[1:])
    except VerifierError as error:
        raise SystemExit(str(error)) from error
