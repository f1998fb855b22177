"""The report of `compare`."""

from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from verifier.case.prepare import prepare
from verifier.case.reading import Documents
from verifier.case.settings import Settings
from verifier.model.model import STYLE_ONLY
from verifier.ratios.trust import TRUSTED
from verifier.ratios.validation_scores import ValidationSample
from verifier.report.balance import Balance, Weight
from verifier.report.charts import WIDTH, Axis, Tippett
from verifier.report.evidence import Breakdown
from verifier.report.habits import Habit, Habits
from verifier.report.learners import learner_weights
from verifier.report.ordinary import Ordinary, Others, is_general, lexicon_of, stored_background
from verifier.report.page import render_page
from verifier.report.quoting import ConcordanceLine, Quoter
from verifier.report.spread import COMMON_WORDS, Parts, Spread
from verifier.tasks.compare import Examination, compare
from verifier.text.profile import Profile

# Chances beforehand that the known author wrote it, as so many in so many.
PRIORS = ((9, 10), (1, 2), (1, 10), (1, 100), (1, 1000))
# A report stays in proportion to its evidence. Each list of habits has one for so many words of the
# shorter side, up to the most for lists without content words and with.
_WORDS_A_HABIT, _MOST_HABITS = 100, {False: 6, True: 4}
_WORDS_A_LEARNER, _FEWEST_LEARNERS = 25, 3
# A habit with less than this share of a log10 ratio moves it by a thousandth.
_LEAST_SHARE = 0.0005
# A page of a whole novel, marked word by word, is more than a browser or a reader wants.
_SHOWN_TOKENS = 6000
# Of the known side, twice the questioned text's length is shown, in pieces of at least this much.
_SHORTEST_PIECE, _SHOWN_KNOWN = 150, 5


class Entry(NamedTuple):
    """`spelling` has the author's own marks. The habit's gloss names all that count as those."""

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
    trust = float(route.ensemble.trust_in(examination.evidence.conditions)[0])
    # The part of the ratio that a population is not trusted with keeps the stored model's bounds.
    bounds = [each.ensemble.bounds for each in (route.scorer, route.scorer.alone)][
        : 1 + (trust < 1)
    ]
    most = max(int(examination.batch.words[0]) // _WORDS_A_LEARNER, _FEWEST_LEARNERS)
    return render_page(
        "comparison",
        findings,
        command,
        style=style,
        is_style_only=route.genre == STYLE_ONLY,
        population=findings.population and route.population,
        trust=trust,
        is_trusted=trust >= TRUSTED,
        limits=(min(each.low for each in bounds), max(each.high for each in bounds)),
        cohort_size=len(route.reference),
        known_texts=known,
        unknown=unknown,
        gauge=Axis.around_zero([result.log10_lr], 1, WIDTH - 1, least=3),
        posteriors=[(*prior, posterior(*prior, result.log10_lr)) for prior in PRIORS],
        tippett=_tippett(examination),
        learners=Balance(learner_weights(breakdown, most), result.log10_lr),
        **_in_words(examination, breakdown, trust >= TRUSTED),
    )


def posterior(chances: int, among: int, log10_lr: float) -> float:
    weight = chances * 10**log10_lr
    return weight / (weight + among - chances)


def _in_words(examination: Examination, breakdown: Breakdown, is_trusted: bool) -> dict[str, Any]:
    """The parts of the score, the habits, and the marked texts."""
    route, read = examination.route, examination.findings.read
    texts, model = (*read["Questioned"], *read["Known"]), route.scorer.model
    profiles = {
        part: Profile.of(part) for each in examination.batch.documents for part in each.parts
    }
    unknown, *known = (profiles[route.scorer.profile(text.text)] for text in texts)
    lexicon = lexicon_of(route)
    spread = Spread(breakdown.observations, list(dict.fromkeys(known)), unknown, lexicon)
    habits, quoter = Habits(spread), Quoter(zip(texts, (unknown, *known), strict=True))
    # Other writers are those on whom most of the ratio rests.
    main = route.scorer if is_trusted else route.scorer.alone
    members = route.population.members if route.population and is_trusted else ()
    others = Others(
        [model.document(text.text) for text in members], main.reference, stored_background(route)
    )

    def entry(habit: Habit) -> Entry:
        lines = [[*map(quoter.line, side.examples)] for side in (habit.known, habit.unknown)]
        written = [line.habit for side in lines for line in side]
        spelling = habit.spelling if habit.spelling in written else written[0]
        return Entry(habit, spelling, others.usage(habit), *lines)

    def listed(sign: int, is_content: bool) -> list[Entry]:
        # A model that is blind to "man" has weighed only the end of "man's".
        if is_content and not spread.parts.content:
            return []
        most = min(int(examination.batch.words[0]) // _WORDS_A_HABIT + 1, _MOST_HABITS[is_content])
        strongest = habits.strongest(most, sign, is_content, others.bear_out)
        return [entry(habit) for habit in strongest if abs(habit.share) >= _LEAST_SHARE]

    marked = {each.document: each for each in spread.known}
    room = min(max(2 * len(unknown.tokens.starts), _SHORTEST_PIECE), _SHOWN_TOKENS)
    shown = list(zip(texts[1:], known, strict=True))[: min(room // _SHORTEST_PIECE, _SHOWN_KNOWN)]
    common_words = min(COMMON_WORDS, len(lexicon.frequent_words))
    log10_lr = examination.findings.result.log10_lr
    return {
        "parts": Balance(
            _weights(spread.parts, log10_lr, common_words, is_general(route)), log10_lr
        ),
        "common_words": common_words,
        "others": others,
        "habits": {(sign, kind): listed(sign, kind) for sign in (1, -1) for kind in _MOST_HABITS},
        "questioned": quoter.shaded(texts[0], spread.unknown, _SHOWN_TOKENS),
        "known": [quoter.shaded(t, marked[p], room // len(shown)) for t, p in shown],
    }


def _weights(parts: Parts, log10_lr: float, common_words: int, are_stored: bool) -> list[Weight]:
    content = "Content words", "all but the common words, with names and numbers"
    common = (
        f"the {common_words} that most of the model's texts use, chiefly words of grammar"
        if are_stored
        else f"the {common_words} that most of the population use, perhaps some of its subject"
    )
    traced = [
        Weight(*(content if common_words else ("Words", "of every kind")), parts.content),
        Weight("Common words", common, parts.common),
        Weight("Punctuation", "marks, and the patterns that they make", parts.marks),
        Weight("Other patterns", "capitals, and runs of words whatever they are", parts.patterns),
    ]
    rest = "what the model allows for any two such texts, and all else that is traced to no word"
    return [*traced, Weight("The rest", rest, log10_lr - sum(each.share for each in traced))]


def _tippett(examination: Examination) -> Tippett | None:
    """Of the problems behind the figures that stand beside the answer, if any do."""
    result, ensemble = examination.findings.result, examination.route.ensemble
    if scores := examination.findings.scores:
        return Tippett(scores.log10_lr, scores.same, result.log10_lr, scores.sizes)
    sample = ensemble.validation
    if result.cllr is None or not ensemble.bounds.high or not isinstance(sample, ValidationSample):
        return None
    stored = np.append(sample.same, sample.different).astype(float)
    log10_lr = ensemble.bounds.apply(np.log10((stored + 1e-12) / (1 - stored + 1e-12)))
    return Tippett(log10_lr, np.arange(len(stored)) < len(sample.same), result.log10_lr)
