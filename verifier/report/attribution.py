"""The report of `attribute`."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from verifier.report.charts import WIDTH
from verifier.report.legend import keys_of
from verifier.report.page import render_page
from verifier.support.arrays import Floats
from verifier.tasks.findings import Findings
from verifier.tasks.results.attribution import Attribution, HeldOutWork, MapPoint

# A printed page holds this many columns, and a reader a few such tables.
_COLUMNS = 12
_MOST_CANDIDATES = 36
_MAP_HEIGHT = 460
_MAP_MARGIN = 28
_MARK = 17
_PUSHES = 20


class CandidateCheck(NamedTuple):
    """How one candidate's own works fared, and who else was ranked first for them."""

    author: str
    works: int
    first: int
    named: int
    misnamed: int
    taken_for: list[tuple[str, int]]


def render(findings: Findings[Attribution], command: Sequence[str]) -> str:
    result = findings.result
    columns = heat_columns(result)
    return render_page(
        "attribution",
        findings,
        command,
        keys=keys_of(list(result.prior)),
        numbers={text.text: number for number, text in enumerate(result.texts, 1)},
        named=Counter(text.best for text in result.texts if text.best is not None).most_common(),
        blocks=[columns[start : start + _COLUMNS] for start in range(0, len(columns), _COLUMNS)],
        ratios=[{c.author: c.log10_lr for c in text.candidates} for text in result.texts],
        points=placed(result.points),
        is_sampled=len(result.points) < len(findings.read["Candidates"]) + len(result.texts),
        map_height=_MAP_HEIGHT,
        records=list(records(result.held_out)),
    )


def heat_columns(result: Attribution) -> list[str]:
    """The candidates in order of name. Of too many, those who came closest to some text."""
    authors = list(result.prior)
    highest = np.max(result.table, axis=0)
    return [authors[n] for n in np.sort(np.argsort(-highest, kind="stable")[:_MOST_CANDIDATES])]


def placed(points: Sequence[MapPoint]) -> list[tuple[MapPoint, float, float]]:
    """Both axes have one scale, so that distances compare. Questioned texts lie on top."""
    if not points:
        return []
    places = np.array([(point.x, point.y) for point in points])
    places -= (places.min(axis=0) + places.max(axis=0)) / 2
    middle = np.array([WIDTH, _MAP_HEIGHT]) / 2
    places = middle + places / ((places.max(axis=0) / (middle - _MAP_MARGIN)).max() or 1)
    drawn = apart(places).round(1).tolist()
    found = [(point, x, y) for point, (x, y) in zip(points, drawn, strict=True)]
    return sorted(found, key=lambda each: each[0].author is None)


def apart(places: Floats) -> Floats:
    """Marks that would hide each other push each other away, by no more than their own width."""
    true = places @ [1, 1j]
    # Marks in one place need a direction in which to part.
    moved = true + np.exp(1j * np.arange(len(true))) / 100
    for _ in range(_PUSHES):
        gaps = moved[:, None] - moved
        moved += (np.sign(gaps) * (_MARK - abs(gaps)).clip(0)).sum(axis=1) / 4
        moved = true + (moved - true) * _MARK / abs(moved - true).clip(_MARK)
    return np.column_stack([moved.real, moved.imag])


def records(held_out: Sequence[HeldOutWork]) -> Iterator[CandidateCheck]:
    by_author = defaultdict(list)
    for work in held_out:
        by_author[work.author].append(work)
    for author, works in sorted(by_author.items()):
        firsts = Counter(work.first for work in works)
        yield CandidateCheck(
            author,
            len(works),
            firsts.pop(author, 0),
            sum(work.named == author for work in works),
            sum(work.named not in (None, author) for work in works),
            firsts.most_common(3),
        )
