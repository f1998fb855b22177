"""A language model against the known author, as the writer of a questioned text."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from verifier.case.prepare import Prepared
from verifier.case.selection import Selected
from verifier.corpus.texts import Text
from verifier.model.machine import MachineModel
from verifier.model.model import STYLE_ONLY
from verifier.ratios.baseline import FEWEST_IN_CLASS
from verifier.strategies.batch import Batch, Case
from verifier.strategies.machine import MACHINE, Machine, pooled_score
from verifier.support.arrays import Floats
from verifier.support.machine_summary import points_to_machine
from verifier.support.results import MachineValidation
from verifier.text.document import Document
from verifier.text.hashing import digest
from verifier.text.normalise import TYPOGRAPHY
from verifier.text.profile import Profile

# The median of this many writers is steady, and each costs a reading.
_CLASS_SAMPLE = 40


class MachineAnswer(NamedTuple):
    """A log10 ratio, or else the reason that there is none."""

    log10_lr: float | None
    reason: str | None = None


class MachineEvidence:
    """`read` may give the profiles that the case has made already, to save tokenising again."""

    def __init__(self, prepared: Prepared, read: Callable[[str], Profile] | None = None) -> None:
        self._prepared, route = prepared, prepared.route
        shares = read and route.scorer.model.normalisation == TYPOGRAPHY
        self.profile = read if read and shares else cache(_profile)
        self.model: MachineModel | None = None
        if route.genre == STYLE_ONLY:
            self._absence = "It reads content words, and style alone was asked for (--style-only)."
        elif route.bundle.language == route.language and MACHINE in route.bundle.resources:
            self.model = route.bundle.part(MACHINE)
        elif route.language == "english":
            self._absence = (
                "The bundle in use has no model for this. Use the shipped bundles, or add one "
                "with: verifier train --recipe machine"
            )
        else:
            self._absence = f"It was not validated for {route.language.capitalize()}."

    def validation_for(self, answers: Sequence[MachineAnswer]) -> MachineValidation | None:
        is_used = any(each.log10_lr is not None for each in answers)
        return self.model.validation if self.model and is_used else None

    def weigh(self, problems: Sequence[tuple[Sequence[Text], Selected]]) -> list[MachineAnswer]:
        """The problems are each an author's known texts and a new one, all on one assignment."""
        if (model := self.model) is None:
            return [MachineAnswer(None, self._absence)] * len(problems)
        answers = [MachineAnswer(None, self._obstacle(model, *each)) for each in problems]
        numbers = [n for n, each in enumerate(answers) if each.reason is None]
        if not numbers:
            return answers
        measured = [self._measure(model, *problems[number]) for number in numbers]
        features, words = np.array([row for row, _ in measured]), np.array([n for _, n in measured])
        alone = model.log10_lr(features[:, 0], words, model.calibrator.alone(features))
        is_suspect = np.array([points_to_machine(each) for each in alone.tolist()])
        conditions = model.calibrator.in_class(features, self._class(model), is_suspect)
        for number, log10_lr in zip(
            numbers, model.log10_lr(features[:, 0], words, conditions).tolist(), strict=True
        ):
            answers[number] = MachineAnswer(log10_lr)
        return answers

    def _measure(
        self, model: MachineModel, known: Sequence[Text], item: Selected
    ) -> tuple[list[float], int]:
        """One case at a time, so that a large class's profiles are not all held at once."""
        case = Case.of((self.profile(text.text) for text in known), self.profile(item.text.text))
        batch = Batch([case], self._prepared.route.reference, resources={MACHINE: model.weights})
        return Machine().features(batch)[0].tolist(), case.unknown.length

    def _class(self, model: MachineModel) -> Floats:
        """The known score of some writers of the user's population, or else of the class."""
        population = self._prepared.route.population if self._prepared.settings.reference else None
        texts = (
            population.members if population else [k.text for k in self._prepared.selection.known]
        )
        writers: dict[str, list[str]] = {}
        for text in texts:
            writer = text.author or (text.name if population else "")
            writers.setdefault(writer, []).append(text.text)
        sides = sorted((sorted(own, key=digest) for own in writers.values()), key=digest)
        if len(sides) < FEWEST_IN_CLASS:
            return np.empty(0)
        scores = []
        for side in sides[:_CLASS_SAMPLE]:
            profiles = list(map(self.profile, side[:1] if population else side))
            own = np.array([each.get(model.weights) for each in profiles])
            scores.append(pooled_score(own, np.array([each.length for each in profiles]))[0])
        return np.array(scores)

    def _obstacle(self, model: MachineModel, known: Sequence[Text], item: Selected) -> str | None:
        if item.objection:
            return f"The texts were not weighed, because {item.objection.finding}."
        if any(part.sending for part in (item.text, *item.text.parts)):
            return "It was not validated on mail or chat."
        text, (fewest, most) = self.profile(item.text.text), model.lengths
        if not fewest <= text.length <= most:
            beyond = f"under {fewest:,}" if text.length < fewest else f"over {most:,}"
            return f"It was not validated on a text of {beyond} words."
        if sum(each.words for each in known) < fewest:
            return f"It was not validated with under {fewest:,} words of known texts."
        if not model.is_prose(text):
            return "It was not validated on a text whose words are so unlike running prose."
        return None


def _profile(text: str) -> Profile:
    return Profile(Document(text, TYPOGRAPHY))
