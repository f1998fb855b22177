"""The report of `sections`."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from verifier.report.charts import WIDTH, Axis
from verifier.report.legend import keys_of
from verifier.report.page import render_page
from verifier.tasks.findings import Findings
from verifier.tasks.results.segmentation import Section, Segmentation

# Beyond this many characters, about 25 printed pages, only the opening of each section is shown.
_SHOWN = 120_000
# More lines than this cannot be told apart.
_MOST_LINES = 6
# Fewer points than this make no line to read.
_LEAST_POINTS = 5
_LETTER_HEIGHT = 17


class ShownSection(NamedTuple):
    """`part` is the number of the part that starts with it, after a change."""

    section: Section
    text: str
    part: int | None


def render(findings: Findings[Segmentation], command: Sequence[str]) -> str:
    result = findings.result
    sections = result.sections
    # The plot runs in words, as a reader measures a text, and places are in characters.
    borders = [0, *accumulate(section.words for section in sections)]
    middles = [border + s.words / 2 for border, s in zip(borders, sections, strict=False)]
    drawn = _leading(result)
    values = [s.candidates[author] for s in sections for author in drawn]
    across = [
        (border, s.across_log10_lr)
        for border, s in zip(borders, sections, strict=False)
        if s.across_log10_lr is not None
    ]
    y = Axis.around_zero([*values, *(section.log10_lr for section in sections)], 214, 54)
    return render_page(
        "sections",
        findings,
        command,
        keys=keys_of(sorted(sections[0].candidates), drawn),
        x=Axis(0, borders[-1], 56, WIDTH - 28),
        y=y,
        ends=_ends({author: y(sections[-1].candidates[author]) for author in drawn}),
        below=Axis.around_zero((value for _, value in across), 344, 254),
        borders=borders,
        curves={
            author: list(zip(middles, (s.candidates[author] for s in sections), strict=True))
            for author in reversed(drawn)
        },
        across=across if len(across) >= _LEAST_POINTS else [],
        passages=list(passages(result)),
        is_cut=len(result.text) > _SHOWN,
    )


def passages(result: Segmentation) -> Iterator[ShownSection]:
    """The text of each section. Of a long document, most is kept beside a change."""
    parts = {place: number for number, place in enumerate(result.changes, 2)}
    most = _SHOWN // len(result.sections) // 2 if len(result.text) > _SHOWN else _SHOWN
    for section in result.sections:
        text = result.text[section.start : section.end]
        if len(text) > 2 * most:
            head = text[: most * (10 if section.start in parts else 1)]
            tail = text[len(head) :][-10 * most :] if section.end in parts else ""
            if len(head) + len(tail) < len(text):
                text = f"{head.rpartition(' ')[0] or head} […] {tail.partition(' ')[2] or tail}\n"
        yield ShownSection(section, text, parts.get(section.start))


def _ends(heights: dict[str, float]) -> dict[str, float]:
    """Where the letters go at the lines' ends. Of lines that end together, the highest gets its."""
    placed: dict[str, float] = {}
    for author in sorted(heights, key=heights.__getitem__):
        if all(heights[author] - other >= _LETTER_HEIGHT for other in placed.values()):
            placed[author] = heights[author]
    return {author: round(height + 4, 1) for author, height in placed.items()}


def _leading(result: Segmentation) -> list[str]:
    """The candidates who are given the most text, and then those who come closest."""
    leads = Counter(section.author for section in result.sections)
    totals = {
        author: sum(section.candidates[author] for section in result.sections)
        for author in result.sections[0].candidates
    }
    return sorted(totals, key=lambda a: (-leads[a], -totals[a]))[:_MOST_LINES]
