"""Habits as a reader would name them: whole words, phrases and punctuation marks."""

import unicodedata
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, islice
from typing import NamedTuple

import numpy as np

from verifier.report.spread import Marked, Runs, Spread
from verifier.support.arrays import Bools, Floats, Ints
from verifier.text.characters import DIGIT
from verifier.text.document import Document
from verifier.text.hashing import MULTIPLIER
from verifier.text.tokens import Tokens

_INVERSE = np.uint64(pow(int(MULTIPLIER), -1, 2**64))
_MOST_ALIKE = 2
_MOST_TRIED = 200
_REPEATED = [ord(mark) for mark in ".-!?*—―…"]
_SPELLINGS = 30
# Where Unicode's name is not the reader's.
_MARK_NAMES = {
    **dict.fromkeys("'‘’", "quotation mark or apostrophe"),
    **dict.fromkeys('"“”„«»「」', "quotation mark"),
    "-": "hyphen or dash",
    "--": "dash",
    "...": "ellipsis",
    "…": "ellipsis",
    "—": "dash",
    "―": "dash",
    "(": "opening bracket",
    ")": "closing bracket",
    "/": "slash",
    "、": "comma",
    "。": "full stop",
}


class Use(NamedTuple):
    """Characters `start` to `end` of a text as the model read it."""

    document: Document
    start: int
    end: int


class Usage(NamedTuple):
    """How often some texts have a habit among their `tokens`, and their first uses of it."""

    uses: int
    tokens: int
    holders: int
    texts: int
    examples: tuple[Use, ...]

    @property
    def rate(self) -> float:
        return 1000 * self.uses / max(self.tokens, 1)


@dataclass(frozen=True)
class Habit:
    """`hashes` are those of its tokens."""

    spelling: str
    hashes: tuple[int, ...]
    share: float
    known: Usage
    unknown: Usage

    @property
    def gloss(self) -> str:
        return gloss_of(self.spelling)


def gloss_of(spelling: str) -> str:
    """A habit's marks by name. Empty if it has none outside its words."""
    document = Document(spelling)
    text, tokens = document.text, document.tokens
    borders = np.flatnonzero(~joins(tokens))
    spans = zip(tokens.starts[borders], tokens.ends[np.roll(borders, -1) - 1], strict=True)
    pieces = zip(tokens.is_word[borders], spans, strict=True)
    names: list[str] = []
    for is_word, group in groupby(pieces, lambda piece: piece[0]):
        own = [span for _, span in group]
        marks = (_mark_name(text[start:end]) for start, end in own)
        names += [f"“{text[own[0][0] : own[-1][1]]}”"] if is_word else marks
    return "" if tokens.is_word[borders].all() else ", then ".join(names)


class Concordance:
    """Texts end to end, in which to count a run of tokens."""

    def __init__(self, documents: Sequence[Document]) -> None:
        self._documents = documents
        # A zero after each text keeps a run from reaching into the next.
        gap = np.zeros(1, np.uint64)
        self._hashes = np.concatenate([p for each in documents for p in (each.tokens.hashes, gap)])
        self._starts = np.cumsum([0, *(len(each.tokens.hashes) + 1 for each in documents)])
        self._joins = np.concatenate([np.append(joins(each.tokens), False) for each in documents])

    def usage(self, hashes: Sequence[int]) -> Usage:
        places = np.flatnonzero(self._hashes == hashes[0])
        for step, token in enumerate(hashes[1:], 1):
            places = places[self._hashes[places + step] == token]
        rows = np.searchsorted(self._starts, places, "right") - 1
        # "it's" is a use of "it" to the model, but a poor example of one.
        alone = np.flatnonzero(~self._joins[places] & ~self._joins[places + len(hashes)])
        examples = []
        for use in (alone if len(alone) else np.arange(len(places)))[:_SPELLINGS]:
            text, first = self._documents[rows[use]], places[use] - self._starts[rows[use]]
            start, end = text.tokens.starts[first], text.tokens.ends[first + len(hashes) - 1]
            examples.append(Use(text, int(start), int(end)))
        texts = len(self._documents)
        holders = len(np.unique(rows))
        return Usage(len(places), len(self._hashes) - texts, holders, texts, tuple(examples))


class Habits:
    """Every word, phrase and mark that has a share, over both sides."""

    def __init__(self, spread: Spread) -> None:
        self._texts = [spread.unknown, *spread.known]
        self._sides = [
            Concordance([text.document for text in side])
            for side in (spread.known, [spread.unknown])
        ]
        found = [_gathered(text) for text in self._texts]
        rows = np.repeat(np.arange(len(found)), [len(keys) for keys, _, _ in found])
        keys, runs, is_content = zip(*found, strict=True)
        starts, ends, shares = map(np.concatenate, zip(*runs, strict=True))
        firsts, self.shares = _totals(np.concatenate(keys), shares)
        self._places = np.column_stack([rows, starts, ends])[firsts]
        self._is_content = np.concatenate(is_content)[firsts]

    def strongest(
        self, most: int, sign: int, content: bool, is_telling: Callable[[Habit], bool] = bool
    ) -> list[Habit]:
        """Those that speak most for (+1) or against (-1), with or without a content word.

        One word or mark would fill the list with its phrases, so each may be in only a few.
        """
        numbers = np.flatnonzero((self._is_content == content) & (sign * self.shares > 0))
        ranked = numbers[np.argsort(-sign * self.shares[numbers], kind="stable")]
        return list(islice(self._habits(ranked[:_MOST_TRIED], is_telling), most))

    def _habits(self, numbers: Ints, is_telling: Callable[[Habit], bool]) -> Iterator[Habit]:
        listed: Counter[int] = Counter()
        for number in numbers:
            row, start, end = self._places[number]
            hashes = tuple(self._texts[row].document.tokens.hashes[start:end].tolist())
            if any(listed[token] >= _MOST_ALIKE for token in hashes):
                continue
            known, unknown = (side.usage(hashes) for side in self._sides)
            spellings = Counter(
                text.text[a:b] for text, a, b in (*unknown.examples, *known.examples)
            )
            habit = Habit(
                spellings.most_common(1)[0][0],
                hashes,
                float(self.shares[number]),
                known._replace(examples=_apart(known.examples)),
                unknown._replace(examples=_apart(unknown.examples)),
            )
            if is_telling(habit):
                listed.update(set(hashes))
                yield habit


def joins(tokens: Tokens) -> Bools:
    """Does each token go on from the one before, to a reader? As in "don't", "3.5" and "..."."""
    codes, kinds = tokens.codes[tokens.starts], tokens.kinds[tokens.starts]
    touches = tokens.starts[1:] == tokens.ends[:-1]
    joined = np.zeros(len(codes), bool)
    joined[1:] = touches & (codes[1:] == codes[:-1]) & np.isin(codes[1:], _REPEATED)
    before, mark, after = kinds[:-2], codes[1:-1], kinds[2:]
    in_word = (mark == ord("'")) & (before >= DIGIT) & (after >= DIGIT)
    in_number = np.isin(mark, list(b".,:")) & (before == DIGIT) & (after == DIGIT)
    inside = (in_word | in_number) & touches[:-1] & touches[1:]
    joined[1:-1] |= inside
    joined[2:] |= inside
    return joined


def _gathered(text: Marked) -> tuple[Ints, Runs, Bools]:
    """A text's distinct runs of whole words: keys, a use and the total of each, and their kind."""
    tokens = text.document.tokens
    opens = ~joins(tokens)
    borders, numbers = np.append(np.flatnonzero(opens), len(opens)), opens.cumsum() - 1
    starts, ends = borders[numbers[text.runs.starts]], borders[numbers[text.runs.ends - 1] + 1]
    # A polynomial hash of any run is a difference of two running sums, shifted back to its start.
    powers, inverses = (np.full(len(opens), base).cumprod() for base in (MULTIPLIER, _INVERSE))
    sums = np.append(np.uint64(0), (tokens.hashes * powers).cumsum())
    keys = (sums[ends] - sums[starts]) * inverses[starts]
    firsts, totals = _totals(keys, text.runs.shares)
    starts, ends, content = starts[firsts], ends[firsts], np.append(0, text.is_content.cumsum())
    return keys[firsts], Runs(starts, ends, totals), content[ends] > content[starts]


def _totals(keys: Ints, shares: Floats) -> tuple[Ints, Floats]:
    """The first place of each distinct key, and the sum of its shares."""
    _, firsts, numbers = np.unique(keys, return_index=True, return_inverse=True)
    return firsts, np.bincount(numbers, shares).astype(float)


def _apart(examples: tuple[Use, ...]) -> tuple[Use, ...]:
    """The first and the last, which are least likely to be in one line."""
    return examples[:1] + examples[1:][-1:]


def _mark_name(marks: str) -> str:
    if marks in _MARK_NAMES:
        return _MARK_NAMES[marks]
    if marks.startswith(("...", "…")):
        return "long ellipsis"
    name = _MARK_NAMES.get(marks[0]) or unicodedata.name(marks[0], "mark").lower()
    name = name.removeprefix("fullwidth ")
    return name if len(marks) == 1 else f"{name}, {len(marks)} times"
