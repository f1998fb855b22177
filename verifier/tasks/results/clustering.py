"""What `cluster` returns."""

from collections import Counter
from collections.abc import Hashable, Iterable
from dataclasses import asdict, dataclass
from math import comb
from typing import Any

from verifier.support.outputs import MATRIX_CORNER
from verifier.support.results import Reportable
from verifier.support.spreadsheets import Rows
from verifier.support.summary import NOT_THE_CHANCE, UNMEASURED, Summary, error_rate, one_in, wilson

# Hennig's threshold. `benchmarks/casework_cluster.py` gives how right the groups on each side are.
_STABLE = 0.75

Matrix = tuple[tuple[float | None, ...], ...]


@dataclass(frozen=True)
class ClusteredText:
    """`cluster` counts from 1, the largest first. `author` is as given, and moves nothing.

    `probability` is the mean of its sharing an author with each other text of its cluster, and
    None if it stands alone. A text that could not be compared has no `point` on the map: a copy or
    draft goes with its source, and any other has a cluster of its own.
    """

    text: str
    cluster: int
    author: str | None
    words: int
    probability: float | None
    stability: float | None
    point: tuple[float, float] | None
    warnings: tuple[str, ...]


@dataclass(frozen=True)
class Cluster:
    """The texts of one hand, as places in `Clustering.texts`.

    `stability` runs from 0 to 1: how much of it comes back when the evidence is shaken.
    `probability` is the mean over its pairs of their having one author, and None without a pair.
    `weakest` is that of its last join, between the two halves that are least alike.
    """

    number: int
    members: tuple[int, ...]
    stability: float
    probability: float | None
    weakest: float | None

    @property
    def is_stable(self) -> bool:
        return self.stability >= _STABLE and (self.weakest is None or self.weakest >= 0.5)

    @property
    def verdict(self) -> str:
        if self.is_stable:
            return "stable"
        return "unstable" if self.stability < _STABLE else "may be two writers"


@dataclass(frozen=True)
class Join:
    """A fork of the dendrogram, with the mean probability of one author across it.

    `first` and `second` are places in `Clustering.texts`, or past their end, in `Clustering.joins`.
    """

    first: int
    second: int
    probability: float


@dataclass(frozen=True)
class ClusteringErrors:
    """How the method did on sets of texts of some `length`, by authors that no fit had seen.

    Where it found groups, `joined` is the share of pairs in a group that had two authors, and
    `parted` the share of one author's pairs that it put apart. `false_one` is the share of the
    sets `by_several` that it gave to one hand, and `false_apart` the share of sets with a shared
    author that it called all different. `split` is the share of sets by one hand, of any length, in
    which it showed several.
    """

    length: str
    sets: int
    by_several: int
    most_texts: int
    joined: float
    parted: float
    false_one: float
    false_apart: float
    split: float


@dataclass(frozen=True)
class Clustering(Reportable):
    """`texts` are in the order given, and `clusters` has the hands that they seem to be by.

    `log10_lr` has what `compare` gives each pair, and `probabilities` that of one author, given the
    whole set. Both have None on the diagonal, and for a text that was not compared. `one_hand` and
    `all_different` are the probabilities of those two answers. `is_told` if the number of authors
    was given. `agreement` is the BCubed F with the known authors, if any. `errors` is None where
    nothing like this case was measured.
    """

    texts: tuple[ClusteredText, ...]
    clusters: tuple[Cluster, ...]
    joins: tuple[Join, ...]
    log10_lr: Matrix
    probabilities: Matrix
    one_hand: float
    all_different: float
    is_told: bool
    agreement: float | None
    errors: ClusteringErrors | None
    language: str
    genre: str
    warnings: tuple[str, ...]

    @property
    def hands(self) -> int:
        """How many writers there seem to be, among the texts that could be compared."""
        return len(self.clusters)

    @property
    def groups(self) -> list[Cluster]:
        """The clusters of more than one text."""
        return [each for each in self.clusters if each.members[1:]]

    @property
    def is_in_doubt(self) -> bool:
        """One writer is the likeliest answer, but too unsure to be given, so groups are shown."""
        return not self.is_told and self.hands > 1 and self.one_hand > 0.5

    @property
    def summary(self) -> Summary:
        return Summary(self._headline(), self._found(), self._errors(), self._next_step())

    def rows(self) -> Rows:
        """A row for each text."""
        fields = "text", "cluster", "author", "words", "probability", "stability"
        yield *fields, "warnings"
        for text in self.texts:
            yield *(getattr(text, name) for name in fields), " ".join(text.warnings)

    def matrix_rows(self) -> Rows:
        """The table that `matrix=` would write: `log10_lr`, with the texts' names."""
        yield MATRIX_CORNER, *(text.text for text in self.texts)
        for text, ratios in zip(self.texts, self.log10_lr, strict=True):
            yield text.text, *ratios

    def _json_data(self) -> Any:
        return [asdict(text) for text in self.texts]

    def _headline(self) -> str:
        count = sum(len(each.members) for each in self.clusters)
        texts = f"{count:,} texts{' that could be compared' * (count < len(self.texts))}"
        writers = "one writer" if self.hands == 1 else f"{self.hands:,} writers"
        if self.is_told:
            return f"The {texts}, shared among {writers} as you asked"
        if self.hands == 1:
            return f"The {texts} seem to be by one writer"
        if self.is_in_doubt:
            return f"The {texts} may be by one writer, or by about {self.hands:,}"
        if not self.groups:
            return f"The {texts} seem to be by {writers}, all different"
        return f"The {texts} seem to be by about {writers}"

    def _found(self) -> str:
        groups, lone = len(self.groups), self.hands - len(self.groups)
        stable = sum(each.is_stable for each in self.groups)
        found = ["No two are put together."]
        if groups:
            alone = f", and {lone:,} stand{'s' * (lone == 1)} alone" * (lone > 0)
            which = {0: "No group is", 1: "One group is"}.get(stable, f"{stable:,} groups are")
            which = f"It is{' not' * (not stable)}" if groups == 1 else which
            which = "Every group is" if stable == groups > 1 else which
            found = [
                f"They fall into {groups:,} group{'s' * (groups > 1)} of like style{alone}.",
                f"{which} firm enough to come back when chance variation is added to the evidence.",
            ]
        if self.errors:
            found.append(
                f"One writer for them all has a chance of {_chance(self.one_hand)}, and a "
                f"different writer for each {_chance(self.all_different)}."
            )
        named = [text for text in self.texts if text.author is not None and text.point]
        if together := _pairs(text.cluster for text in named):
            mixed = together - _pairs((text.cluster, text.author) for text in named)
            found.append(
                f"Of the pairs put together whose authors are known, {mixed:,} of {together:,} "
                f"{'has' if mixed == 1 else 'have'} two authors."
            )
        return " ".join(found)

    def _errors(self) -> str:
        if not (errors := self.errors):
            return UNMEASURED
        if self.hands == 1:
            _, highest = wilson(errors.false_one, errors.by_several)
            rate = error_rate(errors.false_one, "sets by several people", highest)
            said = f"It found one writer in {rate}."
        elif not self.groups:
            sets = "sets in which some texts did share an author"
            said = f"It called all different {error_rate(errors.false_apart, sets)}."
        else:
            said = (
                f"Of the pairs of texts that it put together, {one_in(errors.joined)} were by two "
                f"people. Of the pairs by one person, it parted {one_in(errors.parted)}."
            )
        if self.hands > 1 and not self.is_told:
            said += f" It split {error_rate(errors.split, 'sets by one person')}."
        tested = (
            f"The tests were on {errors.sets} sets of up to {errors.most_texts} {errors.length}, "
            "from news and plays."
        )
        return f"{said} {tested} {NOT_THE_CHANCE}"

    def _next_step(self) -> str:
        if self.hands == 1 or not self.groups:
            return (
                "Do not act on this alone: a set with no contrast in it is the hardest to judge. "
                "Add texts of the same kind whose authors you know, and see whether it holds."
            )
        told = "" if self.is_told else " If you know the number of authors, give it (--authors)."
        return (
            "Do not act on this alone. Check whether the groups follow subject, date or kind of "
            f"text instead of authors. To test a text, compare it with the rest of its group.{told}"
        )


def _pairs(labels: Iterable[Hashable]) -> int:
    """How many pairs have one label."""
    return sum(comb(count, 2) for count in Counter(labels).values())


def _chance(probability: float) -> str:
    """The few hundred sets that were fitted on cannot vouch for finer figures."""
    if 0.05 <= probability <= 0.95:
        return f"about {round(probability * 20) * 5}%"
    return "under 5%" if probability < 0.5 else "over 95%"
