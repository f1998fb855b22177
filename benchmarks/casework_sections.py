"""How well `sections` does."""

from random import Random
from statistics import fmean

from benchmarks.casework_trials import (
    Authors,
    Joint,
    Rows,
    joint,
)
from verifier import Verifier

NEAR_WORDS = 200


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
