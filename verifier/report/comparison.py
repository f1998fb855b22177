"""The report of `compare`."""

from pathlib import Path
from typing import NamedTuple

import numpy as np

from verifier.answering.compare import Examination
from verifier.model.learner import describe
from verifier.report.charts import WIDTH, Axis, Tippett
from verifier.report.evidence import Breakdown
from verifier.report.habits import Habit, Habits
from verifier.report.ordinary import Ordinary, Others
from verifier.report.page import Settings, write_page
from verifier.report.quoting import Line, Quoter
from verifier.report.spread import COMMON_WORDS, Spread

# Chances beforehand that the known author wrote it, as so many in so many.
PRIORS = ((9, 10), (1, 2), (1, 10), (1, 100), (1, 1000))
# How many habits are listed for one author and against, without content words and with.
_LISTED = {(1, False): 6, (-1, False): 6, (1, True): 4, (-1, True): 4}
# Less than this would be printed as nothing.
_LEAST_SHARE = 0.0005
# A page of a whole novel, marked word by word, is more than a browser or a reader wants.
_SHOWN_TOKENS = 6000
_SHOWN_KNOWN = 5


class Entry(NamedTuple):
    habit: Habit
    ordinary: Ordinary | None
    known: list[Line]
    unknown: list[Line]


def write(path: Path, examination: Examination, settings: Settings) -> None:
    route, exhibits, result = examination.route, examination.exhibits, examination.comparison
    texts = (exhibits.unknown, *exhibits.known)
    profiles = {profile: profile for profile in examination.batch.documents}
    unknown, *known = (profiles[route.scorer.profile(text.text)] for text in texts)
    breakdown = Breakdown(examination)
    spread = Spread(breakdown.observations, list(dict.fromkeys(known)), unknown)
    habits, quoter = Habits(spread), Quoter(zip(texts, (unknown, *known), strict=True))
    others = Others(
        [text for text in route.reference.documents if text not in profiles], route.reference
    )

    def entry(habit: Habit) -> Entry:
        lines = ([*map(quoter.line, side.examples)] for side in (habit.known, habit.unknown))
        return Entry(habit, others.usage(habit), *lines)

    marked = {each.document: each for each in spread.known}
    shown = list(zip(exhibits.known, known, strict=True))[:_SHOWN_KNOWN]
    learners = zip(
        route.ensemble.learners, examination.scores[0], breakdown.learner_shares, strict=True
    )
    names = dict.fromkeys(str(text.path or text.name) for text in exhibits.known)
    reference = settings.options.reference
    write_page(
        path,
        "comparison",
        route,
        settings,
        ["compare", *(word for name in names for word in ("-k", name)), "--", texts[0].name],
        {
            "Questioned": texts[:1],
            "Known": exhibits.known,
            **({"Population": reference.texts} if reference else {}),
        },
        result=result,
        exhibits=exhibits,
        bound=examination.bound,
        gauge=Axis.around_zero([result.log10_lr], 20, WIDTH - 20, least=3),
        posteriors=[(*prior, posterior(*prior, result.log10_lr)) for prior in PRIORS],
        tippett=_tippett(examination),
        parts=spread.parts,
        unplaced=float(breakdown.learner_shares.sum()) - sum(spread.parts),
        baseline=breakdown.baseline,
        common_words=COMMON_WORDS if spread.knows_common_words else 0,
        others=others,
        habits={
            kind: [entry(h) for h in habits.strongest(most, *kind) if abs(h.share) >= _LEAST_SHARE]
            for kind, most in _LISTED.items()
        },
        questioned=quoter.shaded(exhibits.unknown, spread.unknown, _SHOWN_TOKENS),
        known=[quoter.shaded(t, marked[p], _SHOWN_TOKENS // len(shown)) for t, p in shown],
        learners=sorted(
            ((describe(each.strategy), score, share) for each, score, share in learners),
            key=lambda row: -abs(row[2]),
        ),
    )


def posterior(chances: int, among: int, log10_lr: float) -> float:
    weight = chances * 10**log10_lr
    return weight / (weight + among - chances)


def _tippett(examination: Examination) -> Tippett | None:
    ensemble, bound = examination.route.ensemble, examination.bound
    if not bound:
        return None
    p = (
        np.append(ensemble.same_scores, ensemble.different_scores)
        .astype(float)
        .clip(1e-9, 1 - 1e-9)
    )
    same = np.arange(len(p)) < len(ensemble.same_scores)
    return Tippett(np.log10(p / (1 - p)).clip(-bound, bound), same, examination.comparison.log10_lr)
