"""The results of casework, in words."""

from verifier.cli.console import labelled, show, show_table
from verifier.cli.validation import log_ratio, validation_lines
from verifier.support.results import Validation
from verifier.tasks.results import FLAG_ADVICE, Attribution, Screening, Section, Segmentation

_RANKED = 5
_SCALE = "A log10 LR of 0.3 is weak support, 1 moderate and 2 strong. Below 0, it is against."
_CAVEAT = "A score is evidence, not proof."


def show_attribution(result: Attribution) -> None:
    for text in result.texts:
        show(f"{text.text}: {text.best or 'nobody is named'} ({text.verdict})")
        rows = [
            (each.author, f"{each.probability:.3f}", f"log10 LR {log_ratio(each.log10_lr)}")
            for each in text.candidates[:_RANKED]
        ]
        if rest := text.candidates[_RANKED:]:
            rows.append((f"{len(rest)} more", f"{sum(each.probability for each in rest):.3f}", ""))
        rows.append(("someone else", f"{text.someone_else:.3f}", ""))
        width = max(len(name) for name, _, _ in rows)
        for name, probability, evidence in rows:
            show(f"  {name:{width}}  {probability}  {evidence}".rstrip())
        show()


def attribution_basis(result: Attribution) -> str:
    """The prior, and how the candidates' own works fared."""
    shares, counts = set(result.prior.values()), result.accuracy
    each = ", ".join(f"{author} {share:.3g}" for author, share in result.prior.items())
    if len(shares) == 1:
        each = f"each of the {len(result.prior)} candidates {shares.pop():.3g}"
    check = "None: no candidate has two works, so that one can be left out."
    if counts["works"]:
        check = (
            f"Of {counts['works']} known works, each left out in turn, {counts['right_first']} put "
            f"their author first. {counts['rightly_named']} were rightly named, and "
            f"{counts['wrongly_named']} wrongly. With their author taken off the list, "
            f"{counts['named_as_outsider']} were given a name."
        )
    return _labelled(
        Prior=f"Someone else {result.prior_outsider:.3g}, {each}. See --outsider and --prior.",
        Rule=result.rule,
        Check=check,
        Ratios=_tested(result.validation),
        Scale=f"{_SCALE} {_CAVEAT}",
    )


def show_screening(result: Screening) -> None:
    show_table(
        ("Flag", "Student", "log10 LR", "Classmate most like it", "Submission"),
        (
            (
                "flag" * each.flagged,
                each.author,
                log_ratio(each.log10_lr),
                None
                if each.most_like_log10_lr is None
                else f"{each.most_like} ({log_ratio(each.most_like_log10_lr)})",
                each.text,
            )
            for each in result.submissions
        ),
    )
    show()
    count = len(result.submissions)
    show_table(
        ("--threshold", "Flagged", f"Expected if all {count} are honest", "A classmate's caught"),
        (
            (
                f"{each.ratio:g}{' (in use)' * (each == result.threshold)}",
                each.flagged,
                f"{each.honest:.1f} ({each.honest_share:.1%})",
                None if each.caught_share is None else f"{each.caught_share:.0%}",
            )
            for each in result.thresholds
        ),
    )
    show()


def screening_basis(result: Screening) -> str:
    """Who was left apart, and what the flags mean."""
    lines = [
        f"Not screened: {each.author}{f', {each.text}' if each.text else ''}: {each.reason}.\n"
        for each in result.apart
    ]
    used, count = result.threshold, len(result.submissions)
    flags = (
        f"{used.flagged} of {count}, where the evidence is at least {used.ratio:g} to 1 against "
        f"the student. In an honest class of this size, expect {used.honest:.1f}. {result.basis}"
    )
    return "".join(
        [
            *lines,
            "\n" * bool(lines),
            _labelled(Flags=flags, Ratios=_tested(result.validation), Scale=_SCALE),
            "\n",
            FLAG_ADVICE,
        ]
    )


def show_segmentation(result: Segmentation) -> None:
    count = len(result.changes)
    found = f"The author seems to change {'once' if count == 1 else f'{count} times'}"
    against = {"known": "the known texts", "candidates": "the candidates", "itself": "itself"}
    show(f"{found if count else 'No change of author shows'} in {result.name}.")
    show(f"It was set against {against[result.against]}.\n")
    show_table(
        ("Characters", "Words", "log10 LR", "Evidence", "Opens with"),
        (
            (
                f"{part.start} to {part.end}",
                part.words,
                log_ratio(part.log10_lr),
                _evidence(part),
                result.opening(part.start),
            )
            for part in result.parts
        ),
    )
    show()
    show(_labelled(Ratios=_tested(result.validation), Scale=f"{_SCALE} {_CAVEAT}"))


def _tested(validation: Validation | None) -> str:
    return f"{'; '.join(validation_lines(validation))}." if validation else "Unvalidated."


def _evidence(part: Section) -> str:
    if part.author:
        return part.verdict.replace("the same author", part.author)
    return part.verdict.replace("different authors", "someone else")


def _labelled(**paragraphs: str) -> str:
    return "\n".join(labelled(label, [text]) for label, text in paragraphs.items())
