"""`casework.py PAN_DATA [--jobs ...] [--sets ...]`: how well attribute, screen and sections do.

Each set is answered by a model that was not trained on it. The rules of casework were chosen on
the files in domains/, so the default sets are the others.
"""

import argparse
import re
import time
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from random import Random
from statistics import fmean

import numpy as np

from benchmarks.casework_trials import (
    Authors,
    Joint,
    Lineup,
    blind_to,
    classroom,
    joint,
    lineup,
    load,
)
from verifier import Verifier
from verifier.cli.console import show_table
from verifier.ratios.metrics import auc

FAN_FICTION = [f"{name}-fanfiction" for name in ("english", "french", "italian", "spanish")]
SETS = {
    "attribute": [*FAN_FICTION, "english-news", "english-essays"],
    "screen": ["english-essays", "english-fanfiction", "english-news"],
    "sections": [*FAN_FICTION, "english-news", "greek-articles", "spanish-articles"],
    "speed": ["english-journalism"],
}
DELTA_WORDS = 500
NEAR_WORDS = 200
STUDENTS = 300

Rows = Iterator[dict[str, object]]


def cosine_delta(case: Lineup) -> list[str]:
    """Smith and Aldridge's: the nearest candidate by the cosine of standardised word rates."""
    owners = np.array([author for author, texts in case.candidates.items() for _ in texts])
    texts = [*(text for own in case.candidates.values() for text in own), *case.questioned]
    counts = [Counter(re.findall(r"\w+", text.lower())) for text in texts]
    words = [word for word, _ in sum(counts[: len(owners)], Counter()).most_common(DELTA_WORDS)]
    rates = np.array([[count[word] / count.total() for word in words] for count in counts])
    z = (rates - rates[: len(owners)].mean(axis=0)) / (rates[: len(owners)].std(axis=0) + 1e-9)
    centres = np.array([z[: len(owners)][owners == a].mean(axis=0) for a in case.candidates])
    cosines = z[len(owners) :] @ centres.T / np.linalg.norm(centres, axis=1)
    return [list(case.candidates)[best] for best in cosines.argmax(axis=1)]


def attribute(verifier: Verifier, authors: Authors, draws: int) -> Rows:
    for size in (10, 3):
        inside, outside = [], []
        for case in filter(None, (lineup(authors, Random(n), size) for n in range(3 * draws))):
            found = verifier.attribute(case.candidates, case.questioned).texts
            for text, truth, delta in zip(found, case.truth, cosine_delta(case), strict=True):
                first = text.candidates[0].author
                if truth:
                    is_wrong = text.best not in (None, truth)
                    inside.append((first == truth, delta == truth, text.best == truth, is_wrong))
                else:
                    outside.append(text.best is not None)
        if inside:
            names = ("Right first", "Cosine Delta", "Rightly named", "Wrongly named")
            shares = dict(zip(names, np.mean(inside, axis=0).tolist(), strict=True))
            shares["Outsider named"] = fmean(outside)
            yield {"Case": f"{size} candidates", "Texts": len(inside) + len(outside), **shares}


def screen(verifier: Verifier, authors: Authors, draws: int) -> Rows:
    for name, *design in (
        ("up to 4 earlier texts", 4, True),
        ("the same, ghost on any subject", 4, False),
        ("1 earlier text", 1, True),
    ):
        areas, said, flags = [], [], {True: [], False: []}
        for case in (classroom(authors, Random(n), 30, *design) for n in range(4 * draws)):
            result = verifier.screen(case.earlier, case.new)
            honest = np.array([each.author not in case.ghosted for each in result.submissions])
            areas.append(auc(honest, np.array([each.log10_lr for each in result.submissions])))
            said.append(result.threshold.honest_share)
            for each, is_honest in zip(result.submissions, honest.tolist(), strict=True):
                flags[is_honest].append(each.flagged)
        yield {
            "Case": name,
            "Texts": len(flags[True]) + len(flags[False]),
            "AUC": fmean(areas),
            "Ghosts flagged": fmean(flags[False]),
            "Honest flagged": fmean(flags[True]),
            "As it foretold": fmean(said),
        }


def sections(verifier: Verifier, authors: Authors, draws: int) -> Rows:
    for against, count in (("known", 20 * draws), ("candidates", 4 * draws), ("itself", 4 * draws)):
        layouts = {
            "Found": ["KO", "OK"] * (count // 2),
            "Found, inserted": ["KOK"] * (count // 4),
            "False alarm": ["KK", "KK", "KK", "OO"] * (count // 4),
            "False alarm, long": ["K+"] * (count // 2),
        }
        outcomes = {}
        for column, own in layouts.items():
            cases = (joint(authors, Random(f"{parts} {n}"), parts) for n, parts in enumerate(own))
            outcomes[column] = [_marks(verifier, case, against) for case in cases if case]
        shares = {column: fmean(own) if own else None for column, own in outcomes.items()}
        yield {"Case": against, "Texts": sum(map(len, outcomes.values())), **shares}


def _marks(verifier: Verifier, case: Joint, against: str) -> bool:
    """Is a change marked near the first true one or, if there is none, anywhere?"""
    given = {} if against == "itself" else {against: getattr(case, against)}
    result = verifier.sections(case.text, **given)
    places = [len(result.text[:place].split()) for place in result.changes]
    return any(case.change is None or abs(place - case.change) <= NEAR_WORDS for place in places)


def speed(verifier: Verifier, authors: Authors, draws: int) -> Rows:
    """Two writers' texts are joined for each student, to make them as long as essays."""
    able = [texts[:4] for texts in authors.values() if len(texts) > 3][: 2 * STUDENTS]
    earlier, new = {}, {}
    for student, both in enumerate(zip(able[::2], able[1::2], strict=False)):
        new[str(student)], *earlier[str(student)] = map(" ".join, zip(*both, strict=True))
    words = round(fmean(len(text.split()) for text in new.values()))
    start, used = time.perf_counter(), time.process_time()
    verifier.screen(earlier, new)
    yield {
        "Case": f"screen, {len(new)} students with 3 earlier texts",
        "Texts": 4 * len(new),
        "Words each": words,
        "Seconds": time.perf_counter() - start,
        "CPU seconds": time.process_time() - used,
    }


def main() -> None:
    jobs = {job.__name__: job for job in (attribute, screen, sections, speed)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--jobs", nargs="+", choices=jobs, default=list(jobs))
    parser.add_argument("--sets", nargs="+", help="such as english-news or dutch-reviews")
    parser.add_argument("--left-out", type=Path, default=Path("work/validate/left-out"))
    parser.add_argument("--draws", type=int, default=1, help="a multiple of the usual cases")
    given = parser.parse_args()
    for job in given.jobs:
        rows = [
            {"Set": name, **row}
            for name in given.sets or SETS[job]
            for row in jobs[job](
                blind_to(name, given.left_out), load(given.data, name), given.draws
            )
        ]
        if not rows:
            raise SystemExit(f"The sets have too few authors or texts for {job}.")
        cases = {row["Case"]: [r for r in rows if r["Case"] == row["Case"]] for row in rows}
        means = [_mean(case, own) for case, own in cases.items() if len(own) > 1]
        print(f"\n{job}\n")
        show_table(list(rows[0]), [list(row.values()) for row in (*rows, *means)])


def _mean(case: object, rows: list[dict]) -> dict[str, object]:
    columns = {key: [row[key] for row in rows if row[key] is not None] for key in list(rows[0])[3:]}
    means = {key: fmean(values) if values else None for key, values in columns.items()}
    return {"Set": "Mean", "Case": case, "Texts": sum(row["Texts"] for row in rows), **means}


if __name__ == "__main__":
    main()
