"""The words and habits that tell a text's first candidate from its second."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache

import numpy as np

from verifier.support.arrays import Floats, Ints
from verifier.tasks.discriminant import Discriminant
from verifier.tasks.features import FRAMES, STAND_INS, TYPING, WORDS
from verifier.tasks.results.attribution import Marker
from verifier.text.views import Occurrences, view

# Each view's name for the reader, and how many of its habits are shown for the first candidate
# and for the second. Runs of letters are left out: the words that hold them say the same.
_SHOWN = {WORDS: ("words", 5, 2), FRAMES: ("pattern", 2, 1), TYPING: ("typography", 2, 1)}
_TRIED = 12
# Most habits are spelt from the first few passages, and this many of their indexes are kept.
_KEPT = 100
# A habit takes this many uses, rates this many standard errors apart, and a log ratio of 2 to 1.
_FEWEST_USES, _CLEARLY, _LEAST_EVIDENCE = 3, 2, 0.7
_RESTORED = {ord(stand_in): mark.replace("\n", "¶") for mark, stand_in in STAND_INS.items()}
_PIECES = re.compile(r"\w+|[^\w\s]")
_CONTRACTION = re.compile(r"\w'\w")
_ANY_WORD = {"*", "word", "Word"}


class MarkerFinder:
    """A habit is shown if the discriminant counts it for a candidate, and its rates say the same.

    The discriminant spreads its weight thinly, so habits are ranked by their rates instead: by the
    Gaussian log likelihood ratio of the root of the text's.
    """

    def __init__(self, learnt: Discriminant, authors: Sequence[str]) -> None:
        self._learnt, self._authors = learnt, authors
        self._rates, self._variances = np.zeros_like(learnt.weights), np.zeros_like(learnt.weights)
        self._is_used = np.zeros(learnt.weights.shape, bool)
        # For each observation, the first passage that has it, from which it is spelt.
        self._holder = np.full(learnt.weights.shape[1], len(learnt.specimens))
        for candidate in range(len(authors)):
            self._count(candidate)
        for name in learnt.space.columns.keys() - _SHOWN.keys():
            self._is_used[:, learnt.space.columns[name]] = False
        self._located, self._spelt = lru_cache(_KEPT)(self._locate), cache(self._spell)

    def between(self, two: list[int], point: Floats, counts: Floats, words: int) -> list[Marker]:
        """For one measured text: the habits that favour the first of `two`, then the second."""
        columns = np.flatnonzero(self._is_used[two[0]] | self._is_used[two[1]])
        rates = np.vstack([counts[columns] / max(words, 1), _cells(self._rates, two, columns)])
        evidence = self._evidence(two, columns, rates, max(words, 1))
        counted = np.subtract(*_cells(self._learnt.weights, two, columns)) * point[columns]
        evidence *= evidence * counted > 0
        found: list[Marker] = []
        shown: set[str] = set()
        for side, sign in enumerate((1, -1)):
            for name, own in self._learnt.space.columns.items():
                kind, *most = _SHOWN.get(name, ("", 0, 0))
                first, end = columns.searchsorted((own.start, own.stop))
                room = len(found) + most[side]
                for place in first + _largest(sign * evidence[first:end]) if kind else ():
                    if len(found) == room:
                        break
                    habit = self._spelt(name, int(columns[place]))
                    # N-grams that overlap are one habit.
                    pieces = set(_PIECES.findall(habit)) - _ANY_WORD
                    if pieces and not pieces & shown:
                        shown |= pieces
                        per_thousand = (1000 * rates[:, place]).tolist()
                        found.append(Marker(habit, kind, self._authors[two[side]], *per_thousand))
        return found

    def _count(self, candidate: int) -> None:
        numbers = np.flatnonzero(self._learnt.owners == candidate).tolist()
        (uses, roots, squares), words = np.zeros((3, len(self._holder))), 0
        for number in numbers:
            specimen = self._learnt.specimens[number]
            _, (counts,), (length,) = self._learnt.space.measure([specimen])
            rates = counts / max(int(length), 1)
            uses, roots, squares = uses + counts, roots + np.sqrt(rates), squares + rates
            words += max(int(length), 1)
            self._holder[(counts > 0) & (self._holder > number)] = number
            # Spelling needs only the tokens, which take half as much memory as with the counts.
            for profile in specimen:
                profile.forget()
        self._is_used[candidate], self._rates[candidate] = uses >= _FEWEST_USES, uses / words
        variances = squares / len(numbers) - np.square(roots / len(numbers))
        # The root of a count varies by at least 1/4 from chance alone.
        self._variances[candidate] = variances.clip(len(numbers) / words / 4)

    def _evidence(self, two: list[int], columns: Ints, rates: Floats, words: int) -> Floats:
        """For the first candidate against the second. It is 0 where they do not clearly differ."""
        text, first, second = np.sqrt(rates)
        variances = _cells(self._variances, two, columns)
        differs = (first - second) ** 2 >= _CLEARLY**2 * (1 / self._learnt.sizes[two] @ variances)
        # A rate beyond both candidates' is no more like either of them for that.
        text = text.clip(np.minimum(first, second), np.maximum(first, second))
        spread = variances.sum(axis=0) + 1 / (2 * words)
        evidence = differs * ((text - second) ** 2 - (text - first) ** 2) / spread
        # The text's count must also be one that the other candidate would seldom reach by chance.
        uses = np.sqrt(rates * words + 3 / 8)
        return np.asarray(
            evidence * (2 * abs(uses[0] - np.where(evidence > 0, uses[2], uses[1])) >= _CLEARLY)
        )

    def _locate(self, name: str, number: int) -> Occurrences:
        space, specimen = self._learnt.space, self._learnt.specimens[number]
        return view(name).locate(specimen.under(name), space.lexicon)

    def _spell(self, name: str, column: int) -> str:
        space, number = self._learnt.space, int(self._holder[column])
        (scale,) = (scale for scale in space.scales if scale.view == name)
        keys, starts, ends = self._located(name, number)
        text = self._learnt.specimens[number].under(name)
        uses = np.flatnonzero(keys == scale.keys[column - space.columns[name].start])
        spans = (slice(starts[use], ends[use]) for use in uses)
        if not (span := next((each for each in spans if _is_whole(text.text, each)), None)):
            return ""
        if name == TYPING:
            shape = re.sub(
                r"\w+", lambda m: "Word" if m[0][0].isupper() else "word", text.text[span]
            )
            return re.sub("^ | $", "␣", shape).translate(_RESTORED)
        tokens, spelling, place = text.tokens, "", span.start
        is_hidden = space.lexicon.is_rare(text, view(FRAMES).frequent)
        for token in range(*tokens.starts.searchsorted((span.start, span.stop))):
            start, end = tokens.starts[token], tokens.ends[token]
            own = "*" if name == FRAMES and is_hidden[token] else text.text[start:end].lower()
            spelling, place = spelling + text.text[place:start] + own, end
        return spelling


def _is_whole(text: str, span: slice) -> bool:
    """A token ends at an apostrophe, but “don” and “t” are no words to a reader. “'t” will do."""
    opens_inside = _CONTRACTION.match(text, max(span.start - 2, 0), span.start + 1)
    return not (
        opens_inside
        or any(_CONTRACTION.match(text, span.stop - n) for n in (1, 2) if span.stop >= n)
    )


def _cells(table: Floats, rows: list[int], columns: Ints) -> Floats:
    return np.array([table[row].take(columns) for row in rows])


def _largest(evidence: Floats) -> Ints:
    places = np.flatnonzero(evidence >= _LEAST_EVIDENCE)
    return places[np.argsort(-evidence[places], kind="stable")[:_TRIED]]
