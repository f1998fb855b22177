"""Recalibration: fitting a model's weights and bounds to a population with known authors.

The stored model is the prior, so a few authors move it a little and many move it far.
"""

import itertools
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from random import Random
from typing import NamedTuple

import numpy as np

from verifier.case.population import Population
from verifier.case.scorer import Evidence, Scorer
from verifier.model.combination import Combination
from verifier.model.ensemble import Ensemble
from verifier.model.model import ADAPTED, Model
from verifier.ratios.bounds import Bounds
from verifier.ratios.conditioning import ConditionCalibrator
from verifier.ratios.logistic import fit_logistic, logit
from verifier.ratios.pairing import AuthoredText, Trial, draw_trials, excerpt
from verifier.ratios.validation_scores import ValidationScores
from verifier.reference import Reference
from verifier.reference.embedding import stretches
from verifier.support.arrays import Bools, Ints
from verifier.text.length import words_of
from verifier.text.profile import Profile

# Fewer authors with two works each leave none to test on that the fit has not seen.
FEWEST_AUTHORS = 5

_COHORT = 300
_FEWEST_AN_AUTHOR, _MOST_AN_AUTHOR = 4, 10
_PASSAGES_A_TEXT = 3
_FEWEST_WORDS = 100
_PROBLEMS = 1000
_GROUPS = 5
# A crowd is more candidates than this that stand for other writers. They set no bounds, so a
# smaller cohort will do, which halves the time and memory of a case.
_ENOUGH_AUTHORS, _COHORT_OF_A_CROWD = 60, 160
# Problems share texts and authors: those of one author are worth about this many of each class.
_WORTH_OF_AN_AUTHOR = 4
# The rare, extreme ratios that set the bounds depend less on each other.
_WORTH_FOR_BOUNDS = 16
# How far a new kind of text is expected to move the bias, the slope, and one learner's weight.
_PRIOR_SPREADS = (0.4, 0.3, 0.13)


def population_scorer(model: Model, population: Population) -> Scorer:
    """Make a scorer whose cohort is the population, recalibrated if that has enough authors."""
    chance = Random(0)
    authors = _by_author(model, population)
    is_crowd = not population.sets_limits and len(authors) > _ENOUGH_AUTHORS
    whole = _passages(model, (_of_crowd if is_crowd else _of_few)(authors))
    tried = [p for p in whole if not is_crowd or p.author < _ENOUGH_AUTHORS]
    short = [p._replace(text=excerpt(p.text, _FEWEST_WORDS, chance)) for p in tried]
    pieces = list(dict.fromkeys(tried + short))
    who = {text.fingerprint: number for number, own in enumerate(authors) for text in own}
    who |= {piece.text.fingerprint: piece.author for piece in whole + short}

    tagger = model.reference.lexicon.tagger
    reference = replace(Reference.of((p.text for p in whole), len(whole), tagger), authors=who)
    scorer = Scorer(model, reference.tabulate(model.ensemble(ADAPTED).tables), ADAPTED)
    trials = draw_trials(pieces, _PROBLEMS, chance)
    if len({trial.known[0].author for trial in trials}) < FEWEST_AUTHORS:
        return scorer
    evidence = scorer.measure(scorer.batch(trial.case for trial in trials))
    ensemble = recalibrated(scorer.ensemble, evidence, trials, population)
    return Scorer(
        replace(model, ensembles={**model.ensembles, ADAPTED: ensemble}), scorer.reference, ADAPTED
    )


def recalibrated(
    stored: Ensemble, evidence: Evidence, trials: Sequence[Trial], population: Population
) -> Ensemble:
    """Correct an ensemble by its `evidence` for the trials, and cross-validate that by author."""
    same = np.array([trial.same for trial in trials])
    known = np.array([trial.known[0].author for trial in trials])
    unknown = np.array([trial.unknown.author for trial in trials])
    authors = len(set(known.tolist()))
    worth, sizes = authors * _WORTH_OF_AN_AUTHOR, sizes_of(trials)
    if isinstance(calibrator := stored.calibrator, ConditionCalibrator):
        stored = replace(stored, calibrator=calibrator.used_to(evidence.conditions))
        if calibrator.conditions.by_words:
            sizes[:, 2] = 1

    def corrected(rows: Bools) -> Ensemble:
        change = _correction(stored, evidence, same, rows, worth)
        return replace(stored, corrections=(*stored.corrections, change))

    # Each problem is answered by a fit that has seen neither of its authors.
    log10_lr, groups = np.zeros(len(trials)), np.sort([known % _GROUPS, unknown % _GROUPS], axis=0)
    for pair in np.unique(groups, axis=1).T:
        rows = (pair == groups.T).all(axis=1)
        fitted = corrected(~np.isin(groups[0], pair) & ~np.isin(groups[1], pair))
        measured = evidence.scores[rows], evidence.words[rows], evidence.conditions[rows]
        log10_lr[rows] = replace(fitted, bounds=Bounds()).log10_lr(*measured)

    bounds = stored.bounds
    if population.sets_limits or not bounds.soft:
        bounds = Bounds.fit(same, log10_lr, authors * _WORTH_FOR_BOUNDS)
    name = population.name
    basis = f"problems made from {authors} authors of {name}, each left out of the fit in turn"
    scores = ValidationScores(bounds.apply(log10_lr), same, sizes, known, basis, of_population=True)
    ensemble = corrected(np.ones(len(same), bool))
    return replace(ensemble, bounds=bounds, abstention=None, validation=scores)


def sizes_of(trials: Sequence[Trial]) -> Ints:
    def words(piece: AuthoredText) -> int:
        return piece.text.get(words_of)

    rows = [(sum(map(words, t.known)), words(t.unknown), len(t.known)) for t in trials]
    return np.array(rows, np.int32)


def _correction(
    stored: Ensemble, evidence: Evidence, same: Bools, rows: Bools, worth: float
) -> Combination:
    """Find the likeliest change of weights, given these rows and a prior that none is needed."""
    logits, pooled = logit(evidence.scores), stored.pooled(evidence.scores)
    shift, scale = stored.calibrator.line(evidence.words, evidence.conditions)
    terms = np.column_stack([np.ones(len(logits)), logits])
    # The ways to change the bias and weights: the bias alone, all in proportion, and each weight.
    as_stored = np.linalg.lstsq(terms, pooled + shift)[0]
    spreads = logits.std(axis=0) + 1e-3
    each = np.vstack([-logits.mean(axis=0), np.eye(len(spreads))]) / spreads
    bias, slope, weight = _PRIOR_SPREADS
    ways = np.column_stack([bias * np.eye(len(as_stored))[0], slope * as_stored, weight * each])

    design, start = (terms @ ways * scale[:, None])[rows], ((pooled + shift) * scale)[rows]
    # Leaving authors out costs more different-author trials than others, so each class is weighed.
    share = worth * rows.mean() / np.bincount(same[rows], minlength=2)[same[rows].astype(int)]
    none = np.zeros(ways.shape[1])
    change = fit_logistic(lambda p: (start + design @ p, design), none, same[rows], share, 1.0)
    added, *weights = (ways @ change).tolist()
    return Combination("logistic", tuple(weights), added)


class _Member(NamedTuple):
    fingerprint: int
    text: str
    work: str


_Works = list[_Member]


def _by_author(model: Model, population: Population) -> list[_Works]:
    """List each author's distinct texts, in an order that no name can change."""
    authors: dict[str | None, dict[int, _Member]] = defaultdict(dict)
    for member in sorted(population.members, key=lambda member: member.text):
        document = model.document(member.text)
        if document.length:
            text = _Member(document.fingerprint, member.text, member.work or member.name)
            authors[member.author][text.fingerprint] = text
    works = (sorted(own.values()) for own in authors.values())
    # Only authors of several works give same-author problems, so they are the last to be cut.
    return sorted(works, key=lambda own: (len({t.work for t in own}) < 2, [t[0] for t in own]))


def _of_few(authors: Sequence[_Works]) -> list[tuple[int, _Member]]:
    """Take a few texts by each author, from as many works as they have."""
    each = min(max(_COHORT // max(len(authors), 1), _FEWEST_AN_AUTHOR), _MOST_AN_AUTHOR)
    return [(n, text) for n, own in enumerate(authors) for text in _varied(own)[:each]][:_COHORT]


def _of_crowd(authors: Sequence[_Works]) -> list[tuple[int, _Member]]:
    """Take two texts by enough authors to calibrate on, and then one by each author in turn."""
    turns = [
        (turn - (turn == 1 and n < _ENOUGH_AUTHORS), n, text)
        for n, own in enumerate(authors)
        for turn, text in enumerate(_varied(own))
    ]
    return [(n, text) for _, n, text in sorted(turns)[:_COHORT_OF_A_CROWD]]


def _passages(model: Model, chosen: Sequence[tuple[int, _Member]]) -> list[AuthoredText]:
    """The cohort. Long texts are cut up, if there is room."""
    most = min(_COHORT // max(len(chosen), 1), _PASSAGES_A_TEXT)
    found = {
        passage.fingerprint: (passage, author, text.work)
        for author, text in chosen
        for passage in stretches(Profile(model.document(text.text)), most)
    }
    return [AuthoredText(*piece, source) for source, piece in enumerate(found.values())]


def _varied(own: _Works) -> _Works:
    """Put one text of every work first, then a second of each, and so on."""
    turns: dict[str, Iterator[int]] = defaultdict(itertools.count)
    return sorted(own, key=lambda text: next(turns[text.work]))
