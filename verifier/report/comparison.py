"""The report of `compare`."""

from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from verifier.case.prepare import prepare
from verifier.case.reading import Documents
from verifier.case.settings import Settings
from verifier.model.learner import describe
from verifier.model.model import STYLE_ONLY
from verifier.ratios.validation_scores import ValidationSample
from verifier.report.charts import WIDTH, Axis, Tippett
from verifier.report.evidence import Breakdown
from verifier.report.habits import Habit, Habits
from verifier.report.learners import meaning
from verifier.report.ordinary import Ordinary, Others
from verifier.report.page import render_page
from verifier.report.quoting import ConcordanceLine, Quoter
from verifier.report.spread import COMMON_WORDS, Spread
from verifier.strategies.kernel import BACKGROUND
from verifier.tasks.compare import Examination, compare
from verifier.text.profile import Profile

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
    """`spelling` has the author's own marks, where the model reads one for several."""

    habit: Habit
    spelling: str
    ordinary: Ordinary | None
    known: list[ConcordanceLine]
    unknown: list[ConcordanceLine]


def render(documents: Documents, settings: Settings, command: list[str]) -> str:
    examination = compare(prepare(documents, settings))
    route, findings = examination.route, examination.findings
    result, known, (unknown,) = findings.result, findings.read["Known"], findings.read["Questioned"]
    breakdown, style = Breakdown(examination), None
    if STYLE_ONLY in route.bundle.entries and route.genre != STYLE_ONLY:
        style = compare(prepare(documents, replace(settings, genre=STYLE_ONLY))).findings.result
    learners = zip(breakdown.learners, breakdown.votes, breakdown.learner_shares, strict=True)
    return render_page(
        "comparison",
        findings,
        command,
        style=style,
        is_style_only=route.genre == STYLE_ONLY,
        population=findings.population and route.population,
        cohort_size=len(route.reference),
        known_texts=known,
        unknown=unknown,
        gauge=Axis.around_zero([result.log10_lr], 1, WIDTH - 1, least=3),
        posteriors=[(*prior, posterior(*prior, result.log10_lr)) for prior in PRIORS],
        tippett=_tippett(examination),
        baseline=breakdown.baseline,
        learners=sorted(
            ((describe(each.strategy), meaning(each.strategy), *rest) for each, *rest in learners),
            key=lambda row: -abs(row[-1]),
        ),
        **_in_words(examination, breakdown),
    )


def posterior(chances: int, among: int, log10_lr: float) -> float:
    weight = chances * 10**log10_lr
    return weight / (weight + among - chances)


def _in_words(examination: Examination, breakdown: Breakdown) -> dict[str, Any]:
    """The parts of the score, the habits, and the marked texts."""
    route, read = examination.route, examination.findings.read
    texts, model = (*read["Questioned"], *read["Known"]), route.scorer.model
    profiles = {
        part: Profile.of(part) for each in examination.batch.documents for part in each.parts
    }
    unknown, *known = (profiles[route.scorer.profile(text.text)] for text in texts)
    background = model.resources[BACKGROUND] if BACKGROUND in route.ensemble.resources else None
    # A narrow population's commonest words include those of its subject, so it comes second.
    stored = (background or model.reference).lexicon
    is_general = route.bundle.language == route.language and len(stored.frequent_words) > 0
    lexicon = stored if is_general else route.reference.lexicon
    spread = Spread(breakdown.observations, list(dict.fromkeys(known)), unknown, lexicon)
    habits, quoter = Habits(spread), Quoter(zip(texts, (unknown, *known), strict=True))
    others = Others(
        [model.document(text.text) for text in route.population.members]
        if route.population
        else [],
        route.reference,
        background,
    )

    def entry(habit: Habit) -> Entry:
        lines = [[*map(quoter.line, side.examples)] for side in (habit.known, habit.unknown)]
        written = [line.habit for side in lines for line in side]
        spelling = habit.spelling if habit.spelling in written else written[0]
        return Entry(habit, spelling, others.usage(habit), *lines)

    marked = {each.document: each for each in spread.known}
    shown = list(zip(texts[1:], known, strict=True))[:_SHOWN_KNOWN]
    return {
        "parts": spread.parts,
        "unplaced": float(breakdown.learner_shares.sum()) - sum(spread.parts),
        "common_words": min(COMMON_WORDS, len(lexicon.frequent_words)),
        "is_general": is_general,
        "others": others,
        "habits": {
            kind: [
                entry(h)
                for h in habits.strongest(most, *kind, others.bear_out)
                # A model that is blind to "man" has weighed only the end of "man's".
                if abs(h.share) >= _LEAST_SHARE and (spread.parts.content or not kind[1])
            ]
            for kind, most in _LISTED.items()
        },
        "questioned": quoter.shaded(texts[0], spread.unknown, _SHOWN_TOKENS),
        "known": [quoter.shaded(t, marked[p], _SHOWN_TOKENS // len(shown)) for t, p in shown],
    }


def _tippett(examination: Examination) -> Tippett | None:
    """Of the problems behind the figures that stand beside the answer, if any do."""
    result, ensemble = examination.findings.result, examination.route.ensemble
    if scores := examination.findings.scores:
        return Tippett(scores.log10_lr, scores.same, result.log10_lr)
    sample = ensemble.validation
    if result.cllr is None or not ensemble.bounds.high or not isinstance(sample, ValidationSample):
        return None
    stored = np.append(sample.same, sample.different).astype(float)
    log10_lr = ensemble.bounds.apply(np.log10((stored + 1e-12) / (1 - stored + 1e-12)))
    return Tippett(log10_lr, np.arange(len(stored)) < len(sample.same), result.log10_lr)
