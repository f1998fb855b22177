"""The details file: each problem's route and cautions, and every learner's score."""

import csv
from collections.abc import Iterable, Iterator, Sequence
from typing import TextIO

from verifier.corpus import round_answer
from verifier.model.learner import describe
from verifier.support.spreadsheets import as_text
from verifier.tasks.run.chunks import Answer

_HEADER = "corpus,id,answer,language,bundle,genre,mode,learner,score,fault,cautions"


class Details:
    """A row for each problem and learner, since routes differ in their learners."""

    def __init__(self, file: TextIO) -> None:
        self._writer = csv.writer(file, lineterminator="\n")
        self._writer.writerow(_HEADER.split(","))

    def record(self, corpus: str, answers: Iterable[Answer]) -> Iterator[Answer]:
        """Pass the answers on, noting each."""
        for answer in answers:
            cautions = " ".join(caution.message for caution in answer.cautions)
            for row in _rows(answer):
                cells = (corpus, answer.id, f"{round_answer(answer.probability):.3f}", *row)
                self._writer.writerow(map(as_text, (*cells, cautions)))
            yield answer


def _rows(answer: Answer) -> Sequence[tuple[str, ...]]:
    route = answer.route
    if route is None:
        return [("",) * 6 + (answer.fault or "",)]
    where = (route.language, route.bundle.language, route.genre, route.mode)
    scores = zip(route.ensemble.learners, answer.scores, strict=True)
    rows = [(*where, describe(learner.strategy), f"{score:.4f}", "") for learner, score in scores]
    return rows or [(*where, "", "", "")]
