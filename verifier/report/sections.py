"""The report of `sections`."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from verifier.report.charts import WIDTH, Axis, line
from verifier.report.legend import keys_of
from verifier.report.page import render_page
from verifier.tasks.findings import Findings
from verifier.tasks.results.segmentation import Section, Segmentation

# Beyond this many characters, about 25 printed pages, only the opening of each section is shown.
_SHOWN = 120_000
# More lines than this cannot be told apart.
_MOST_LINES = 6


class ShownStretch(NamedTuple):
    """A stretch of one section. `part` is the number of the part that starts with it, if any."""

    number: int
    section: Section
    text: str
    opens_section: bool
    part: int | None


def render(findings: Findings[Segmentation], command: Sequence[str]) -> str:
    result = findings.result
    sections = result.sections
    # The plot runs in words, as a reader measures a text, and places are in characters.
    borders = [0, *accumulate(section.words for section in sections)]
    x = Axis(0, borders[-1], 56, WIDTH - 16)
    authors = list(sections[0].candidates)
    drawn = _leading(result)
    values = [s.candidates[author] for s in sections for author in drawn]
    y = Axis.around_zero([*values, *(section.log10_lr for section in sections)], 250, 40)
    middles = [border + s.words / 2 for border, s in zip(borders, sections, strict=False)]
    return render_page(
        "sections",
        findings,
        command,
        keys=keys_of(sorted(authors), drawn),
        x=x,
        y=y,
        borders=borders,
        curves={
            author: line(x, y, zip(middles, (s.candidates[author] for s in sections), strict=True))
            for author in reversed(drawn)
        },
        starts=[words_before(result, part.start) for part in result.parts],
        passages=list(passages(result)),
        is_cut=len(result.text) > _SHOWN,
    )


def words_before(result: Segmentation, place: int) -> int:
    """Exact at a section's border, and in proportion within one."""
    shares = (min(max((place - s.start) / max(s.end - s.start, 1), 0), 1) for s in result.sections)
    return round(sum(share * s.words for share, s in zip(shares, result.sections, strict=True)))


def passages(result: Segmentation) -> Iterator[ShownStretch]:
    """The text, cut at every section and change. Of a long one, most is kept by a change."""
    parts = {place: number for number, place in enumerate(result.changes, 2)}
    most = _SHOWN // len(result.sections) // 2 if len(result.text) > _SHOWN else _SHOWN
    for number, section in enumerate(result.sections, 1):
        cuts = [section.start, *(p for p in parts if section.start < p < section.end), section.end]
        for start, end in pairwise(cuts):
            text = result.text[start:end]
            if len(text) > 2 * most:
                head = text[: most * (10 if start in parts else 1)]
                tail = text[len(head) :][-10 * most :] if end in parts else ""
                if len(head) + len(tail) < len(text):
                    text = (
                        f"{head.rpartition(' ')[0] or head} […] {tail.partition(' ')[2] or tail}\n"
                    )
            yield ShownStretch(number, section, text, start == section.start, parts.get(start))


def _leading(result: Segmentation) -> list[str]:
    """The candidates who lead most often, and then those who come closest."""
    leads = Counter(section.author for section in result.sections)
    totals = {
        author: sum(section.candidates[author] for section in result.sections)
        for author in result.sections[0].candidates
    }
    return sorted(totals, key=lambda a: (-leads[a], -totals[a]))[:_MOST_LINES]
