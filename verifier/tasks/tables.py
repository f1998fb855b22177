"""Results as the rows of a CSV file, headings first."""

from collections.abc import Iterator, Sequence
from functools import singledispatch

from verifier.support.spreadsheets import Cell
from verifier.tasks.results import Attribution, Screening, Segmentation

Rows = Iterator[Sequence[Cell]]


@singledispatch
def rows_of(result: object) -> Rows:
    raise TypeError(f"A {type(result).__name__} has no table.")


@rows_of.register
def _attribution(result: Attribution) -> Rows:
    """A row for each text, and two columns for each candidate."""
    authors = list(result.prior)
    yield (
        *("text", "best", "verdict", "someone_else", "words", "warnings"),
        *(f"{measure} {author}" for measure in ("log10_lr", "probability") for author in authors),
    )
    for text, log10_lr in zip(result.texts, result.table, strict=True):
        probability = {each.author: each.probability for each in text.candidates}
        yield (
            *(text.text, text.best, text.verdict, text.someone_else, text.words),
            " ".join(text.warnings),
            *log10_lr,
            *(probability[author] for author in authors),
        )


@rows_of.register
def _screening(result: Screening) -> Rows:
    """Those that were listed apart come last, without a score."""
    yield (
        *("author", "text", "log10_lr", "flagged", "verdict", "most_like", "most_like_log10_lr"),
        *("words", "earlier_words", "warnings"),
    )
    for each in result.submissions:
        yield (
            *(each.author, each.text, each.log10_lr, "yes" if each.flagged else "no", each.verdict),
            *(each.most_like, each.most_like_log10_lr, each.words, each.earlier_words),
            " ".join(each.warnings),
        )
    for apart in result.apart:
        yield (apart.author, apart.text, None, None, "not screened", *[None] * 4, apart.reason)


@rows_of.register
def _segmentation(result: Segmentation) -> Rows:
    """A row for each section. `part` rises by one at each change."""
    yield (
        *("start", "end", "part", "log10_lr", "verdict", "author", "words", "opening"),
        *(f"log10_lr {author}" for author in result.parts[0].candidates),
    )
    for each in result.sections:
        part = 1 + sum(place <= each.start for place in result.changes)
        yield (
            *(each.start, each.end, part, each.log10_lr, each.verdict, each.author, each.words),
            result.opening(each.start),
            *each.candidates.values(),
        )
