"""What `attribute` returns."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass

from verifier.support.results import Reportable, Validation
from verifier.support.spreadsheets import Rows
from verifier.support.summary import Summary
from verifier.tasks.results.attribution_summary import summary_of

# The default prior probability of someone else.
OUTSIDER = 0.2


@dataclass(frozen=True)
class Candidate:
    """`probability` is after the prior, and leaves room for the others and for someone else.

    `log10_lr` joins what was learnt from the candidates with `general_log10_lr`, which is the
    general model's for this candidate as a lone suspect.
    """

    author: str
    log10_lr: float
    probability: float
    general_log10_lr: float = 0.0


@dataclass(frozen=True)
class Marker:
    """A habit that tells a text's first two candidates apart, and the one whom it `favours`.

    `kind` is "words", "pattern" or "typography". In a pattern, * is any but a frequent word. The
    rates are uses in 1,000 words: in the text, and in the known texts of the two.
    """

    habit: str
    kind: str
    favours: str
    rate: float
    rate_first: float
    rate_second: float

    def is_lacking(self, first: str) -> bool:
        """Does it favour a candidate by being rarer in the text than in the other's writing?"""
        return self.rate < (self.rate_second if self.favours == first else self.rate_first)


@dataclass(frozen=True)
class AttributedText:
    """`candidates` are ranked, best first. `best` is None unless the first is to be named.

    `someone_else` is the probability that no candidate wrote it. `verdict` says why a name was
    given or withheld. `markers` has the weightiest habits for the first, then those for the second.
    """

    text: str
    best: str | None
    candidates: tuple[Candidate, ...]
    someone_else: float
    verdict: str
    words: int
    warnings: tuple[str, ...]
    markers: tuple[Marker, ...] = ()


@dataclass(frozen=True)
class HeldOutWork:
    """A candidate's own work, attributed as if it were questioned, and without itself.

    `first` is who was ranked first, and `named` who was named. `named_as_outsider` is who was
    named when its author was not among the candidates.
    """

    author: str
    work: str
    first: str
    named: str | None
    named_as_outsider: str | None


@dataclass(frozen=True)
class MapPoint:
    """Texts that the model finds alike lie close. The axes mean nothing.

    A questioned text has no `author`.
    """

    text: str
    author: str | None
    x: float
    y: float


@dataclass(frozen=True)
class Attribution(Reportable):
    """`prior` has every candidate, in order of name, and sums to 1 with `prior_outsider`.

    `rule` says in a sentence when a candidate is named. `held_out` is empty if no candidate has
    two works.
    """

    texts: tuple[AttributedText, ...]
    prior: Mapping[str, float]
    prior_outsider: float
    rule: str
    held_out: tuple[HeldOutWork, ...]
    points: tuple[MapPoint, ...]
    validation: Validation | None
    language: str
    genre: str
    warnings: tuple[str, ...]

    @property
    def summary(self) -> Summary:
        return summary_of(self)

    def _json_data(self) -> list[dict[str, object]]:
        return list(map(asdict, self.texts))

    @property
    def table(self) -> list[list[float]]:
        """log10 LR, with a row for each of `texts` and a column for each author of `prior`."""
        rows = ({c.author: c.log10_lr for c in text.candidates} for text in self.texts)
        return [[row[author] for author in self.prior] for row in rows]

    @property
    def accuracy(self) -> Mapping[str, int]:
        """Counts among `held_out`."""
        works = self.held_out
        return {
            "works": len(works),
            "right_first": sum(work.first == work.author for work in works),
            "rightly_named": sum(work.named == work.author for work in works),
            "wrongly_named": sum(work.named not in (None, work.author) for work in works),
            "named_as_outsider": sum(work.named_as_outsider is not None for work in works),
        }

    def rows(self) -> Rows:
        """A row for each text, and two columns for each candidate."""
        authors = list(self.prior)
        yield (
            *("text", "best", "verdict", "someone_else", "words", "warnings"),
            *(
                f"{measure} {author}"
                for measure in ("log10_lr", "probability")
                for author in authors
            ),
        )
        for text, log10_lr in zip(self.texts, self.table, strict=True):
            probability = {each.author: each.probability for each in text.candidates}
            yield (
                *(text.text, text.best, text.verdict, text.someone_else, text.words),
                " ".join(text.warnings),
                *log10_lr,
                *(probability[author] for author in authors),
            )
