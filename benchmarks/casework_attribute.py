"""How well `attribute` does, beside its yardsticks."""

from random import Random
from statistics import fmean

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MaxAbsScaler
from sklearn.svm import LinearSVC

from benchmarks.casework_trials import (
    Authors,
    Lineup,
    Rows,
    lineup,
)
from benchmarks.delta import delta_scores
from verifier import Verifier

DELTA_WORDS = 500
SVM_CHARACTERS = 6000
# The number of candidates, and of known texts by each.
CASES = ((10, 3), (3, 3), (3, 1))
COLUMNS = ("Right first", "General model", "SVM", "Cosine Delta", "Rightly named", "Wrongly named")


def cosine_delta(case: Lineup) -> list[str]:
    """Smith and Aldridge's: the nearest candidate by the cosine of standardised word rates."""
    owners = np.array([author for author, texts in case.candidates.items() for _ in texts])
    texts = [*(text for own in case.candidates.values() for text in own), *case.questioned]
    z = delta_scores(texts, DELTA_WORDS, len(owners))
    centres = np.array([z[: len(owners)][owners == a].mean(axis=0) for a in case.candidates])
    cosines = z[len(owners) :] @ centres.T / np.linalg.norm(centres, axis=1)
    return [list(case.candidates)[best] for best in cosines.argmax(axis=1)]


def linear_svm(case: Lineup) -> list[str]:
    """Untuned, on character 2- to 4-grams: sublinear tf-idf, scaled to each feature's maximum."""
    pieces = [
        (text[start : start + SVM_CHARACTERS], author)
        for author, texts in case.candidates.items()
        for text in texts
        for start in range(0, max(len(text) - SVM_CHARACTERS // 2, 1), SVM_CHARACTERS)
    ]
    grams = TfidfVectorizer(analyzer="char", ngram_range=(2, 4), sublinear_tf=True)
    svm = make_pipeline(grams, MaxAbsScaler(), LinearSVC(random_state=0))
    return list(svm.fit(*zip(*pieces, strict=True)).predict(case.questioned))


def attribute(verifier: Verifier, authors: Authors, draws: int) -> Rows:
    for size, known in CASES:
        inside, outside = [], []
        for case in filter(
            None, (lineup(authors, Random(n), size, known) for n in range(3 * draws))
        ):
            found = verifier.attribute(case.candidates, case.questioned).texts
            yardsticks = zip(linear_svm(case), cosine_delta(case), strict=True)
            for text, truth, others in zip(found, case.truth, yardsticks, strict=True):
                if not truth:
                    outside.append(text.best is not None)
                    continue
                general = max(text.candidates, key=lambda each: each.general_log10_lr)
                answers = (text.candidates[0].author, general.author, *others, text.best)
                inside.append(
                    [*(each == truth for each in answers), text.best not in (None, truth)]
                )
        if inside:
            shares = dict(zip(COLUMNS, np.mean(inside, axis=0).tolist(), strict=True))
            shares["Outsider named"] = fmean(outside)
            name = f"{size} candidates, {known} each"
            yield {"Case": name, "Texts": len(inside) + len(outside), **shares}
