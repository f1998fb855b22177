"""How well `sections` does."""

from random import Random
from statistics import fmean

from benchmarks.casework_trials import Authors, Joint, Rows, joint
from verifier import Verifier
from verifier.tasks.results.segmentation import Segmentation

NEAR_WORDS = 200


def sections(verifier: Verifier, authors: Authors, draws: int) -> Rows:
    count = 20 * draws
    layouts = {
        "Found": ["KO", "OK"] * (count // 2),
        "Found, inserted": ["KOK"] * (count // 4),
        "False alarm": ["KK", "KK", "KK", "OO"] * (count // 4),
        "False alarm, long": ["K+"] * (count // 2),
    }
    cases = {
        column: [
            c for n, parts in enumerate(own) if (c := joint(authors, Random(f"{parts} {n}"), parts))
        ]
        for column, own in layouts.items()
    }
    for against in ("known", "candidates", "itself"):
        shares = {
            column: fmean(_marks(_ask(verifier, case, against), case) for case in own)
            if own
            else None
            for column, own in cases.items()
        }
        yield {"Case": against, "Texts": sum(map(len, cases.values())), **shares}


def _ask(verifier: Verifier, case: Joint, against: str) -> Segmentation:
    given = {} if against == "itself" else {against: getattr(case, against)}
    return verifier.sections(case.text, **given)


def _marks(result: Segmentation, case: Joint) -> bool:
    """Is a change marked near the first true one or, if there is none, anywhere?"""
    places = [len(result.text[:place].split()) for place in result.changes]
    return any(case.change is None or abs(place - case.change) <= NEAR_WORDS for place in places)
