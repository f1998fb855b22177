"""`machine.py PAN_DATA`: a language model as the other author, beyond what training measures.

`verifier inspect` has the figures on sources and families that were left out.
"""

import argparse
from dataclasses import replace
from pathlib import Path
from random import Random

import numpy as np

from benchmarks.casework_trials import Rows, load
from verifier import Verifier
from verifier.cli.console import show_table
from verifier.ratios.bounds import LN_10, Bounds
from verifier.strategies.machine import MACHINE
from verifier.suite.machine import machine_samples
from verifier.support.machine_summary import points_to_machine
from verifier.support.progress import silent, unheard
from verifier.text.document import Document
from verifier.training.machine.fitting import MachineFit, MachineTraining
from verifier.training.machine.recipe import MachineRecipe
from verifier.training.machine.regression import Coefficients
from verifier.training.machine.samples import WRITTEN
from verifier.training.machine.trials import MachineTrials, is_flagged
from verifier.training.recipes.loading import load_as

PUPILS, FORMAL = "school pupils", "university students"
# The source of the newest models.
NEWEST = "slopscore"
CLASS, CLASSES = 30, 200


def unseen_people(data: Path) -> Rows:
    """The shipped model through `compare`, on sets that it never saw. Long texts are joined."""
    verifier, chance = Verifier(), Random(0)
    for name in ("english-news", "english-fanfiction"):
        authors = [own for own in load(data, name).values() if len(own) > 2]
        for most in (170, 600, 4500):
            ratios = []
            for own in authors * (150 // len(authors) + 1):
                known, *rest = chance.sample(own, len(own))
                text = Document(" ".join(rest)).excerpt(0, most).text
                ratios.append(verifier.compare(known, text).machine_log10_lr)
            yield {
                "Set": name,
                "Words, at most": most,
                "Texts": len(ratios),
                "Null": ratios.count(None),
                "Flagged": sum(map(points_to_machine, ratios)),
            }


def trained_without(training: MachineTraining, out: np.ndarray) -> MachineFit:
    """On the same vocabulary, and without the fits that leave families out."""
    design, kept = training.design, np.flatnonzero(~out)
    rows = np.flatnonzero(~out[design.owners])
    samples = [replace(design.samples[n], family="") for n in kept]
    owners = kept.searchsorted(design.owners[rows])
    rest = replace(design, samples=samples, rows=design.rows[rows], owners=owners)
    fewer = replace(training, design=rest, words=training.words[kept], folds=training.folds[kept])
    return fewer.fit((), 0, silent)


def trials_of(training: MachineTraining, fit: MachineFit) -> MachineTrials:
    scores = training.design.scores(Coefficients(fit.model.weights.weights, fit.model.weights.bias))
    return MachineTrials.of(training.design.samples, scores, training.words, 0)


def classes(training: MachineTraining) -> Rows:
    """Each text is scored without its source. The threshold was set on these scores."""
    trials, bounds = training.left_out(0, silent), Bounds(*training.recipe.bounds, soft=True)
    calibrator, chance = training.calibrator(trials, bounds), np.random.default_rng(0)

    def flagged(features: np.ndarray, words: np.ndarray, conditions: np.ndarray) -> np.ndarray:
        return is_flagged(bounds.apply(calibrator.apply(features[:, 0], words, conditions) / LN_10))

    formal = np.flatnonzero([each.group == FORMAL for each in trials.samples])
    essays = np.flatnonzero(
        [s.is_machine and s.is_essay and s.how == WRITTEN for s in trials.samples]
    )
    pupils = np.flatnonzero([each.group == PUPILS for each in trials.samples])
    for earlier_name, earlier in ((FORMAL, formal), (PUPILS, pupils)):
        for users in (0, 6, 18, 30):
            flags = []
            for _ in range(CLASSES):
                new = np.append(chance.choice(essays, users), chance.choice(formal, CLASS - users))
                features = trials.features[chance.choice(earlier, CLASS)]
                features[:, 0], words = trials.features[new, 0], trials.words[new]
                alone = flagged(features, words, calibrator.alone(features))
                conditions = calibrator.in_class(features, features[:, 1], alone)
                flags.append([alone, flagged(features, words, conditions)])
            shares = np.mean(flags, axis=0)
            row: dict[str, object] = {"Earlier work": earlier_name, "Used a model": users}
            for how, own in zip(("alone", "in class"), shares, strict=True):
                row[f"Found, {how}"] = float(own[:users].mean()) if users else None
                row[f"Honest flagged, {how}"] = float(own[users:].mean()) if users < CLASS else None
            yield row


def refreshing(training: MachineTraining, recipe: MachineRecipe) -> Rows:
    """A model that saw no new one and no university paper gets 40 essays, and 100 by pupils."""
    samples = training.design.samples
    is_formal = np.array([each.group.startswith(FORMAL) for each in samples])
    start = trained_without(training, is_formal | [each.source == NEWEST for each in samples])
    essays = [s for s in samples if s.source == NEWEST and s.is_essay and s.how == WRITTEN]
    pupils = Random(0).sample([each for each in samples if each.group == PUPILS], 100)
    for writer in ("kimi-k2-0905", "gpt-5-mini", "o3"):
        given = Random(0).sample([each for each in essays if each.writer == writer], 40)
        prompts = {each.unit for each in given}
        own = [replace(each, fold=None) for each in (*given, *pupils)]
        fit = MachineTraining.of(own, recipe, start, 0).fit((), 0, silent)
        rest = np.array(
            [s.writer == writer and s.is_essay and s.unit not in prompts for s in samples]
        )
        row: dict[str, object] = {"Model": writer, "Given": len(given)}
        for when, each in (("before", start), ("after", fit)):
            trials = trials_of(training, each)
            flagged = is_flagged(trials.log10_lr(each.model.calibrator, each.model.bounds))
            row[f"Found {when}"] = float(flagged[rest].mean())
            row[f"University {when}"] = float(flagged[is_formal].mean())
            row[f"Worst group {when}"] = max(float(flagged[g].mean()) for g in trials.groups)
        yield row


def show(name: str, rows: Rows) -> None:
    found = list(rows)
    print(f"\n{name}\n")
    show_table(list(found[0]), [list(row.values()) for row in found])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    data, recipe = parser.parse_args().data, load_as(MachineRecipe, MACHINE)
    show("People whom it never saw", unseen_people(data))
    training = MachineTraining.of(machine_samples(data, unheard), recipe, None, 0)
    show(f"Classes of {CLASS}, with a university paper as the honest text", classes(training))
    show("Refreshing", refreshing(training, recipe))


if __name__ == "__main__":
    main()
