"""How the general models do on kinds of text left out: alone, with a population, and astray."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from random import Random
from statistics import fmean

import numpy as np

from verifier.case.population import Population
from verifier.case.recalibration import population_scorer, sizes_of
from verifier.corpus.texts import Text
from verifier.documents import Prose
from verifier.model.model import ADAPTED, COHORT_FREE, FROZEN, GENERAL, STYLE_ONLY, Model
from verifier.ratios.conditioning import ConditionCalibrator
from verifier.ratios.figures import SUPPORT, figures
from verifier.ratios.metrics import auc
from verifier.ratios.pairing import draw_trials, shuffled
from verifier.ratios.validation_scores import ValidationScores
from verifier.support.arrays import Bools, Floats, Ints
from verifier.training.general.combining import evidence_on
from verifier.training.general.designs import ANY_LANGUAGE
from verifier.training.general.domains import Domain
from verifier.training.general.exercises import GARBLED, MISMATCHED, OWN, PLAIN
from verifier.training.general.study import Study, identity_of
from verifier.training.general.topics import on_the_same_topic
from verifier.training.parallel.runner import Runner

WITH_POPULATION = "With a population"
_TABLES = {
    "Alone": (GENERAL, FROZEN, PLAIN),
    "Alone, garbled": (GENERAL, FROZEN, GARBLED),
    "With a Reference that names no authors": (GENERAL, ADAPTED, PLAIN),
    "With the input as Reference": (GENERAL, ADAPTED, OWN),
    "With a Reference of another kind": (GENERAL, ADAPTED, MISMATCHED),
    "Style only, alone": (STYLE_ONLY, FROZEN, PLAIN),
    "Style only, with a Reference": (STYLE_ONLY, ADAPTED, PLAIN),
    "No bundle, with a Reference": (ANY_LANGUAGE, ADAPTED, PLAIN),
    "No bundle, alone": (ANY_LANGUAGE, COHORT_FREE, PLAIN),
}
_FEWEST_WORDS, _MOST_KNOWN = 150, 3
_FEWEST_OF_A_CLASS = 20
_POPULATION, _ANSWERED_TEXTS, _PROBLEMS = 40, 200, 600

Row = dict[str, float]
# By table and domain.
Tables = dict[str, dict[str, Row]]


def check(study: Study, seed: int, runner: Runner) -> Tables:
    """On problems with up to three known texts, and 150 words or more a text."""
    tables: Tables = {}
    for title, (name, mode, twist) in _TABLES.items():
        rows: dict[str, list[Row]] = defaultdict(list)
        for exercise, ensemble, evidence in study.answered(name, mode):
            if exercise.setting.twist == twist and exercise.setting.is_new_kind:
                remote = ensemble.calibrator.is_out_of_distribution(evidence.conditions)
                columns = exercise.same, evidence.log10_lr, exercise.topical, remote
                rows[exercise.setting.domain] += _row(exercise.sizes, *columns)
        tables[title] = {domain: mean(own) for domain, own in sorted(rows.items()) if own}

    tasks = {
        domain.name: (study.model(GENERAL, split.language, study.blind[name], background), domain)
        for name, background in study.backgrounds.items()
        if (split := study.splits[name]).is_new_kind
        for domain in split.held_out
    }
    everything = [domain for split in study.splits.values() for domain in split.held_out]
    found = runner.run("Populations", _with_population, seed, tasks, identity_of(everything, seed))
    tables[WITH_POPULATION] = {domain: own[0] for domain, own in sorted(found.items()) if own}
    return {title: rows for title, rows in tables.items() if rows}


def warning_figures(study: Study) -> dict[str, Row]:
    """How often different authors would be called the same, were the warning not heeded."""
    rows = {}
    for title, mode in (("Alone", FROZEN), ("With a Reference", ADAPTED)):
        parts = []
        for exercise, ensemble, evidence in study.answered(GENERAL, mode):
            assert isinstance(ensemble.calibrator, ConditionCalibrator)
            never = replace(ensemble.calibrator, far=ensemble.calibrator.far + np.inf)
            unheeded = evidence_on(exercise, replace(ensemble, calibrator=never)).log10_lr
            kept = ~exercise.same & ~exercise.topical & _is_ordinary(exercise.sizes)
            parts.append(
                [
                    unheeded[kept] >= SUPPORT,
                    ensemble.calibrator.is_out_of_distribution(evidence.conditions)[kept],
                ]
            )
        wrong, warned = np.hstack(parts)
        rows[title] = {
            "wrong_if_warned": _share(wrong[warned]),
            "wrong_if_not": _share(wrong[~warned]),
            "warned_if_wrong": _share(warned[wrong]),
            "warned_if_not": _share(warned[~wrong]),
        }
    return rows


def mean(rows: Sequence[Row]) -> Row:
    keys = dict.fromkeys(key for row in rows for key in row)
    return {key: fmean(row[key] for row in rows if key in row) for key in keys}


def _with_population(seed: int, model: Model, domain: Domain) -> list[Row]:
    """Up to half of the authors are the population, and the others' problems are answered."""
    chance = Random(f"{seed} {domain.fingerprint}")
    authors = shuffled(domain.authors, chance)
    size = min(_POPULATION, len(authors) // 2)
    members = (
        Text("", Prose(text), None, str(author), work)
        for author, works in enumerate(authors[:size])
        for text, work in works
    )
    scorer = population_scorer(model, Population(domain.name, tuple(members)))
    pieces = replace(domain, authors=tuple(authors[size:])).up_to(_ANSWERED_TEXTS).pieces(chance)
    if not (plain := draw_trials(pieces, _PROBLEMS, chance)):
        return []
    trials = plain + on_the_same_topic(plain[::4], pieces, chance)
    evidence, sizes = scorer.score(trial.case for trial in trials), sizes_of(trials)
    same, topical = np.array([t.same for t in trials]), np.arange(len(trials)) >= len(plain)
    remote = scorer.ensemble.calibrator.is_out_of_distribution(evidence.conditions)
    rows = list(_row(sizes, same, evidence.log10_lr, topical, remote))
    if (
        rows
        and scorer.is_recalibrated
        and isinstance(record := scorer.ensemble.validation, ValidationScores)
    ):
        ordinary = _is_ordinary(record.sizes)
        rows[0]["printed_cllr"] = figures(record.same[ordinary], record.log10_lr[ordinary])["cllr"]
    return rows


def _row(
    sizes: Ints, same: Bools, log10_lr: Floats, topical: Bools, remote: Bools
) -> Iterator[Row]:
    """Nothing if too few of the problems are of an ordinary size."""
    ordinary = _is_ordinary(sizes)
    plain, hard = ordinary & ~topical, ordinary & (same | topical)
    if min(same[plain].sum(), (~same[plain]).sum()) >= _FEWEST_OF_A_CLASS:
        yield {
            "auc": auc(same[plain], log10_lr[plain]),
            **figures(same[plain], log10_lr[plain]),
            "same_topic_auc": auc(same[hard], log10_lr[hard]),
            "same_topic_false_same": _share(log10_lr[ordinary & topical] >= SUPPORT),
            "warned": _share(remote[plain]),
        }


def _is_ordinary(sizes: Ints) -> Bools:
    known, unknown, texts = sizes.T
    return np.asarray(
        (np.minimum(known / texts, unknown) >= _FEWEST_WORDS) & (texts <= _MOST_KNOWN)
    )


def _share(marks: Bools) -> float:
    return float(marks.sum() / max(len(marks), 1))
