"""How models do on what was left out: alone, with a population, when misled, and by length."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from random import Random
from statistics import fmean
from typing import Any

import numpy as np

from verifier.case.population import Population
from verifier.case.recalibration import population_scorer, sizes_of
from verifier.case.scorer import Scorer
from verifier.case.selection import Selection
from verifier.corpus.texts import Text
from verifier.documents import Prose
from verifier.model.model import ADAPTED, COHORT_FREE, FROZEN, GENERAL, Model
from verifier.ratios.figures import SUPPORT, figures
from verifier.ratios.metrics import auc
from verifier.ratios.pairing import Trial, draw_trials, shuffled
from verifier.ratios.trust import TRUSTED
from verifier.ratios.validation_scores import ValidationScores
from verifier.support.arrays import Bools, Floats, Ints
from verifier.training.by_domain.combining import evidence_on
from verifier.training.by_domain.cross_validation import CrossValidation
from verifier.training.by_domain.domains import pieces_of
from verifier.training.by_domain.trials import on_the_same_topic
from verifier.training.data.dataset import Source
from verifier.training.parallel.runner import Runner
from verifier.training.recipes.schema import AUGMENTED, LONG, MISMATCHED, OWN, PLAIN

_TITLES = {
    (FROZEN, PLAIN): "alone",
    (FROZEN, AUGMENTED): "alone, augmented",
    (ADAPTED, PLAIN): "with a Reference",
    (ADAPTED, OWN): "with the input as Reference",
    (ADAPTED, MISMATCHED): "with a Reference of another kind",
    (COHORT_FREE, PLAIN): "alone",
}
_FEWEST_WORDS, _MOST_KNOWN = 150, 3
_FEWEST_OF_A_CLASS = 20
_POPULATION, _ANSWERED_TEXTS, _TRIALS = 40, 200, 600
# The words on the shorter side, from which each row of the table by length starts.
_LENGTHS = (0, 200, 400, 800, 1600, 3200)
_RECUT_TRIALS = 24
# A draft lacks one word in this many.
_REVISED = 30

Row = dict[str, float]
_Tables = dict[str, dict[str, list[Row]]]


def check(validations: Sequence[CrossValidation], seed: int, runner: Runner) -> dict[str, Any]:
    """Tables of figures, by recipe and scenario. Most have a row for each domain.

    Those count trials with up to three known texts, and 150 words or more a text.
    """
    tables: _Tables = defaultdict(lambda: defaultdict(list))
    pooled: dict[tuple[str, str], list[Floats]] = defaultdict(list)
    tasks: dict[str, tuple[Model, Source]] = {}
    for done, plan in ((each, plan) for each in validations for plan in each.plans):
        name = plan.recipe.name
        for mode in plan.recipe.modes:
            for trials, ensembles, evidence in done.answered(plan, mode):
                ratios, words = evidence.log10_lr, trials.sizes[:, :2].min(axis=1)
                is_far = ensembles[mode].calibrator.is_out_of_distribution(evidence.conditions)
                is_far |= ensembles[mode].trust_in(evidence.conditions) < TRUSTED
                columns = [trials.same, ratios, trials.topical, is_far]
                if trials.scenario == MISMATCHED:
                    alone = plan.recipe.measured_with(mode)[-1]
                    columns.append(evidence_on(trials, ensembles, alone).log10_lr)
                sort = "new kinds" if trials.is_new_kind else "new authors of familiar kinds"
                if title := _TITLES.get((mode, trials.scenario)):
                    # A domain's sets are pooled, since each may have few authors.
                    found = np.column_stack([trials.sizes, *columns])
                    pooled[f"{name}, {title}: {sort}", trials.domain].append(found)
                if trials.scenario in (PLAIN, LONG):
                    for low in _LENGTHS:
                        rows = np.digitize(words, _LENGTHS) == _LENGTHS.index(low) + 1
                        title = f"{name}, {_TITLES[mode, PLAIN]}, by length"
                        found = np.column_stack([trials.same, ratios])[rows & ~trials.topical]
                        pooled[title, f"{low:5,} words or more"].append(found)
        # A population is slow to fit, so only a language's main model is tried with one.
        if plan.genre == GENERAL and plan.recipe.resources and ADAPTED in plan.recipe.modes:
            for split in (each for each in done.splits.values() if each.language == plan.language):
                model = done.fit(plan, split.fold, done.resources[split.name]).model
                tasks |= {f"{name}: {each.name}": (model, each) for each in split.new}

    for (title, label), parts in pooled.items():
        found = np.vstack(parts)
        row = _figures(found[:, 0] > 0, found[:, 1]) if "by length" in title else _row(found)
        tables[title][label] += row
    identity = seed, [plan.identity for each in validations for plan in each.plans]
    for key, rows in runner.run("Populations", _with_model, seed, tasks, identity).items():
        name, domain = key.split(": ", 1)
        for title, measured in rows.items():
            tables[f"{name}, {title}: new kinds"][domain] += measured
    means = {
        title: {label: mean(own) for label, own in sorted(table.items()) if own}
        for title, table in sorted(tables.items())
    }
    return {"tables": means}


def mean(rows: Sequence[Row]) -> Row:
    keys = dict.fromkeys(key for row in rows for key in row)
    return {key: fmean(row[key] for row in rows if key in row) for key in keys}


def _with_model(seed: int, model: Model, domain: Source) -> dict[str, list[Row]]:
    """Up to half of the authors are the population, and the others' trials are answered."""
    chance = Random(f"{seed} {domain.fingerprint}")
    authors = shuffled(domain.authors, chance)
    size = min(_POPULATION, len(authors) // 2)
    members = (
        Text("", Prose(text), None, str(author), str(work))
        for author, works in enumerate(authors[:size])
        for work, texts in enumerate(works)
        for text in texts
    )
    others = replace(domain, authors=tuple(authors[size:])).up_to(_ANSWERED_TEXTS)
    if not (plain := draw_trials(pieces := pieces_of(others, chance), _TRIALS, chance)):
        return {}
    scorer = population_scorer(model, Population(domain.name, tuple(members)))
    trials = plain + on_the_same_topic(plain[::4], pieces, chance)
    evidence = scorer.score(trial.case for trial in trials)
    same, topical = [trial.same for trial in trials], np.arange(len(trials)) >= len(plain)
    warned = scorer.ensemble.trust_in(evidence.conditions) < TRUSTED
    columns: list[Any] = [sizes_of(trials), same, evidence.log10_lr, topical, warned]
    rows, scores = list(_row(np.column_stack(columns))), scorer.ensemble.validation
    if rows and scorer.is_recalibrated and isinstance(scores, ValidationScores):
        ordinary = _is_ordinary(scores.sizes)
        rows[0]["printed_cllr"] = figures(scores.same[ordinary], scores.log10_lr[ordinary])["cllr"]
    moves = _moves(Scorer(model, None, model.mode_alone), plain[:_RECUT_TRIALS])
    return {"with a population": rows, "ninth decile of the move in log10 LR": [moves]}


def _moves(scorer: Scorer, trials: Sequence[Trial]) -> Row:
    """For the same known words in other files: with a draft, each cut in two, and all joined."""

    def ratio(known: Sequence[str], unknown: str) -> float:
        texts = [Text(str(number), Prose(text)) for number, text in enumerate(known)]
        kept = [item.text.text for item in Selection(texts, [], "", {}).known]
        return float(scorer.score(scorer.cases([(kept, unknown)])).log10_lr[0])

    moves = defaultdict(list)
    for known, unknown in ((trial.case.known, trial.unknown.text.text) for trial in trials):
        texts, (first, *_) = [text.text for text in known], known
        draft = " ".join(word for n, word in enumerate(first.text.split(), 1) if n % _REVISED)
        halves = [half.text for text in known for half in text.halves]
        given = ratio(texts, unknown)
        for name, other in (
            ("draft", [*texts, draft]),
            ("cut", halves),
            ("joined", [" ".join(texts)]),
        ):
            moves[name].append(abs(ratio(other, unknown) - given))
    return {name: float(np.quantile(each, 0.9)) for name, each in moves.items()}


def _row(trials: Floats) -> Iterator[Row]:
    """Each trial has its three sizes, its class and ratio, and whether it is topical and warned of.

    The ratio without the Reference may follow. Nothing comes of too few of an ordinary size.
    """
    trials = trials[_is_ordinary(trials[:, :3])]
    (same, topical, warned), log10_lr = trials[:, [3, 5, 6]].T > 0, trials[:, 4]
    plain, hard = ~topical, same | topical
    for row in _figures(same[plain], log10_lr[plain]):
        for alone in trials[plain, 7:].T:
            row["cllr_lost"] = row["cllr"] - figures(same[plain], alone)["cllr"]
        yield row | {
            "same_topic_auc": auc(same[hard], log10_lr[hard]),
            "same_topic_false_same": _share(log10_lr[topical] >= SUPPORT),
            "warned": _share(warned[plain]),
        }


def _figures(same: Bools, log10_lr: Floats) -> Iterator[Row]:
    if min(same.sum(), (~same).sum()) >= _FEWEST_OF_A_CLASS:
        yield {"auc": auc(same, log10_lr), **figures(same, log10_lr)}


def _is_ordinary(sizes: Ints | Floats) -> Bools:
    known, unknown, texts = sizes.T
    return np.asarray(
        (np.minimum(known / texts, unknown) >= _FEWEST_WORDS) & (texts <= _MOST_KNOWN)
    )


def _share(marks: Bools) -> float:
    return float(marks.sum() / max(len(marks), 1))
