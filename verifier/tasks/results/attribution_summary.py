"""An attribution in plain words."""

from collections import Counter
from pathlib import PurePath
from typing import TYPE_CHECKING

from verifier.support.summary import NOT_THE_CHANCE, Summary, one_in, wilson

if TYPE_CHECKING:
    from verifier.tasks.results.attribution import AttributedText, Attribution

_LISTED, _TEXTS_LISTED = 5, 3
_OFTEN = 0.1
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
    if named.total() > _TEXTS_LISTED:
        found += f" The style points to {_listed(named)}."
    elif named:
        each = (f"{t.best} for {PurePath(t.text).name}" for t in result.texts if t.best)
        found += f" The style points to {', and to '.join(each)}."
    unscored = sum(not _is_scored(text) for text in result.texts)
    if unnamed := len(result.texts) - named.total() - unscored:
        found += f" For {_texts(unnamed)}, no candidate stands out enough to be named."
    return found + f" {_texts(unscored)} could not be scored." * bool(unscored)


def _habits(text: "AttributedText") -> str:
    words = [m for m in text.markers if m.favours == text.best and m.habit.isalpha()][:2]
    listed = " and ".join(f"“{marker.habit}”" for marker in words)
    second = text.candidates[1].author
    return f" Its use of {listed}, for one thing, is unlike {second}'s." * bool(words)


def _errors(result: "Attribution", is_named: bool) -> str:
    counts = result.accuracy
    if not (works := counts["works"]):
        return _UNTESTED

    def rate(count: int) -> str:
        highest = one_in(wilson(count / works, works)[1]).removeprefix("about ")
        return f"{f'{count:,}' if count else 'none'} (the true rate may be as high as {highest})"

    tested = f"It was tested on {works:,} of the candidates' own works, left out of what it learnt."
    if not is_named:
        missed = works - counts["rightly_named"]
        return f"{tested} It failed to name the true author of {rate(missed)}. {NOT_THE_CHANCE}"
    return (
        f"{tested} It gave a wrong name to {rate(counts['wrongly_named'])}. With the true author "
        f"off the list, it gave one to {rate(counts['named_as_outsider'])}, and real outsiders "
        f"are named more often. {NOT_THE_CHANCE}"
    )


def is_often_wrong(result: "Attribution") -> bool:
    counts = result.accuracy
    return counts["wrongly_named"] >= _OFTEN * counts["works"] > 0


def _next(result: "Attribution") -> str:
    scored = [text for text in result.texts if _is_scored(text)]
    if not scored:
        return "Give the texts as ordinary prose, in the candidates' language."
    if not any(text.best for text in scored):
        caution = "Count this neither for nor against anyone."
    elif is_often_wrong(result) or not result.held_out:
        caution = "Do not act on a name from this case alone."
    else:
        caution = "Weigh this with the other evidence, and hear the person before you decide."
    return f"{caution} {_improvement(result, [text for text in scored if not text.best])}"


def _improvement(result: "Attribution", unnamed: list["AttributedText"]) -> str:
    if unnamed and all(text.words < _AMPLE_WORDS for text in unnamed):
        return "Add more of the questioned writing, if there is any."
    if unnamed and all(text.someone_else > text.candidates[0].probability for text in unnamed):
        return "Look for candidates who are not on the list, or for known texts of the same kind."
    if not result.held_out or (
        unnamed and len(result.held_out) < _AMPLE_WORKS * min(len(result.prior), 30)
    ):
        return f"Give each candidate {_AMPLE_WORKS} or more works, of the questioned texts' kind."
    if not unnamed:
        return "Check that no likely author is missing, and that the habits are not the subject's."
    closed = " If the author must be a candidate, say so (--outsider)."
    return "Add known works of the same kind and period." + closed * bool(result.prior_outsider)


def _texts(count: int) -> str:
    return f"{count:,} text{'s' * (count != 1)}"


def _is_scored(text: "AttributedText") -> bool:
    return any(candidate.log10_lr for candidate in text.candidates)


def _listed(counts: Counter[str]) -> str:
    ranked = sorted(counts.items(), key=lambda each: (-each[1], each[0]))
    names = ", ".join(f"{author} for {_texts(count)}" for author, count in ranked[:_LISTED])
    return names + ", and others" * (len(ranked) > _LISTED)
