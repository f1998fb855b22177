"""Left-out texts set against known ones: to calibrate on, to set the threshold, and to measure."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from random import Random

import numpy as np

from verifier.ratios.baseline import BaselineCalibrator
from verifier.ratios.bounds import LN_10, Bounds
from verifier.strategies.machine import pooled_score
from verifier.support.arrays import Bools, Floats, Ints
from verifier.support.errors import VerifierError
from verifier.support.machine_summary import MACHINE_RATIO
from verifier.training.machine.samples import WRITTEN, LabelledText

_MOST_KNOWN = 3
# In a smaller group, one text would set the threshold.
_LEAST_GROUP = 100
_MARGINS = [step / 20 for step in range(400)]


@dataclass(frozen=True, eq=False)
class MachineTrials:
    """A trial for each text. `features` are the strategy's, and `opening` scores one stretch."""

    samples: Sequence[LabelledText]
    features: Floats
    opening: Floats
    words: Ints

    @staticmethod
    def of(
        samples: Sequence[LabelledText], scores: Floats, words: Ints, seed: int
    ) -> "MachineTrials":
        """A person's text is set against their other works or, if none, against their group's.

        A model's text is set against a student's known texts, from its own source if possible.
        """
        chance, known = Random(seed), {}
        circles: dict[object, list[int]] = defaultdict(list)
        for number, each in enumerate(samples):
            if not each.is_machine:
                circles[each.group].append(number)
                circles[each.group, each.author].append(number)
        students = defaultdict(list)
        for number, each in enumerate(samples):
            if each.is_machine:
                continue
            own = circles[each.group, each.author] if each.author else []
            others = [n for n in own if n != number and samples[n].work != (each.work or "")]
            others = others or [n for n in circles[each.group] if n != number] or [number]
            drawn = chance.sample(others, min(chance.randint(1, _MOST_KNOWN), len(others)))
            known[number] = pooled_score(scores[drawn, 0], words[drawn])
            if each.is_essay:
                students[each.source].append(number)
        for number, each in enumerate(samples):
            if each.is_machine:
                source = each.source if each.source in students else chance.choice(list(students))
                known[number] = known[chance.choice(students[source])]
        sides = np.array([known[number] for number in range(len(samples))])
        return MachineTrials(samples, np.column_stack([scores[:, 0], sides]), scores[:, 1], words)

    @property
    def is_machine(self) -> Bools:
        return np.array([each.is_machine for each in self.samples])

    @property
    def groups(self) -> list[Bools]:
        """The people of each group, in the order of the groups' names."""
        names = np.array([each.group for each in self.samples])
        people = ~self.is_machine
        return [people & (names == name) for name in np.unique(names[people])]

    def only(self, chosen: Bools) -> "MachineTrials":
        samples = [each for each, kept in zip(self.samples, chosen, strict=True) if kept]
        return MachineTrials(
            samples, self.features[chosen], self.opening[chosen], self.words[chosen]
        )

    def cut_to(self, words: int) -> "MachineTrials":
        """With the first stretch of each questioned text, which has about that many words."""
        features = np.column_stack([self.opening, self.features[:, 1:]])
        return replace(self, features=features, words=np.full(len(features), words))

    def log10_lr(self, calibrator: BaselineCalibrator, bounds: Bounds) -> Floats:
        ratios = calibrator.apply(self.features[:, 0], self.words, calibrator.alone(self.features))
        return bounds.apply(ratios / LN_10)


def calibrate(trials: MachineTrials, fewest_words: int) -> BaselineCalibrator:
    """On students' essays against those that models wrote, both whole and cut short."""
    whole = trials.only(np.array([s.is_essay and s.how == WRITTEN for s in trials.samples]))
    short, labels = whole.cut_to(fewest_words), whole.is_machine
    sets = np.unique([f"{s.source} {s.is_machine}" for s in whole.samples], return_inverse=True)[1]
    weights = 1 / np.sqrt(np.bincount(sets)[sets])
    weights /= np.where(labels, weights @ labels, weights @ ~labels)
    return BaselineCalibrator.fit(
        np.vstack([whole.features, short.features]),
        np.append(whole.words, short.words),
        np.tile(labels, 2),
        np.append(weights, weights / 2),
        np.tile(sets, 2),
    )


def with_margin(
    calibrator: BaselineCalibrator, trials: MachineTrials, bounds: Bounds, most: float
) -> BaselineCalibrator:
    """Lower the ratios until at most that share of each group of people would be flagged.

    That must hold of whole texts, and then of texts cut to the shortest length.
    """
    people = trials.only(~trials.is_machine)
    groups = [each for each in people.groups if each.sum() >= _LEAST_GROUP] + [~people.is_machine]

    def first(choices: Iterable[BaselineCalibrator], tried: MachineTrials) -> BaselineCalibrator:
        for each in choices:
            flagged = is_flagged(tried.log10_lr(each, bounds))
            if all(flagged[group].mean() <= most for group in groups):
                return each
        raise VerifierError("No threshold keeps the false flags down. Check the texts' labels.")

    lines = (replace(calibrator.length, bias=calibrator.length.bias - each) for each in _MARGINS)
    whole = first((replace(calibrator, length=each) for each in lines), people)
    shorter = (replace(whole, short_margin=whole.short_margin + each) for each in _MARGINS)
    return first(shorter, people.cut_to(whole.shortest))


def is_flagged(log10_lr: Floats) -> Bools:
    return np.asarray(log10_lr >= np.log10(MACHINE_RATIO))
