"""Made-up authors: each draws English words and marks at rates of their own."""

from functools import cache

import numpy as np

from verifier.corpus.authors import write_corpus
from verifier.ratios.pairing import make_problems
from verifier.strategies.batch import Case
from verifier.text.document import Document
from verifier.training.by_domain.background import fit_background
from verifier.training.data.dataset import Source

_WORDS = """
the of and to a in that it was for on with as but at by not this from they we you he she there
which were would have had been all one so if when what will their more no out up about into than
them only some could other then now very over also after before because through where much should
well never always perhaps rather quite house water morning road garden letter window people river
town winter night work hand door light country story question table walked thought looked found
made went said knew asked turned small old good long little great young early quiet
"""
WORDS = _WORDS.split()
MARKS = [",", ".", ";", "!", "?", ":"]


def write(author, number, words=250, kind=0):
    """Texts of one `kind` but 0 favour some words, whoever wrote them."""
    habits = np.random.default_rng(author)
    rates = np.exp(habits.normal(0, 0.6, len(WORDS))) / np.arange(4, len(WORDS) + 4)
    rates *= np.exp(np.random.default_rng(10**6 + kind).normal(0, kind / 4, len(WORDS)))
    marks = np.exp(habits.normal(0, 0.6, len(MARKS))) * [0.06, 0.06, 0.01, 0.01, 0.01, 0.005]
    random = np.random.default_rng([author, number])
    chosen = random.choice(WORDS, words, p=rates / rates.sum())
    endings = random.choice([*MARKS, ""], words, p=[*marks, 1 - marks.sum()])
    return " ".join(word + ending for word, ending in zip(chosen, endings, strict=True))


def authors(first, count, texts=4, kind=0):
    everyone = range(first, first + count)
    return [[write(author, n, kind=kind) for n in range(texts)] for author in everyone]


def collection(folder, first, count, texts=4, kind=0):
    for author, own in enumerate(authors(first, count, texts, kind), first):
        (folder / str(author)).mkdir(parents=True)
        for number, text in enumerate(own):
            (folder / f"{author}/{number}.txt").write_text(text)
    return folder


def labelled(first, count, problems):
    return make_problems(authors(first, count), problems, known=2)


def corpus(folder, first=0, count=16, problems=48, language="english", genre=None):
    write_corpus(folder, labelled(first, count, problems), language, genre)
    return folder


def case(known, unknown):
    return Case.of(map(Document, [known] if isinstance(known, str) else known), Document(unknown))


def domain(name="english-notes", first=400, count=16, kind=0):
    texts = authors(first, count, kind=kind)
    works = tuple(tuple((text,) for text in own) for own in texts)
    return Source(name, authors=works, language=name.split("-")[0], kind=name.split("-")[-1])


@cache
def resources():
    return {"background": fit_background([domain()], seed=0)}
