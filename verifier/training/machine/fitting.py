"""From labelled texts to a MachineModel: anew, or by refreshing one with newer samples."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from verifier.model.machine import MachineModel, prose_traits
from verifier.ratios.baseline import BaselineCalibrator
from verifier.ratios.bounds import Bounds
from verifier.strategies.machine import NO_LEXICON, MachineWeights, stretches
from verifier.support.arrays import Bools, Floats, Ints
from verifier.support.errors import VerifierError
from verifier.support.machine_summary import ESSAYS, MACHINE_RATIO, OTHER_TEXTS, UNSEEN_FAMILY
from verifier.support.progress import Progress
from verifier.support.results import MachineValidation
from verifier.support.summary import wilson
from verifier.text.document import Document
from verifier.text.hashing import digest
from verifier.text.normalise import TYPOGRAPHY
from verifier.training.by_domain.vocabulary import names_in, observations_of_names
from verifier.training.machine.recipe import MachineRecipe
from verifier.training.machine.regression import Coefficients, Design, fit_line, vocabulary
from verifier.training.machine.samples import WRITTEN, LabelledText
from verifier.training.machine.trials import MachineTrials, calibrate, is_flagged, with_margin

_FAMILY_FOLDS = 3
# Of the texts that it learnt from, this share counts as unlike running prose on each trait.
_NOT_PROSE = 0.001
_NEWEST = 8

# What a refresh needs of the first training: each weight's "scales", and the mean stretch of some
# groups of "people".
Origins = Mapping[str, Floats]


class MachineFit(NamedTuple):
    """`figures` has more of the validation than the product prints."""

    model: MachineModel
    origins: Origins
    figures: dict[str, dict[str, float]]


@dataclass(frozen=True, eq=False)
class MachineTraining:
    """With a `start`, it keeps that model's vocabulary and calibration."""

    design: Design
    words: Ints
    folds: Ints
    least_traits: Floats
    recipe: MachineRecipe
    start: MachineFit | None

    @staticmethod
    def of(
        samples: Sequence[LabelledText], recipe: MachineRecipe, start: MachineFit | None, seed: int
    ) -> "MachineTraining":
        def documents() -> Iterator[Document]:
            return (Document(each.text, TYPOGRAPHY) for each in samples)

        def of_names() -> Ints:
            """Models favour some names, which must not count against whoever cites one."""
            return observations_of_names(documents(), view, names_in(documents()), NO_LEXICON)

        view = start.model.weights.view if start else recipe.view
        counted, words = zip(*((stretches(d, view), d.length) for d in documents()), strict=True)
        if start:
            keys, least = start.model.weights.keys, start.model.least_traits
        elif len(keys := np.setdiff1d(vocabulary(samples, counted, recipe), of_names())):
            least = np.quantile([prose_traits(d, keys) for d in documents()], _NOT_PROSE, axis=0)
        else:
            raise VerifierError(f"No word is in {recipe.fewest_texts} texts. Give more texts.")
        design, folds = Design.of(samples, counted, keys), _folds(samples, recipe.folds, seed)
        return MachineTraining(design, np.array(words), folds, least, recipe, start)

    def fit(self, newest: Sequence[str], seed: int, progress: Progress) -> MachineFit:
        samples, recipe = self.design.samples, self.recipe
        bounds = Bounds(*recipe.bounds, soft=True)
        folds = [self.folds == fold for fold in np.unique(self.folds)]
        trials = self.left_out(seed, progress)
        # The figures come from calibrations and thresholds that were set without the fold too.
        blind = [self.calibrator(trials.only(~fold), bounds) for fold in folds]

        def flags(tried: MachineTrials) -> Bools:
            each = [is_flagged(tried.log10_lr(calibrator, bounds)) for calibrator in blind]
            return np.asarray(np.select(folds, each, False))

        flagged, short = flags(trials), flags(trials.cut_to(recipe.lengths[0]))
        found = _shares(samples, flagged, _sort)
        figures = {
            "found, cut short": _shares(samples, short, _sort),
            "false flags, cut short": _shares(samples, short, _group),
            "essays by source": _shares(samples, flagged, lambda s: s.source * _is_essay(s)),
        }
        if len({each.family for each in samples if each.is_machine}) >= _FAMILY_FOLDS:
            features = trials.features.copy()
            features[:, 0] = self._without_families(folds, progress)
            unseen = flags(replace(trials, features=features))
            found |= _shares(samples, unseen, lambda s: UNSEEN_FAMILY * _is_essay(s))
            figures["essays by family"] = _shares(
                samples, unseen, lambda s: s.family * _is_essay(s)
            )

        line = self.line(np.ones(len(samples), bool))
        before = self.start.model.validation.newest_models if self.start else ()
        names = tuple(dict.fromkeys([*newest, *before]))[: max(_NEWEST, len(newest))]
        false_flags = _shares(samples, flagged, _group)
        worst = flagged[max(trials.groups, key=lambda group: (flagged[group].mean(), group.sum()))]
        highest = round(wilson(float(worst.mean()), len(worst))[1], 4)
        view = self.start.model.weights.view if self.start else recipe.view
        refreshed_on = int(trials.is_machine.sum()) if self.start else 0
        model = MachineModel(
            MachineWeights(view, self.design.keys, line.weights.astype(np.float16), line.bias),
            self.calibrator(trials, bounds),
            bounds,
            recipe.lengths,
            self.least_traits,
            MachineValidation(
                MACHINE_RATIO, found, false_flags, highest, names, _basis(samples), refreshed_on
            ),
        )
        return MachineFit(model, self.start.origins if self.start else self._origins(), figures)

    def left_out(self, seed: int, progress: Progress) -> MachineTrials:
        """Each text is scored by a line that was fitted without its fold."""
        scores, folds = np.zeros((len(self.folds), 2)), np.unique(self.folds)
        for done, fold in enumerate(folds):
            progress("Leaving texts out", done, len(folds))
            out = self.folds == fold
            scores[out] = self.design.scores(self.line(~out))[out]
        progress("Leaving texts out", len(folds), len(folds))
        return MachineTrials.of(self.design.samples, scores, self.words, seed)

    def line(self, chosen: Bools) -> Coefficients:
        design, recipe = self.design, self.recipe
        is_machine = np.array([each.is_machine for each in design.samples])
        if len(set(is_machine[chosen].tolist())) < 2:
            raise VerifierError("The texts are of too few prompts or authors to leave some out.")
        if self.start:
            stored, origins = self.start.model.weights, self.start.origins
            # It cannot see the people that the model was fitted on, so it holds their mean scores
            # still. Without that, up to 5% of a group that it was not given were flagged.
            held = np.column_stack([origins["people"], np.ones(len(origins["people"]))])
            start, scales = (
                Coefficients(stored.weights, stored.bias),
                origins["scales"].astype(float),
            )
            return fit_line(design, chosen, start, scales, recipe.refresh_penalty, held)
        means = design.means([each.group for each in design.samples], chosen & ~is_machine)
        apart = (means - means.mean(axis=0)) * np.sqrt(recipe.evenness / (2 * len(means)))
        start, held = (
            Coefficients(np.zeros(len(design.keys)), 0),
            np.pad(apart.astype(float), ((0, 0), (0, 1))),
        )
        return fit_line(design, chosen, start, design.scales(), recipe.penalty, held)

    def calibrator(self, trials: MachineTrials, bounds: Bounds) -> BaselineCalibrator:
        if self.start:
            calibrator = self.start.model.calibrator
        else:
            calibrator = calibrate(trials, self.recipe.lengths[0])
        return with_margin(calibrator, trials, bounds, self.recipe.false_flags)

    def _without_families(self, folds: Sequence[Bools], progress: Progress) -> Floats:
        """Models' texts, scored by lines that saw neither their source nor their family."""
        families = np.array([each.family for each in self.design.samples])
        sizes = Counter(filter(None, families.tolist()))
        parts: list[list[str]] = [[] for _ in range(_FAMILY_FOLDS)]
        for family in sorted(sizes, key=lambda name: (-sizes[name], name)):
            min(parts, key=lambda part: sum(sizes[name] for name in part)).append(family)
        scores = np.zeros(len(families))
        is_essay = np.array([_is_essay(each) for each in self.design.samples])
        for done, part in enumerate(parts):
            progress("Leaving families of models out", done, len(parts))
            out = np.isin(families, part)
            for fold in folds:
                if (fold & out & is_essay).any():
                    scores[fold & out] = self.design.scores(self.line(~fold & ~out))[fold & out, 0]
        progress("Leaving families of models out", len(parts), len(parts))
        return scores

    def _origins(self) -> Origins:
        samples = self.design.samples
        groups = [each.group * each.is_essay for each in samples]
        people = self.design.means(groups, np.array([not each.is_machine for each in samples]))
        scales = self.design.scales()
        return {"people": people.astype(np.float16), "scales": scales.astype(np.float16)}


def _folds(samples: Sequence[LabelledText], count: int, seed: int) -> Ints:
    """Units are dealt in turn, those with a model's text first, so that each fold has both."""
    by_model = {each.unit for each in samples if each.is_machine}
    units = sorted({s.unit for s in samples}, key=lambda u: (u not in by_model, digest(seed, u)))
    dealt = {unit: turn % count for turn, unit in enumerate(units)}
    return np.array([dealt[each.unit] if each.fold is None else each.fold for each in samples])


def _is_essay(sample: LabelledText) -> bool:
    return _sort(sample) == ESSAYS


def _sort(sample: LabelledText) -> str:
    if not sample.is_machine:
        return ""
    return sample.how if sample.how != WRITTEN else ESSAYS if sample.is_essay else OTHER_TEXTS


def _group(sample: LabelledText) -> str:
    return "" if sample.is_machine else sample.group


def _shares(
    samples: Sequence[LabelledText], flagged: Bools, name_of: Callable[[LabelledText], str]
) -> dict[str, float]:
    """The share flagged under each name. Texts with an empty name are not counted."""
    names = np.array([name_of(each) for each in samples])
    distinct = sorted(set(names.tolist()) - {""})
    return {name: round(float(flagged[names == name].mean()), 4) for name in distinct}


def _basis(samples: Sequence[LabelledText]) -> str:
    by_models = sum(each.is_machine for each in samples)
    unit = "prompt or author" if any(each.fold is None for each in samples) else "source"
    return (
        f"{len(samples) - by_models:,} texts by people and {by_models:,} by language models, each "
        f"weighed with weights and a threshold that were set without its {unit}"
    )
