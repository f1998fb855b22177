"""How well `attribute` does, beside its yardsticks."""

import re
from collections import Counter
from random import Random
from statistics import fmean

import numpy as np

from benchmarks.casework_trials import (
    Authors,
    Lineup,
    Rows,
    lineup,
)
from verifier import Verifier

DELTA_WORDS = 500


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
