"""Accuracy and time beside the `lambdag` package, on the same problems and populations.

Half of a collection's authors are the population, and the others write the problems. The package
and the bare strategy are each calibrated by logistic regression on the same pairs from the
population. The package is slow, so its answers are kept under a hash of all that it was given.
"""

import argparse
import csv
import json
import random
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from sklearn.linear_model import LogisticRegression

from verifier import Verifier, VerifierError
from verifier.cli.console import show_table
from verifier.corpus.collection import read_collection
from verifier.corpus.texts import Text
from verifier.model.model import STYLE_ONLY
from verifier.ratios.intervals import bootstrap_intervals
from verifier.ratios.metrics import auc, cllr
from verifier.reference import Reference
from verifier.reference.reference import ADAPTED_COHORT_SIZE
from verifier.strategies.batch import Batch, Case
from verifier.strategies.grammar import Grammar
from verifier.text.document import Document
from verifier.text.hashing import digest

POPULATION_AUTHORS = 20
TEXTS_AN_AUTHOR = 8
CALIBRATION_PROBLEMS = 30
PAPER = Grammar(order=10, capitals=False, samples=30, mixed=ADAPTED_COHORT_SIZE, both_ways=False)


class Pair(NamedTuple):
    known: list[str]
    known_author: str
    unknown: str
    unknown_author: str


class Trial(NamedTuple):
    population: dict[str, list[str]]
    calibration: list[Pair]
    problems: list[Pair]


class Result(NamedTuple):
    """Probabilities, and seconds of CPU: once for a population, and for each problem."""

    system: str
    answers: Sequence[float]
    setup: float
    each: float


def trial_from(path: Path, problems: int) -> Trial:
    authors = read_collection(path, need_authors=True).by_author
    names = sorted(authors, key=digest)
    texts = {
        name: sorted(authors[name], key=lambda text: digest(text.text))[:TEXTS_AN_AUTHOR]
        for name in names
    }
    cut = min(len(names) // 2, POPULATION_AUTHORS)
    population, others = ({n: texts[n] for n in part} for part in (names[:cut], names[cut:]))
    return Trial(
        {name: [text.text for text in own] for name, own in population.items()},
        list(pairs(population, CALIBRATION_PROBLEMS)),
        list(pairs(others, problems)),
    )


def pairs(authors: dict[str, list[Text]], count: int) -> Iterator[Pair]:
    """In twos that share one to three known texts, none from the work of the unknown."""
    chance = random.Random(0)
    prolific = [name for name, texts in authors.items() if len({t.work for t in texts}) > 1]
    if len(authors) < 2 or not prolific:
        raise VerifierError("Each half of a collection needs two authors, one with two works.")
    for turn in range(count // 2):
        author = prolific[turn % len(prolific)]
        unknown = chance.choice(authors[author])
        rest = [text.text for text in authors[author] if text.work != unknown.work]
        known = chance.sample(rest, min(chance.randint(1, 3), len(rest)))
        stranger = chance.choice([name for name in authors if name != author])
        yield Pair(known, author, unknown.text, author)
        yield Pair(known, author, chance.choice(authors[stranger]).text, stranger)


def truth(problems: list[Pair]) -> np.ndarray:
    return np.array([pair.known_author == pair.unknown_author for pair in problems])


def by_package(trial: Trial, samples: int, python: Path | None, work: Path) -> Result:
    script = Path(__file__).with_name("grammar_peer.py")
    request = json.dumps({**trial._asdict(), "samples": samples})
    kept = work / f"{digest(request, script.read_bytes()):016x}.json"
    if not kept.exists():
        if python is None:
            raise VerifierError(f"{work} has no answers of the package to these. Give --python.")
        done = subprocess.run(
            [python, script], input=request, stdout=subprocess.PIPE, text=True, check=True
        )
        work.mkdir(parents=True, exist_ok=True)
        kept.write_text(done.stdout)
    return Result(**json.loads(kept.read_text()))


def timed(system: str, trial: Trial, start: float, answer: Callable[[Pair], float]) -> Result:
    """One problem at a time, from plain text, after a setup that began at `start`."""
    ready = time.process_time()
    answers = [answer(pair) for pair in trial.problems]
    return Result(system, answers, ready - start, (time.process_time() - ready) / len(answers))


def by_strategy(system: str, trial: Trial, strategy: Grammar) -> Result:
    start = time.process_time()
    authors = {Document(text): name for name, own in trial.population.items() for text in own}
    reference = Reference.of(authors, ADAPTED_COHORT_SIZE)

    def features(pair: Pair) -> np.ndarray:
        own = (pair.known_author, pair.unknown_author)
        barred = np.array([[authors[text] in own for text in reference.documents]])
        case = Case.of(map(Document, pair.known), Document(pair.unknown))
        # In hundredths of a nat, which the regression's penalty hardly shrinks.
        return 100 * strategy.features(Batch([case], reference, barred))

    scores = np.vstack([features(pair) for pair in trial.calibration])
    line = LogisticRegression().fit(scores, truth(trial.calibration))
    return timed(system, trial, start, lambda pair: line.predict_proba(features(pair))[0, 1])


def by_verifier(system: str, trial: Trial, genre: str | None) -> Result:
    with tempfile.TemporaryDirectory() as folder:
        table = Path(folder, "population.csv")
        with table.open("w", encoding="utf-8", newline="") as file:
            rows = ((name, text) for name, own in trial.population.items() for text in own)
            csv.writer(file).writerows([("author", "text"), *rows])
        start = time.process_time()
        verifier = Verifier(language="english", genre=genre, reference=table)
        # The first comparison loads the model and reads the population.
        verifier.compare(trial.problems[0].known, trial.problems[0].unknown)
        return timed(
            system,
            trial,
            start,
            lambda pair: verifier.compare(pair.known, pair.unknown).probability,
        )


def cells(result: Result, problems: list[Pair]) -> list[object]:
    same, answers = truth(problems), np.array(result.answers)
    authors = np.unique([pair.known_author for pair in problems], return_inverse=True)[1]
    low, high = bootstrap_intervals(same, answers, groups=authors, metrics={"auc": auc})["auc"]
    accuracy = [auc(same, answers), f"{low:.2f} to {high:.2f}", cllr(same, answers)]
    return [result.system, *accuracy, f"{1000 * result.each:,.0f}", f"{result.setup:.1f}"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds authors/english-*")
    parser.add_argument("collections", type=Path, nargs="*", help="more English texts by author")
    parser.add_argument("--python", type=Path, help="one with lambdag, posnoise, en_core_web_sm")
    parser.add_argument("--work", type=Path, default=Path("work/grammar"))
    parser.add_argument("--problems", type=int, default=80)
    parser.add_argument("--samples", type=int, default=5, help="the package's; its paper has 30")
    options = parser.parse_args()
    paths = [*sorted(options.data.glob("authors/english-*")), *options.collections]
    if not paths or options.problems < 2 or options.samples < 1:
        parser.error("it needs a collection, two problems and a sample")
    rows = []
    for path in paths:
        trial = trial_from(path, options.problems)
        results = [
            by_package(trial, options.samples, options.python, options.work),
            by_strategy("grammar", trial, Grammar()),
            by_strategy("grammar, the paper's genes", trial, PAPER),
            by_verifier("compare", trial, None),
            by_verifier("compare --style-only", trial, STYLE_ONLY),
        ]
        rows += ([path.stem, *cells(result, trial.problems)] for result in results)
    header = ["Collection", "System", "AUC", "95% interval", "Cllr", "ms a problem", "s to set up"]
    show_table(header, rows)


if __name__ == "__main__":
    try:
        main()
    except (VerifierError, subprocess.CalledProcessError) as error:
        raise SystemExit(str(error)) from None
