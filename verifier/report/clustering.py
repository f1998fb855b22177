"""The report of `cluster`."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from statistics import fmean

from verifier.report.charts import Axis
from verifier.report.dendrogram import Dendrogram
from verifier.report.legend import keys_of
from verifier.report.page import render_page
from verifier.report.text_map import placed
from verifier.tasks.findings import Findings
from verifier.tasks.results.clustering import ClusteredText, Clustering


def render(findings: Findings[Clustering], command: Sequence[str]) -> str:
    result = findings.result
    drawn = [text for text in result.texts if text.point]
    # In an order that the texts alone decide, since marks push each other aside.
    drawn.sort(key=lambda text: (text.cluster, text.point))
    return render_page(
        "clustering",
        findings,
        command,
        names=short_names([text.text for text in result.texts]),
        keys=keys_of(sorted({text.author for text in result.texts if text.author is not None})),
        tree=Dendrogram.of(result),
        drawn=drawn,
        lone=[each.members[0] for each in result.clusters if not each.members[1:]],
        axis=Axis,
        placed=placed,
        ties=ties,
        tally=tally,
        shortened=shortened,
    )


def short_names(names: Sequence[str]) -> list[str]:
    """Without the folder that all lie in, or the table that all are rows of."""
    starts = (mark.end() for mark in re.finditer(r"(?:[/\\]|, |::)(?=.)", names[0]))
    shared = [n for n in starts if all(name[:-1].startswith(names[0][:n]) for name in names)]
    return [name[max(shared, default=0) :] for name in names]


def shortened(name: str, letters: int) -> str:
    """Names differ at their ends, so the middle goes."""
    if len(name) <= letters:
        return name
    return f"{name[: letters // 2]}…{name[letters // 2 + 1 - letters :]}"


def tally(texts: Sequence[ClusteredText], places: Sequence[int]) -> list[tuple[str, int]]:
    """The first few texts of a large group are often one author's, and would hide the others."""
    authors = (texts[place].author for place in places)
    return Counter(author for author in authors if author is not None).most_common()


def ties(texts: Sequence[ClusteredText], places: Sequence[list[float]]) -> Iterator[list[float]]:
    """A line from each text of a group to the group's middle."""
    groups = defaultdict(list)
    for text, place in zip(texts, places, strict=True):
        groups[text.cluster].append(place)
    for own in groups.values():
        middle = [round(fmean(values), 1) for values in zip(*own, strict=True)]
        yield from ([*place, *middle] for place in own if own[1:])
