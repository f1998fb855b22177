"""An attribution in plain words."""

from collections import Counter
from typing import TYPE_CHECKING

from verifier.support.summary import NOT_THE_CHANCE, Summary, error_rate, wilson

if TYPE_CHECKING:
    from verifier.tasks.results.attribution import AttributedText, Attribution

_LISTED = 5
_AMPLE_WORDS = 500
_AMPLE_WORKS = 3
_UNTESTED = (
    "Not known for these candidates: a test takes two works by one of them, so that one can be "
    "left out. Treat what was found as a lead, and not as evidence."
)


def summary_of(result: "Attribution") -> Summary:
    named = Counter(text.best for text in result.texts if text.best is not None)
    total = len(result.texts)
    if not named:
        headline = "No candidate can be named"
    elif total == 1:
        headline = f"The evidence points to {result.texts[0].best}"
    else:
        who = next(iter(named)) if len(named) == 1 else "A candidate"
        headline = f"{who} is named for {named.total():,} of {total:,} texts"
    return Summary(headline, _found(result, named), _errors(result, bool(named)), _next(result))


def _found(result: "Attribution", named: Counter[str]) -> str:
    among = f"{len(result.prior):,} candidates"
    if result.prior_outsider:
        against = f"weighed against {among}, and against the chance of someone else."
    else:
        against = f"weighed against {among}, on the assumption that one of them is the author."
    if len(result.texts) == 1:
        verdict = result.texts[0].verdict
        # A verdict may open with a name, whose spelling is the user's.
        verdict = (
            verdict if verdict.startswith((*result.prior,)) else verdict[0].upper() + verdict[1:]
        )
        return f"The text was {against} {verdict}.{_habits(result.texts[0])}"
    found = f"{len(result.texts):,} texts were {against}"
    if len(named) > 1:
        found += f" Named: {_listed(named)}."
    if leads := Counter(
        t.candidates[0].author for t in result.texts if not t.best and _is_scored(t)
    ):
        found += f" First, but not clearly enough to be named: {_listed(leads)}."
    if unscored := sum(not _is_scored(text) for text in result.texts):
        found += f" {unscored:,} could not be scored."
    return found


def _habits(text: "AttributedText") -> str:
    words = [m for m in text.markers if m.favours == text.best and m.kind == "words"][:3]
    listed = ", ".join(f"“{marker.habit}”" for marker in words)
    second = text.candidates[1].author
    return f" What tells them from {second} includes how often it has {listed}." * bool(words)


def _errors(result: "Attribution", is_named: bool) -> str:
    counts = result.accuracy
    if not (works := counts["works"]):
        return _UNTESTED

    def rate(count: int, tests: str, with_interval: bool = True) -> str:
        share = count / works
        return error_rate(share, tests, wilson(share, works)[1] if with_interval else None)

    tested = f"Tested on {works:,} of the candidates' own works, each left out in turn,"
    if not is_named:
        missed = rate(works - counts["rightly_named"], "tests")
        return f"{tested} it failed to name the true author in {missed}. So nobody is cleared."
    inside, outside = counts["wrongly_named"], counts["named_as_outsider"]
    # Two intervals are too many, but "none" must never stand alone.
    wrong = rate(inside, "tests")
    absent = rate(outside, "tests", bool(inside) and not outside)
    return (
        f"{tested} it gave a wrong name in {wrong}. With the true author taken off the list, it "
        f"named another in {absent}. {NOT_THE_CHANCE}"
    )


def _next(result: "Attribution") -> str:
    scored = [text for text in result.texts if _is_scored(text)]
    if not scored:
        return (
            "Give the texts as ordinary prose, in the candidates' language. The verdicts say why."
        )
    if all(text.best for text in scored):
        return (
            "Check that no likely author is missing, and that the habits shown are the writer's, "
            "and not those of the subject or of an editor."
        )
    unnamed = [text for text in scored if not text.best]
    if all(text.words < _AMPLE_WORDS for text in unnamed):
        return f"Find more of the questioned writing: under {_AMPLE_WORDS} words, style is faint."
    if all(text.someone_else > text.candidates[0].probability for text in unnamed):
        return "Look for candidates who are not on the list, or for known texts of the same kind."
    if len(result.held_out) < _AMPLE_WORKS * min(len(result.prior), 30):
        return f"Give each candidate {_AMPLE_WORKS} or more works, of the questioned texts' kind."
    closed = " If the author must be a candidate, say so (--outsider)." * bool(
        result.prior_outsider
    )
    return f"Add known works of the same kind and period as the questioned ones.{closed}"


def _is_scored(text: "AttributedText") -> bool:
    return any(candidate.log10_lr for candidate in text.candidates)


def _listed(counts: Counter[str]) -> str:
    ranked = sorted(counts.items(), key=lambda each: (-each[1], each[0]))
    names = ", ".join(f"{author} ({count:,})" for author, count in ranked[:_LISTED])
    return names + ", and others" * (len(ranked) > _LISTED)
