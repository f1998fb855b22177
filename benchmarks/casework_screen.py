"""How well and how fast `screen` does."""

import time
from random import Random
from statistics import fmean

import numpy as np

from benchmarks.casework_trials import (
    Authors,
    Rows,
    classroom,
)
from verifier import Verifier
from verifier.ratios.metrics import auc
from verifier.tasks.results.screening import LANGUAGE_MODEL

STUDENTS = 300


def screen(verifier: Verifier, authors: Authors, draws: int) -> Rows:
    for name, *design in (
        ("up to 4 earlier texts", 4, True),
        ("the same, ghost on any subject", 4, False),
        ("1 earlier text", 1, True),
    ):
        by_model, named = [], []
        areas, said, flags = [], [], {True: [], False: []}
        for case in (classroom(authors, Random(n), 30, *design) for n in range(4 * draws)):
            result = verifier.screen(case.earlier, case.new)
            honest = np.array([each.author not in case.ghosted for each in result.submissions])
            areas.append(auc(honest, np.array([each.log10_lr for each in result.submissions])))
            said.append(result.threshold.honest_share)
            for each, is_honest in zip(result.submissions, honest.tolist(), strict=True):
                flags[is_honest].append(each.flagged)
                by_model.append(LANGUAGE_MODEL in each.flagged_for)
                named.append(each.most_like is not None)
        yield {
            "Case": name,
            "Texts": len(flags[True]) + len(flags[False]),
            "AUC": fmean(areas),
            "Ghosts flagged": fmean(flags[False]),
            "Honest flagged": fmean(flags[True]),
            "As it foretold": fmean(said),
            "Taken for a model": fmean(by_model),
            "Classmate wrongly named": fmean(named),
        }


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
