"""The evidence for each of several candidates: learnt from them, joined, and calibrated on them."""

from collections import defaultdict
from collections.abc import Callable, Sequence, Set
from functools import cache, partial

import numpy as np

from verifier.corpus.texts import Text
from verifier.model.model import ADAPTED, STYLE_ONLY
from verifier.strategies.kernel import BACKGROUND
from verifier.support.arrays import Floats, Ints
from verifier.tasks.candidates import Candidates, HeldOut, Work
from verifier.tasks.discriminant import AT_ONCE, Discriminant
from verifier.tasks.features import Measured, Specimen
from verifier.tasks.passages import cut, passage_length
from verifier.tasks.second_core import on_second_core
from verifier.tasks.weighting import LeftOut, Ratios, Scores, Weighting
from verifier.text.hashing import digest
from verifier.text.lexicon import Lexicon

# The passages of one work share its topic, so a long work teaches no more than this many others.
_MOST_A_WORK = 3
# Each fold costs a fit to the population, and no further one is tried after this many works.
_ENOUGH_WORKS = 100


class Attributor:
    """It is fitted once, for questioned texts of about `words`, and can weigh any number of them.

    `works` are the known works that calibrated it, and `left_out` has their scores, if any.
    Those may be worked out on a second core, and `meanwhile` is other work for the first.
    """

    def __init__(
        self, candidates: Candidates, words: int, meanwhile: Callable[[], object] = object
    ) -> None:
        self.candidates, route = candidates, candidates.route
        self._whole = {author: _works(texts) for author, texts in candidates.known.items()}
        self._length = passage_length([list(own.values()) for own in self._whole.values()])
        self._read = cache(Specimen.of)
        self.prior = Weighting.prior(route.ensemble.bounds, route.mode == ADAPTED)
        self.works = sorted(candidates.held_out(_ENOUGH_WORKS), key=lambda held: held.fold)
        with on_second_core(partial(self._leave_out, words), candidates, len(self.works)) as wait:
            meanwhile()
            self.left_out = wait()
        # This waits for the second core to free its memory.
        self.discriminant = self._learn(frozenset())
        self._read.cache_clear()
        self.weighting = self.prior.fit(self.left_out) if self.left_out else self.prior

    def weigh(self, texts: Sequence[str], stage: str = "") -> Ratios:
        general, measure = self.candidates.grid(texts, stage), self.discriminant.measure
        steps = (np.s_[start : start + AT_ONCE] for start in range(0, len(texts) or 1, AT_ONCE))
        found = [self.ratios(general[step], measure(texts[step])) for step in steps]
        return Ratios._make(map(np.concatenate, zip(*found, strict=True)))

    def ratios(self, general: Floats, texts: Measured) -> Ratios:
        """What `weigh` gives, from the general model's log10 ratios and the measured texts."""
        parts = self.discriminant.parts(texts.points)
        return self.weighting.apply(_scores(self.discriminant, general, parts, texts.words))

    def _learn(self, without: Set[Work]) -> Discriminant:
        """Learn from all but these works."""
        sides = [
            [text for work, text in own.items() if (author, work) not in without]
            for author, own in self._whole.items()
        ]
        return Discriminant(sides, self._style(), self._read, self._length)

    def _style(self) -> Lexicon | None:
        if self.candidates.route.genre != STYLE_ONLY:
            return None
        scorer = self.candidates.route.scorer
        lexicon: Lexicon = scorer.model.resources.get(BACKGROUND, scorer.reference).lexicon
        return lexicon

    def _leave_out(self, words: int, candidates: Candidates) -> LeftOut | None:
        if not self.works:
            return None
        # The general model's profiles are freed before the discriminant's are made.
        weighed = [_weighed(blind, works, words) for blind, works in candidates.folds(self.works)]
        authors, *scores = zip(*(self._fold(*each) for each in weighed), strict=True)
        return LeftOut(np.concatenate(authors), *map(Scores.joined, scores))

    def _fold(self, works: Sequence[HeldOut], unknowns: Sequence[str], general: Floats) -> LeftOut:
        authors, learnt = [held.author for held in works], self._learn(_names(works))
        points, _, lengths = learnt.measure(unknowns)
        inside, outside = (
            _scores(learnt, general, parts, lengths)
            for parts in (learnt.parts(points), learnt.parts_without(points, authors))
        )
        return LeftOut(np.array(authors), inside, outside.without(np.array(authors)))


def _weighed(
    blind: Candidates, works: Sequence[HeldOut], words: int
) -> tuple[Sequence[HeldOut], list[str], Floats]:
    """A fold's works, the texts that stand for them, and the general model's ratios for those."""
    unknowns = [_shortened(held.text, words) for held in works]
    return works, unknowns, blind.grid_without(_names(works), unknowns)


def _names(works: Sequence[HeldOut]) -> set[Work]:
    return {(held.text.author, held.text.work) for held in works}


def _works(texts: Sequence[Text]) -> dict[str | None, str]:
    """Each work of one author as one text."""
    parts = defaultdict(list)
    for text in sorted(texts, key=lambda text: digest(text.text)):
        parts[text.work].append(text.text)
    return {work: "\n\n".join(own) for work, own in parts.items()}


def _scores(learnt: Discriminant, general: Floats, parts: Floats, words: Ints) -> Scores:
    works = np.minimum(learnt.sizes, _MOST_A_WORK * learnt.works).mean()
    return Scores.of(general, parts, learnt.sizes, float(works), words)


def _shortened(text: Text, words: int) -> str:
    """A novel is easier to attribute than a page, so a far longer work is cut to `words`."""
    if text.words <= 2 * words:
        return text.text
    passages = cut(text.text, len(text.text) * words // text.words)
    return passages[len(passages) // 2]
