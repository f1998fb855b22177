"""Which submissions can be screened, what is left out of them, and why the others cannot."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from verifier.case.cautions import SHORT_TEXT_WORDS
from verifier.case.vetting import Worded, words_in
from verifier.corpus.roster import key
from verifier.corpus.texts import Text
from verifier.documents.prose import counted
from verifier.tasks.results import Unscreened
from verifier.tasks.sifting import LEAST_WORDS, Sieve, by_author, extent, without
from verifier.text.passages import Wording

# What this many students have is the prompt or a set text. What two have may be copied.
_PROMPT_HOLDERS = 3


class Admitted(NamedTuple):
    """`remarks` has what a teacher should know of each of `submissions`, under its name."""

    earlier: dict[str, list[Text]]
    submissions: list[Text]
    remarks: dict[str, list[str]]
    apart: list[Unscreened]


def admit(earlier: Sequence[Text], new: Sequence[Text], sieve: Sieve) -> Admitted:
    names = {key(student(text)): student(text) for text in earlier}
    new = [replace(text, author=names.get(key(student(text)), text.author)) for text in new]
    # A teacher may keep the submissions among the earlier work.
    places = {_place(text) for text in new if text.path}
    if doubled := [text for text in earlier if text.path and _place(text) in places]:
        sieve.notes += [f"Left out of the earlier work: {t.name} is a submission." for t in doubled]
    earlier = [text for text in earlier if not text.path or _place(text) not in places]

    both = [Worded.of(text) for text in (*earlier, *new)]
    what = f"Passages that {_PROMPT_HOLDERS} or more students have, as they would a prompt,"
    cut = sieve.without_recurring(both, [i.text.author for i in both], _PROMPT_HOLDERS, what)
    before, after = cut[: len(earlier)], cut[len(earlier) :]
    sound = sieve.known(before)
    wordings = defaultdict(list)
    for item in sound:
        wordings[student(item.text)].append(item.wording)
    amounts = {name: sum(each.words for each in own) for name, own in wordings.items()}
    known = {name: own for name, own in by_author(sound).items() if amounts[name] >= LEAST_WORDS}

    result = Admitted(known, [], {}, [])
    for given, item, remarks in zip(new, after, _copying(before, after), strict=True):
        name = student(given)
        if not sieve.keep_all and (passages := item.wording.shared_with(wordings[name])):
            remarks.append(f"It repeats its student's earlier work: {extent(item, passages)}.")
            item = without(item, passages)
        words, amount = item.text.words, amounts.get(name, 0)
        if name not in names.values():
            reason: str | None = "there is no earlier work under this name"
        elif amount < LEAST_WORDS:
            reason = f"the earlier work has {_too_few(amount)} that can be used"
        elif words < LEAST_WORDS:
            reason = f"it has {_too_few(words)}{' that no other text has' * (words < given.words)}"
        else:
            reason = sieve.flaw(item)
        if reason:
            reason = ". ".join([reason, *(remark.removesuffix(".") for remark in remarks)])
            result.apart.append(Unscreened(name, given.name, reason))
            continue
        if min(words, amount) < SHORT_TEXT_WORDS:
            remarks.append(f"One side has only {min(words, amount)} words: style shows faintly.")
        result.submissions.append(item.text)
        result.remarks[given.name] = remarks
    absent = set(names.values()) - {student(text) for text in new}
    result.apart.extend(Unscreened(name, None, "no submission was read") for name in absent)
    return result


def student(text: Text) -> str:
    return text.author or ""


def _copying(earlier: Sequence[Worded], new: Sequence[Worded]) -> list[list[str]]:
    """For each submission, the classmate's text with which it shares most, if there is one.

    Those passages stay in: they are just what makes it unlike its student.
    """
    both = [*new, *earlier]
    found = Wording.recurring([i.wording for i in both], [i.text.author for i in both], 2)
    sharing = [item for item, passages in zip(both, found, strict=True) if passages]
    remarks: list[list[str]] = [[] for _ in new]
    for item, passages, own in zip(new, found, remarks, strict=False):
        others = [o for o in sharing if o.text.author != item.text.author] if passages else []
        shared = {other.text.name: item.wording.shared_with([other.wording]) for other in others}
        if any(shared.values()):
            name = max(shared, key=lambda name: words_in(shared[name]))
            own.append(f"It shares passages with {name}: {extent(item, shared[name])}.")
    return remarks


def _too_few(words: int) -> str:
    return f"only {counted(words, 'word')} of the {LEAST_WORDS} needed"


def _place(text: Text) -> tuple[object, str]:
    """The file, and the row if it is a table."""
    return text.path and text.path.resolve(), text.name.removeprefix(str(text.path))
