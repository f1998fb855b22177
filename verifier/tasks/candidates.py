"""Several authors before one Scorer: every text is profiled once, however often it is weighed."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence, Set
from functools import lru_cache
from statistics import median_low, mode
from typing import Any, NamedTuple

import numpy as np

from verifier.case.cautions import Kind, on_scoring
from verifier.case.prepare import Prepared, validation_scores
from verifier.case.routing import Route
from verifier.corpus.texts import Text
from verifier.ratios.validation_scores import ValidationScores, validation_of
from verifier.strategies.batch import Case
from verifier.strategies.kernel import KernelStrategy, embeddings_of
from verifier.support.arrays import Floats
from verifier.support.progress import Progress
from verifier.tasks.findings import Findings, Result
from verifier.text.hashing import digest
from verifier.text.length import words_of
from verifier.text.profile import Profile

# Beyond this many, more held-out works cost time and tell little.
_MOST_HELD_OUT = 200
# Each fold costs a fit to the population.
_FOLDS = 3
# Each step measures the known texts against the cohort anew, and holds its texts' profiles.
_TEXTS_A_STEP = 1000
_PROFILES_KEPT = 1500
_EMBEDDED_TOGETHER = 48
_CASES_CHECKED = 30

# A work's author, and its name.
Work = tuple[str | None, str | None]


class HeldOut(NamedTuple):
    """The longest text of a work, its author's number, and the texts of their other works."""

    text: Text
    author: int
    others: list[str]
    fold: int


class Candidates:
    """The known authors of a prepared case, with its route or another."""

    def __init__(self, prepared: Prepared, progress: Progress, route: Route | None = None) -> None:
        self.prepared, self.progress, self.route = prepared, progress, route or prepared.route
        self.known = prepared.selection.by_author
        self.authors = list(self.known)
        scorer = self.route.scorer
        self.profile = profile = lru_cache(_PROFILES_KEPT)(scorer.profile)
        self._side = lru_cache(_PROFILES_KEPT)(lambda texts: scorer.side(map(profile, texts)))
        self.warnings = [*prepared.notes, *(each.message for each in prepared.selection.cautions)]
        self._scores: ValidationScores | None = None

    def validate(self, sides: Sequence[Sequence[Text]], unknowns: Sequence[str]) -> None:
        """Find the measured problems that are like these. Reasons for doubt join `warnings`."""
        scorer, selection = self.route.scorer, self.prepared.selection
        chosen = sorted(zip(unknowns, sides, strict=True), key=lambda each: digest(each[0]))
        sample = scorer.cases(
            (self._side(tuple(text.text for text in side)), self.profile(unknown))
            for unknown, side in chosen[:_CASES_CHECKED]
        )
        batch = scorer.batch(sample)
        conditions = scorer.ensemble.calibrator.measure(batch)
        each = on_scoring(batch, self.route, conditions)
        by_kind = defaultdict(list)
        for caution in (c for own in each for c in own if c.kind in (Kind.UNLIKE, Kind.KINDS)):
            by_kind[caution.kind].append(caution)
        found = [own[0] for own in by_kind.values() if len(own) > len(sample) / 2]
        kind = mode(sorted(scorer.ensemble.calibrator.assumed_kinds(conditions)))
        sizes = (
            median_low(sum(text.words for text in side) for side in sides),
            median_low(Profile.of(case.unknown).get(words_of) for case in sample),
            median_low(map(len, sides)),
        )
        if not all(item.objection for item in selection.questioned):
            self._scores = validation_scores(self.route, sizes, [*selection.cautions, *found], kind)
        self.warnings += [caution.message for caution in found]
        if self._scores is None:
            self.warnings.append("The ratios are unvalidated: none was measured on such texts.")

    def conclude(
        self, result: Callable[..., Result], headings: tuple[str, str], **fields: Any
    ) -> Findings[Result]:
        """A `result` of these fields and of those that all tasks share."""
        made = result(
            validation=self._scores and validation_of(self._scores),
            language=self.route.language,
            genre=self.route.genre,
            warnings=tuple(self.warnings),
            **fields,
        )
        documents = self.prepared.documents
        read = dict(zip(headings, (documents.known.texts, documents.questioned.texts), strict=True))
        return Findings.of(made, self.prepared, read, self._scores)

    def pairs(self, problems: Sequence[tuple[Sequence[str], str]], stage: str = "") -> Floats:
        """The log10 LR of each (known texts, unknown)."""
        scorer, found, step, texts = self.route.scorer, list[float](), [], set[str]()
        for number, (known, unknown) in enumerate(problems, 1):
            step.append((known, unknown))
            texts.update(known, [unknown])
            if len(texts) >= _TEXTS_A_STEP or number == len(problems):
                ready = self._profiles(
                    {u for _, u in step}, stage, number - len(step), number, len(problems)
                )
                cases = scorer.cases((map(self.profile, k), ready[u]) for k, u in step)
                found += scorer.score(cases).log10_lr.tolist()
                step, texts = [], set()
        return np.array(found)

    def grid(self, unknowns: Sequence[str], stage: str = "", *, once: bool = False) -> Floats:
        """log10 LR, as [unknown, author]. Texts that are weighed only `once` leave no profiles."""
        found = np.zeros((len(unknowns), len(self.authors)))
        sides = [self._side(tuple(text.text for text in own)) for own in self.known.values()]
        if once:
            return self.route.scorer.grid(sides, unknowns).log10_lr.T
        for first in range(0, len(unknowns) if sides else 0, _TEXTS_A_STEP):
            step = unknowns[first : first + _TEXTS_A_STEP]
            end = first + len(step)
            ready = self._profiles(set(step), stage, first, end, len(unknowns))
            found[first:end] = self.route.scorer.grid(sides, [ready[t] for t in step]).log10_lr.T
        return found

    def grid_without(self, works: Set[Work], unknowns: Sequence[str]) -> Floats:
        """The same, as if no candidate had any of these works."""
        sides = (
            [self.profile(text.text) for text in own if (text.author, text.work) not in works]
            for own in self.known.values()
        )
        return self.route.scorer.grid(list(sides), unknowns).log10_lr.T

    def likeness(self, texts: Sequence[str], stage: str = "") -> Floats:
        """The log10 LR of each text against each other one."""
        ready = self._profiles(set(texts), stage, 0, len(texts), len(texts))
        profiles = [ready[text] for text in texts]
        return self.route.scorer.grid([[each] for each in profiles], profiles).log10_lr

    def held_out(self, enough: int = _MOST_HELD_OUT) -> list[HeldOut]:
        """The works whose authors have another. One author's are dealt to different folds.

        Only as many folds are taken as it takes to have `enough` works.
        """
        chosen: list[tuple[int, HeldOut]] = []
        sides = enumerate(self.known.values())
        for author, texts in sorted(sides, key=lambda side: min(digest(t.text) for t in side[1])):
            works = defaultdict(list)
            for text in texts:
                works[text.work].append(text)
            longest = [max(own, key=lambda t: (t.words, t.text)) for own in works.values()]
            for turn, text in enumerate(sorted(longest, key=lambda text: digest(text.text))):
                if others := [each.text for each in texts if each.work != text.work]:
                    chosen.append((turn, HeldOut(text, author, others, len(chosen) % _FOLDS)))
        # Each author has a turn before any has a second.
        chosen.sort(key=lambda each: each[0])
        folds = np.bincount([held.fold for _, held in chosen], minlength=1).cumsum()
        last = folds.searchsorted(enough)
        return [held for _, held in chosen if held.fold <= last][:_MOST_HELD_OUT]

    def folds(self, works: Sequence[HeldOut]) -> Iterator[tuple["Candidates", list[HeldOut]]]:
        """Each fold's works, and the candidates under a model that was fitted without them."""
        for fold in sorted({held.fold for held in works}):
            self.progress("Leaving works out", fold, _FOLDS)
            own = [held for held in works if held.fold == fold]
            route = self.prepared.route_without({(h.text.author, h.text.work) for h in own})
            yield (
                self if route is self.route else Candidates(self.prepared, self.progress, route),
                own,
            )
        self.progress("Leaving works out", _FOLDS, _FOLDS)

    def _profiles(
        self, texts: Set[str], stage: str, first: int, end: int, total: int
    ) -> dict[str, Profile]:
        """Embedding a text is most of the work, so progress goes from `first` to `end` by that."""
        scorer, ready = self.route.scorer, {text: self.profile(text) for text in sorted(texts)}
        strategies = (learner.strategy for learner in scorer.ensemble.learners)
        sources = {each.source for each in strategies if isinstance(each, KernelStrategy)}
        cases = [Case((), profile) for profile in ready.values()]
        for start in range(0, len(cases) if stage else 0, _EMBEDDED_TOGETHER):
            batch = scorer.batch(cases[start : start + _EMBEDDED_TOGETHER])
            for source in sources:
                embeddings_of(batch, source)
            self.progress(stage, first + (end - first) * (start + len(batch)) // len(cases), total)
        return ready
