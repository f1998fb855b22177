"""Cases with known answers, drawn from sets of texts by author."""

import json
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from random import Random
from typing import NamedTuple

from scipy.optimize import linear_sum_assignment
from sklearn.feature_extraction.text import TfidfVectorizer

from verifier import Verifier
from verifier.corpus.collection import read_collection
from verifier.model.bundle import Bundle, find_bundles
from verifier.model.model import GENERAL
from verifier.suite.catalogue import find_tasks
from verifier.training.data.dataset import Dataset
from verifier.training.data.plans import labelled_problems, source_of

# Each author's texts, one to a work.
Authors = dict[str, list[str]]
# The lines of a table of results.
Rows = Iterator[dict[str, object]]


class Lineup(NamedTuple):
    """`truth` has the author of each questioned text, or None for an outsider."""

    candidates: Authors
    questioned: list[str]
    truth: list[str | None]


class Classroom(NamedTuple):
    earlier: Authors
    new: Authors
    ghosted: set[str]


class Joint(NamedTuple):
    """`change` is the number of words before the second author's, if there is one."""

    known: list[str]
    candidates: Authors
    text: str
    change: int | None


def load(data: Path, name: str) -> Authors:
    """A folder of authors/, a file of domains/, or the authors that a PAN corpus's labels tie.

    Every name is LANGUAGE-KIND, as in a bundle's list of what it was trained on.
    """
    works: dict[str, dict[object, str]] = defaultdict(dict)
    if (folder := data / "authors" / name).is_dir():
        for text in read_collection(folder, need_authors=True).texts:
            works[text.author][text.work] = text.text
    elif (path := data / "domains" / f"{name}.jsonl").is_file():
        for row in map(json.loads, path.read_bytes().splitlines()):
            works[str(row["author"])][row["work"]] = row["text"]
    else:
        corpora = {f"{t.language}-{t.genre}": corpus for t, corpus in find_tasks(data, "training")}
        if name not in corpora:
            raise SystemExit(f"{data} has no set called {name}.")
        source = source_of(name, labelled_problems(corpora[name]))
        for text, origin in Dataset.of([source]).origins.items():
            works[str(origin.author)][origin.work] = text.text
    return {author: sorted(own.values()) for author, own in sorted(works.items())}


def blind_to(name: str, left_out: Path) -> Verifier:
    """With the first of the shipped and the left-out models that was not trained on the set."""
    language = name.split("-")[0]
    for models in (None, *sorted(left_out.glob("*"))):
        if folder := find_bundles(models).get(language):
            about = Bundle.open(folder).entries[GENERAL]
            if name not in {corpus["name"] for corpus in about["corpora"]}:
                return Verifier(models)
    raise SystemExit(
        f"No model in {left_out} was trained without {name}. "
        "`make validate OPTIONS='--section domains'` writes them."
    )


def lineup(authors: Authors, chance: Random, size: int, known: int = 3) -> Lineup | None:
    """Up to three questioned texts for each candidate, and as many by outsiders."""
    able = [author for author, texts in authors.items() if len(texts) > known]
    if len(able) < size or len(authors) == size:
        return None
    drawn = {author: _shuffled(authors[author], chance) for author in chance.sample(able, size)}
    own = [(text, author) for author, texts in drawn.items() for text in texts[known:][:3]]
    others = [
        (t, None) for a in authors if a not in drawn for t in _shuffled(authors[a], chance)[:3]
    ]
    questioned, truth = zip(*own, *_shuffled(others, chance)[: len(own)], strict=True)
    return Lineup({a: texts[:known] for a, texts in drawn.items()}, list(questioned), list(truth))


def classroom(
    authors: Authors, chance: Random, size: int, earlier: int, on_subject: bool
) -> Classroom:
    """One submission in five is by someone outside the class.

    A ghost who writes `on_subject` has the text that is nearest in words to the one it replaces.
    """
    able = _shuffled([author for author, texts in authors.items() if len(texts) > 1], chance)
    students = able[: min(size, len(able), len(authors) * 5 // 6)]
    ghosts = _shuffled([author for author in authors if author not in students], chance)
    drawn = {student: _shuffled(authors[student], chance) for student in students}
    ghosted = dict(zip(students[: len(students) // 5], ghosts, strict=False))
    new = {s: [chance.choice(authors[ghosted[s]]) if s in ghosted else drawn[s][0]] for s in drawn}
    if on_subject:
        offers = [text for ghost in ghosts for text in authors[ghost]]
        replaced = [drawn[student][0] for student in ghosted]
        words = TfidfVectorizer(sublinear_tf=True, max_df=0.3).fit_transform(replaced + offers)
        nearness = (words[: len(replaced)] @ words[len(replaced) :].T).toarray()
        for student, offer in zip(ghosted, linear_sum_assignment(-nearness)[1], strict=True):
            new[student] = [offers[offer]]
    return Classroom({s: texts[1 : 1 + earlier] for s, texts in drawn.items()}, new, set(ghosted))


def joint(authors: Authors, chance: Random, parts: str) -> Joint | None:
    """A part of about 1,000 words for each letter: K by the known author, O by one other.

    "K+" is all that the known author has besides the known texts, if that is 3,000 words or more.
    Every part is from other works than the known texts and than the other parts.
    """
    for _ in range(50):
        names = chance.sample(list(authors), 4)
        drawn = {name: _shuffled(authors[name], chance) for name in names}
        known = {name: texts[: 2 + (len(texts) > 7)] for name, texts in drawn.items()}
        left = {key: drawn[n][len(known[n]) :] for key, n in zip("KO", names, strict=False)}
        if parts == "K+":
            pieces = ["\n\n".join(left["K"])]
        else:
            pieces = [_take(left[key], chance.randint(800, 1200)) for key in parts]
        if min(len(piece.split()) for piece in pieces) >= (3000 if parts == "K+" else 700):
            change = len(pieces[0].split()) if len(set(parts) - {"+"}) > 1 else None
            return Joint(known[names[0]], known, " ".join(pieces), change)
    return None


def _take(texts: list[str], words: int) -> str:
    """Uses up as many of the texts as it takes, and stops at the end of a sentence."""
    taken: list[str] = []
    while texts and len(taken) < 0.85 * words:
        taken += texts.pop().split()
    ends = (n for n in range(words, len(taken)) if taken[n - 1].endswith((".", "?", "!")))
    # No line break gives away where the parts meet.
    return " ".join(taken[: next(ends, len(taken))])


def _shuffled(items: list, chance: Random) -> list:
    return chance.sample(items, len(items))
