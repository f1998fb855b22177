"""Several authors before one Scorer: every text is profiled once, however often it is weighed."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence, Set
from dataclasses import dataclass
from functools import lru_cache
from statistics import median_low
from typing import NamedTuple

import numpy as np

from verifier.case.cautions import cautions, in_another_language
from verifier.case.cohort import NOTHING, CohortTexts
from verifier.case.language import detect_languages
from verifier.case.population import Population
from verifier.case.recalibration import FEWEST_AUTHORS
from verifier.case.routing import Choice, Route, Router
from verifier.case.validation import record_for
from verifier.case.vetting import Kind
from verifier.corpus.texts import Text
from verifier.model.model import ADAPTED, FROZEN
from verifier.ratios.validation_scores import ValidationScores
from verifier.strategies.batch import Case
from verifier.strategies.kernel import KernelStrategy, embeddings_of
from verifier.support.arrays import Floats, Ints
from verifier.support.progress import Progress, silent
from verifier.tasks.compare import idle_options
from verifier.tasks.run.answers import Options
from verifier.text.hashing import digest
from verifier.text.length import words_of
from verifier.text.profile import Profile

# Beyond this many, more held-out works cost time and tell little.
_MOST_HELD_OUT = 200
# Each step measures the known texts against the cohort anew, and holds its texts' profiles.
_TEXTS_A_STEP = 1000
_PROFILES_KEPT = 1500
_SURVEYED_TOGETHER = 48
_CASES_VETTED = 30


class HeldOut(NamedTuple):
    """The longest text of each work whose author has another work, and its author's number."""

    texts: list[Text]
    authors: Ints


@dataclass(frozen=True)
class Desk:
    """What every case needs of a Verifier."""

    router: Router
    options: Options
    progress: Progress = silent


class Candidates:
    """The case's `own` texts stand for other authors, unless the user gave a population.

    `warnings` are about the route, and `population` names the texts that it measures against.
    """

    def __init__(
        self,
        desk: Desk,
        known: Mapping[str, Sequence[Text]],
        disputed: Sequence[Text],
        own: Population | None,
    ) -> None:
        self.known, self.authors, self.progress = known, list(known), desk.progress
        options = desk.options
        texts = [text.text for side in (*known.values(), disputed) for text in side]
        self._languages = {text: detect_languages([text])[0] for text in texts}
        self._spoken = {a: {self._languages[t.text] for t in own} for a, own in known.items()}
        amounts = Counter(self._languages.values())
        self._language = min(amounts, key=lambda name: (-amounts[name], name))
        cohort_texts = None
        if options.cohort_texts:
            cohort_texts, own = options.cohort_texts.without(texts), None
        elif own and len({text.author for text in own.members}) >= FEWEST_AUTHORS:
            # Among fewer, whoever is unlike one or two others passes for the remaining one.
            cohort_texts = CohortTexts.of(own.name, own.members, sets_limits=False)
        stage = "Learning what is ordinary"
        self.progress(stage, 0, 1)
        self.route: Route = desk.router.route(
            options.named_language() or Choice(self._language, "detected in the texts"),
            options.named_genre(),
            None,
            cohort_texts or NOTHING,
            cohort_texts is not None,
        )
        self.progress(stage, 1, 1)
        self.population = cohort_texts.name if cohort_texts and self.route.mode == ADAPTED else None
        self.profile = lru_cache(_PROFILES_KEPT)(self.route.scorer.profile)
        self.warnings = [*(options.reference.notes if options.reference else ())]
        if own and self.route.mode == FROZEN:
            self.warnings.append(
                f"There are too few authors or texts in {own.name} to show what is ordinary, so "
                "the stored model answers, which is less often sure. Give texts of the same kind "
                f"by {FEWEST_AUTHORS} or more other authors with --reference."
            )
        else:
            self.warnings += self.route.warnings
        self.warnings += idle_options(options, self.route)

    def record(
        self, sides: Sequence[Sequence[Text]], unknowns: Sequence[str]
    ) -> ValidationScores | None:
        """How the model did on problems like these. Reasons to doubt that join `warnings`."""
        scorer, found = self.route.scorer, []
        chosen = sorted(zip(unknowns, sides, strict=True), key=lambda each: digest(each[0]))
        sample = scorer.cases((self.side(s), self.profile(u)) for u, s in chosen[:_CASES_VETTED])
        batch = scorer.batch(sample)
        each = cautions(batch, self.route, scorer.ensemble.calibrator.measure(batch))
        unlike = [caution for own in each for caution in own if caution.kind == Kind.UNLIKE]
        if len(unlike) > len(sample) / 2:
            found.append(unlike[0])
        if self._language != self.route.language:
            found.append(in_another_language(self._language, self.route))
        sizes = (
            median_low(sum(text.words for text in side) for side in sides),
            median_low(Profile.of(case.unknown).get(words_of) for case in sample),
            median_low(map(len, sides)),
        )
        record = record_for(self.route, sizes, found)
        self.warnings += [caution.message for caution in found]
        if record is None:
            self.warnings.append("The ratios are unvalidated: none was measured on such texts.")
        return record

    @property
    def limits(self) -> tuple[float, float]:
        """The lowest and the highest ratio that the model can give."""
        return 10**self.route.ensemble.bounds.low, 10**self.route.ensemble.bounds.high

    def side(self, texts: Iterable[Text]) -> list[Profile]:
        return [self.profile(text.text) for text in texts]

    def foreign(self, text: Text, author: str | None = None) -> str | None:
        """Why its language keeps a text from being set against one author, or all, if it does."""
        own = self._languages[text.text]
        others = self._spoken[author] if author else set().union(*self._spoken.values())
        if own != self.route.language and self.route.mode == FROZEN:
            return f"{text.name} seems to be in {own}, and the model is for {self.route.language}"
        if own in others or not others:
            return None
        return f"{text.name} seems to be in {own}, and the known texts in {min(others)}"

    def pairs(self, problems: Sequence[tuple[Sequence[str], str]], stage: str = "") -> Floats:
        """The log10 LR of each (known texts, unknown)."""
        scorer, found, step, texts = self.route.scorer, list[float](), [], set[str]()
        for number, (known, unknown) in enumerate(problems, 1):
            step.append((known, unknown))
            texts.update(known, [unknown])
            if len(texts) >= _TEXTS_A_STEP or number == len(problems):
                ready = self._measured(texts, stage, number - len(step), number, len(problems))
                cases = scorer.cases((map(ready.__getitem__, k), ready[u]) for k, u in step)
                found += scorer.score(cases).log10_lr.tolist()
                step, texts = [], set()
        return np.array(found)

    def grid(self, unknowns: Sequence[str], stage: str = "") -> Floats:
        """log10 LR, as [unknown, author]."""
        found = np.zeros((len(unknowns), len(self.authors)))
        known = [text.text for texts in self.known.values() for text in texts]
        for first in range(0, len(unknowns) if known else 0, _TEXTS_A_STEP):
            step = unknowns[first : first + _TEXTS_A_STEP]
            end = first + len(step)
            ready = self._measured({*known, *step}, stage, first, end, len(unknowns))
            sides = [[ready[text.text] for text in texts] for texts in self.known.values()]
            found[first:end] = self.route.scorer.grid(sides, [ready[t] for t in step]).log10_lr.T
        return found

    def likeness(self, texts: Sequence[str], stage: str = "") -> Floats:
        """The log10 LR of each text against each other one."""
        ready = self._measured(set(texts), stage, 0, len(texts), len(texts))
        profiles = [ready[text] for text in texts]
        return self.route.scorer.grid([[each] for each in profiles], profiles).log10_lr

    def _measured(
        self, texts: Set[str], stage: str, first: int, end: int, total: int
    ) -> dict[str, Profile]:
        """Surveying a text is most of the work, so progress goes from `first` to `end` by that."""
        scorer, ready = self.route.scorer, {text: self.profile(text) for text in sorted(texts)}
        strategies = (learner.strategy for learner in scorer.ensemble.learners)
        sources = {each.source for each in strategies if isinstance(each, KernelStrategy)}
        cases = [Case((), profile) for profile in ready.values()]
        for start in range(0, len(cases) if stage else 0, _SURVEYED_TOGETHER):
            batch = scorer.batch(cases[start : start + _SURVEYED_TOGETHER])
            for source in sources:
                embeddings_of(batch, source)
            self.progress(stage, first + (end - first) * (start + len(batch)) // len(cases), total)
        return ready

    def held_out(self) -> HeldOut:
        chosen = []
        for number, texts in enumerate(self.known.values()):
            works = defaultdict(list)
            for text in texts:
                works[text.work].append(text)
            if len(works) > 1:
                longest = [max(own, key=lambda t: (t.words, t.text)) for own in works.values()]
                longest.sort(key=lambda text: digest(text.text))
                chosen += [(turn, number, text) for turn, text in enumerate(longest)]
        # Each author has a turn before any has a second.
        chosen.sort(key=lambda each: (each[0], digest(each[2].text)))
        kept = sorted(chosen[:_MOST_HELD_OUT], key=lambda each: (each[1], each[2].name))
        return HeldOut([text for *_, text in kept], np.array([n for _, n, _ in kept], int))

    def against_other_works(self, held: HeldOut, unknowns: Sequence[str], stage: str) -> Floats:
        """Each of `unknowns` stands for a held-out text, and meets its author's other works."""
        sides = [
            [t.text for t in self.known[self.authors[number]] if t.work != text.work]
            for text, number in zip(held.texts, held.authors, strict=True)
        ]
        return self.pairs(list(zip(sides, unknowns, strict=True)), stage)
