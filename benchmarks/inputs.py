"""Texts to time, none of which is in any Reference."""

import json
import random
from collections.abc import Callable, Iterable
from pathlib import Path

from verifier.corpus import Problem
from verifier.corpus.authors import write_corpus
from verifier.suite.catalogue import find_tasks

Writer = Callable[[int], str]


def unseen_corpora(pan_data: Path, scratch: Path) -> dict[str, Path]:
    """The training corpora with one more word in each text, which gives it a new fingerprint."""
    corpora = {}
    for task, corpus in find_tasks(pan_data, "training"):
        problems = (
            Problem(p.id, tuple(f"{text} x" for text in p.known), f"{p.unknown} x")
            for p in corpus.problems()
        )
        corpora[task.label] = folder = scratch / task.label
        write_corpus(folder, [(p, True) for p in problems], corpus.language, corpus.genre)
    return corpora


def text_writer(pan_data: Path, piece: str = "sentence") -> Writer:
    """Texts of a given length, from shuffled pieces of the English corpora.

    Sentences keep the genre of the corpora, but recur. Phrases make texts that share no passage.
    """
    corpora = (c for task, c in find_tasks(pan_data, "training") if task.language == "english")
    texts = sorted({text for corpus in corpora for p in corpus.problems() for text in p.known})
    if piece == "sentence":
        pieces = [f"{each}. " for text in texts for each in text.split(". ")]
    else:
        words = " ".join(texts).split()
        pieces = [" ".join(words[at : at + 4]) + " " for at in range(0, len(words), 4)]
    chance = random.Random(0)
    usual = sum(map(len, pieces)) // len(pieces)
    return lambda size: "".join(chance.choices(pieces, k=2 * size // usual + 1))[:size]


def write_files(folder: Path, texts: Iterable[str]) -> Path:
    folder.mkdir(parents=True)
    for number, text in enumerate(texts):
        (folder / f"{number}.txt").write_text(text, encoding="utf-8")
    return folder


def write_pairs(path: Path, write: Writer, pairs: int, size: int) -> Path:
    with path.open("w", encoding="utf-8") as file:
        for number in range(pairs):
            print(json.dumps({"id": str(number), "pair": [write(size), write(size)]}), file=file)
    return path
