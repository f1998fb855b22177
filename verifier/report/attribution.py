"""The report of `attribute`."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from verifier.report.habits import gloss_of
from verifier.report.legend import keys_of
from verifier.report.page import render_page
from verifier.report.text_map import placed
from verifier.tasks.findings import Findings
from verifier.tasks.results.attribution import Attribution, HeldOutWork
from verifier.tasks.results.attribution_summary import is_often_wrong

# A printed page holds this many columns, and a reader a few such tables.
_COLUMNS = 12
_MOST_CANDIDATES = 36
# The habits of more texts than this are left to the JSON.
_MOST_EXPLAINED = 40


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
    # Questioned texts lie on top.
    points = sorted(result.points, key=lambda point: point.author is None)
    return render_page(
        "attribution",
        findings,
        command,
        keys=keys_of(list(result.prior)),
        numbers={text.text: number for number, text in enumerate(result.texts, 1)},
        blocks=[columns[start : start + _COLUMNS] for start in range(0, len(columns), _COLUMNS)],
        ratios=[{c.author: c.log10_lr for c in text.candidates} for text in result.texts],
        points=points,
        places=[(point.x, point.y) for point in points],
        placed=placed,
        gloss_of=gloss_of,
        is_often_wrong=is_often_wrong(result),
        explained=[text for text in result.texts if text.markers][:_MOST_EXPLAINED],
        is_sampled=len(result.points) < len(findings.read["Candidates"]) + len(result.texts),
        records=list(records(result.held_out)),
    )


def heat_columns(result: Attribution) -> list[str]:
    """The candidates in order of name. Of too many, those who came closest to some text."""
    authors = list(result.prior)
    highest = np.max(result.table, axis=0)
    return [authors[n] for n in np.sort(np.argsort(-highest, kind="stable")[:_MOST_CANDIDATES])]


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
