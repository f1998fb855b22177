"""Several authors before one Scorer: every text is profiled once, however often it is weighed."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from statistics import median_low
from typing import NamedTuple

import numpy as np

from verifier.answering.background import NOTHING, Background
from verifier.answering.cautions import cautions, in_another_language
from verifier.answering.compare import idle_options
from verifier.answering.language import detect_languages
from verifier.answering.routing import Choice, Route, Router
from verifier.answering.run import Options
from verifier.answering.validation import record_for, validation_of
from verifier.answering.vetting import Kind
from verifier.corpus.texts import Text
from verifier.model.model import ADAPTED, FROZEN
from verifier.model.record import Record
from verifier.support.arrays import Floats, Ints
from verifier.support.progress import Progress, silent
from verifier.support.results import Validation
from verifier.text.length import words_of
from verifier.text.profile import Profile

# Beyond this many, more held-out works cost time and tell little.
_MOST_HELD_OUT = 300
_WORDS_A_STEP = 40_000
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


class Panel:
    """The case's `own` texts stand for other authors, unless the user gave a population.

    `warnings` are about the route, and `population` names the texts that it measures against.
    """

    def __init__(
        self,
        desk: Desk,
        known: Mapping[str, Sequence[Text]],
        disputed: Sequence[Text],
        own: Background | None,
    ) -> None:
        self.known, self.authors, self.progress = known, list(known), desk.progress
        options = desk.options
        texts = [text.text for side in (*known.values(), disputed) for text in side]
        self._languages = {text: detect_languages([text])[0] for text in texts}
        amounts = Counter(self._languages.values())
        self._language = min(amounts, key=lambda name: (-amounts[name], name))
        background = options.background.without(texts) if options.background else own
        stage = "Learning what is ordinary"
        self.progress(stage, 0, 1)
        self.route: Route = desk.router.route(
            options.named_language() or Choice(self._language, "detected in the texts"),
            options.named_genre(),
            None,
            background or NOTHING,
            background is not None,
        )
        self.progress(stage, 1, 1)
        self.population = background.name if background and self.route.mode == ADAPTED else None
        self.record: Record | None = None
        self.profile = cache(self.route.scorer.profile)
        self.warnings = [*(options.reference.notes if options.reference else ())]
        if background is own is not None and self.route.mode == FROZEN:
            self.warnings.append(
                f"There are too few texts in {own.name} to show what is ordinary, so the stored "
                "model answers. Give texts of the same kind by other authors with --reference."
            )
        else:
            self.warnings += self.route.warnings
        self.warnings += idle_options(options, self.route)

    def validate(
        self, sides: Sequence[Sequence[Text]], unknowns: Sequence[Profile]
    ) -> Validation | None:
        """How the model did on problems like these. Reasons to doubt that join `warnings`."""
        scorer, found = self.route.scorer, []
        cases = scorer.cases(zip(map(self.side, sides), unknowns, strict=True))
        sample = sorted(cases, key=lambda case: case.unknown)[:_CASES_VETTED]
        each = cautions(scorer.batch(sample), self.route)
        unlike = [caution for own in each for caution in own if caution.kind == Kind.UNLIKE]
        if len(unlike) > len(sample) / 2:
            found.append(unlike[0])
        if self._language != self.route.language:
            found.append(in_another_language(self._language, self.route))
        sizes = (
            median_low(sum(text.words for text in side) for side in sides),
            median_low(unknown.get(words_of) for unknown in unknowns),
            median_low(map(len, sides)),
        )
        self.record = record = record_for(self.route, sizes, found)
        self.warnings += [caution.message for caution in found]
        if record is None:
            self.warnings.append("The ratios are unvalidated: none was measured on such texts.")
        return record and validation_of(record)

    def side(self, texts: Iterable[Text]) -> list[Profile]:
        return [self.profile(text.text) for text in texts]

    def foreign(self, text: Text, known: Iterable[Text]) -> str | None:
        """Why the text's language keeps it from being set against these, if it does."""
        own, others = self._languages[text.text], {self._languages[each.text] for each in known}
        if own != self.route.language and self.route.mode == FROZEN:
            return f"{text.name} seems to be in {own}, and the model is for {self.route.language}"
        if own in others or not others:
            return None
        return f"{text.name} seems to be in {own}, and the known texts in {min(others)}"

    def pairs(self, problems: Sequence[tuple[Sequence[Profile], Profile]], stage: str) -> Floats:
        """The log10 LR of each (known texts, unknown), in steps that `progress` hears of."""
        scorer, found, step, words = self.route.scorer, list[float](), [], 0
        for number, (known, unknown) in enumerate(problems, 1):
            step.append((known, unknown))
            words += unknown.length
            if words >= _WORDS_A_STEP or number == len(problems):
                found += scorer.score(scorer.cases(step)).log10_lr.tolist()
                self.progress(stage, number, len(problems))
                step, words = [], 0
        return np.array(found)

    def grid(self, unknowns: Sequence[Profile], stage: str) -> Floats:
        """log10 LR, as [unknown, author]."""
        sides = [self.side(texts) for texts in self.known.values()]
        found = np.zeros((len(unknowns), len(sides)))
        if not sides:
            return found
        steps = sum(unknown.length for unknown in unknowns) // (2 * _WORDS_A_STEP) + 1
        for rows in np.array_split(np.arange(len(unknowns)), steps):
            if len(rows):
                self.progress(stage, int(rows[0]), len(unknowns))
                found[rows] = self.route.scorer.grid(sides, [unknowns[r] for r in rows]).log10_lr.T
        self.progress(stage, len(unknowns), len(unknowns))
        return found

    def held_out(self) -> HeldOut:
        chosen = []
        for number, texts in enumerate(self.known.values()):
            works = defaultdict(list)
            for text in texts:
                works[text.work].append(text)
            if len(works) > 1:
                longest = [max(own, key=lambda t: (t.words, t.text)) for own in works.values()]
                longest.sort(key=lambda text: self.profile(text.text))
                chosen += [(turn, number, text) for turn, text in enumerate(longest)]
        # Each author has a turn before any has a second.
        chosen.sort(key=lambda each: (each[0], self.profile(each[2].text)))
        kept = sorted(chosen[:_MOST_HELD_OUT], key=lambda each: (each[1], each[2].name))
        return HeldOut([text for *_, text in kept], np.array([n for _, n, _ in kept], int))

    def against_other_works(self, held: HeldOut, unknowns: Sequence[Profile], stage: str) -> Floats:
        """Each of `unknowns` stands for a held-out text, and meets its author's other works."""
        sides = [
            self.side(t for t in self.known[self.authors[number]] if t.work != text.work)
            for text, number in zip(held.texts, held.authors, strict=True)
        ]
        return self.pairs(list(zip(sides, unknowns, strict=True)), stage)
