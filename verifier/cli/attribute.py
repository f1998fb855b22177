"""`attribute`, and its result in words."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from verifier.api.verifier import Verifier
from verifier.cli import options
from verifier.cli.console import close, progress, show, tell
from verifier.cli.summaries import CAVEAT, SCALE, paragraphs, show_result, tested
from verifier.cli.validation import log_ratio
from verifier.support.errors import VerifierError
from verifier.tasks.results.attribution import OUTSIDER, AttributedText, Attribution

_RANKED = 5
_HABITS_FOR, _HABITS_AGAINST = 3, 1


@options.with_verifier
def attribute(
    verifier: Verifier,
    candidates: Annotated[Path, Argument(help=f"The candidates' texts: {options.COLLECTION}.")],
    questioned: Annotated[list[Path], Argument(help="Files, folders or tables to attribute.")],
    prior: Annotated[
        list[str] | None,
        Option(metavar="NAME=WEIGHT", help="A candidate's prior weight. The others have 1 each."),
    ] = None,
    outsider: Annotated[
        float, Option(help="The prior probability of someone else. 0 rules that out.")
    ] = OUTSIDER,
    as_json: options.AsJson = False,
    csv: options.Csv = None,
    report: options.Report = None,
    figures: options.Figures = None,
    frequencies: options.Frequencies = None,
) -> None:
    """Rank the candidates for each questioned text, and name one if the evidence is clear."""
    weights = dict(map(_weight, prior or ()))
    with progress() as update:
        result = verifier.attribute(
            candidates,
            questioned,
            prior=weights,
            outsider=outsider,
            csv=csv,
            report=report,
            figures=figures,
            frequencies=frequencies,
            tell=tell,
            progress=update,
        )
    show_result(result, as_json, show_attribution, attribution_basis(result))
    own = (f"{text.text}: {warning}" for text in result.texts for warning in text.warnings)
    close([*result.warnings, *own], csv, report, figures)


def show_attribution(result: Attribution) -> None:
    for text in result.texts:
        show(f"{text.text}: {text.best or 'nobody is named'} ({text.verdict})")
        rows = [
            (each.author, f"{each.probability:.3f}", f"log10 LR {log_ratio(each.log10_lr)}")
            for each in text.candidates[:_RANKED]
        ]
        if rest := text.candidates[_RANKED:]:
            rows.append((f"{len(rest)} more", f"{sum(each.probability for each in rest):.3f}", ""))
        rows.append(
            (
                "someone else",
                f"{text.someone_else:.3f}",
                "" if result.prior_outsider else "ruled out",
            )
        )
        width = max(len(name) for name, _, _ in rows)
        for name, probability, evidence in rows:
            show(f"  {name:{width}}  {probability}  {evidence}".rstrip())
        for line in _habits(text):
            show(line)
        show()


def _habits(text: AttributedText) -> Iterator[str]:
    first, second = (each.author for each in text.candidates[:2])
    if text.markers:
        yield f"  Uses in 1,000 words (this text / {first} / {second}):"
    for author, most in ((first, _HABITS_FOR), (second, _HABITS_AGAINST)):
        for marker in [marker for marker in text.markers if marker.favours == author][:most]:
            rates = f"{marker.rate:.1f} / {marker.rate_first:.1f} / {marker.rate_second:.1f}"
            how = "lacks" if not marker.rate else "has few" if marker.is_lacking(first) else "has"
            yield f"    like {author}, it {how} “{marker.habit}”: {rates}"


def attribution_basis(result: Attribution) -> str:
    """The prior, and how the candidates' own works fared."""
    shares, counts = set(result.prior.values()), result.accuracy
    each = ", ".join(f"{author} {share:.3g}" for author, share in result.prior.items())
    if len(shares) == 1:
        each = f"each of the {len(result.prior)} candidates {shares.pop():.3g}"
    check = "None: no candidate has two works, so that one can be left out."
    if counts["works"]:
        check = (
            f"Of {counts['works']} known works, each left out of what was learnt, "
            f"{counts['right_first']} put their author first. {counts['rightly_named']} were "
            f"rightly named, and {counts['wrongly_named']} wrongly. With their author taken off "
            f"the list, {counts['named_as_outsider']} were given a name."
        )
    return (
        paragraphs(
            Prior=f"Someone else {result.prior_outsider:.3g}, {each}. See --outsider and --prior.",
            Rule=result.rule,
            Check=check,
            General=f"The general model by itself: {tested(result.validation)}",
            Scale=SCALE,
        )
        + f"\n{CAVEAT}"
    )


def _weight(given: str) -> tuple[str, float]:
    name, equals, weight = given.rpartition("=")
    with suppress(ValueError):
        if equals:
            return name.strip(), float(weight)
    raise VerifierError(
        f"--prior takes a name and a weight, such as Madison=2, not '{given}'. "
        "--outsider sets the prior of someone else."
    )
