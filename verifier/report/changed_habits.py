"""For each flagged submission, the habits that changed most, with a line from each side."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

import numpy as np

from verifier.case.prepare import Prepared
from verifier.corpus.texts import Text
from verifier.report.habits import Concordance, Usage, joins
from verifier.report.ordinary import differ, lexicon_of
from verifier.report.quoting import Quoter
from verifier.report.spread import COMMON_WORDS
from verifier.strategies.machine import MACHINE, MachineWeights, occurrences
from verifier.support.arrays import Bools, Floats, Ints
from verifier.tasks.findings import Findings
from verifier.tasks.results.screening import (
    LANGUAGE_MODEL,
    ChangedHabit,
    HabitUse,
    Screening,
    Submission,
)
from verifier.text.characters import DIGIT
from verifier.text.document import Document
from verifier.text.lexicon import Lexicon
from verifier.text.normalise import TYPOGRAPHY

# Of each sort: favoured by models, used more, and used less.
_SHOWN = 2
_MOST_TRIED = 60
_LEAST_CHANGE = 2
# The quantile of the weights from which wording counts as favoured by models.
_FAVOURED = 0.99
# A word that recurs more than once in 500 is the text's subject, such as "marketing".
_SUBJECT_USES = 1 / 500
_SIGNS = list(b"#$%&*+/<=>@[\\]^{|}~")


class _RunCounts(NamedTuple):
    """Each distinct run's key, a text and the tokens where it is used, and its uses by side."""

    keys: Ints
    places: Ints
    is_common: Bools
    earlier: Ints
    new: Ints


def with_changed_habits(findings: Findings[Screening], prepared: Prepared) -> Findings[Screening]:
    result, route = findings.result, prepared.route
    if not result.threshold.flagged:
        return findings
    known = prepared.selection.by_author
    new = {(item.text.author, item.text.name): item.text for item in prepared.selection.questioned}
    lexicon = lexicon_of(route)

    def told(each: Submission) -> Submission:
        by_machine = LANGUAGE_MODEL in each.flagged_for
        weights = route.bundle.part(MACHINE).weights if by_machine else None
        habits = changed_habits(known[each.author], new[each.author, each.text], lexicon, weights)
        return replace(each, habits=habits)

    submissions = tuple(told(each) if each.flagged else each for each in result.submissions)
    return replace(findings, result=replace(result, submissions=submissions))


def changed_habits(
    earlier: Sequence[Text], new: Text, lexicon: Lexicon, weights: MachineWeights | None
) -> tuple[ChangedHabit, ...]:
    """The changes in common words and marks that are least likely to be chance.

    With `weights`, those that count most for a language model, after some wording that models
    favour and that the earlier work never has.
    """
    texts = [new, *sorted(earlier, key=lambda text: text.text)]
    documents = [Document(text.text, TYPOGRAPHY) for text in texts]
    words = sum(each.length for each in documents[1:]), documents[0].length
    runs = _runs(documents, weights.view if weights else "word:1-2", lexicon)
    sides = Concordance(documents[1:]), Concordance(documents[:1])
    quoter, listed = Quoter(zip(texts, documents, strict=True)), set[int]()

    def use_of(usage: Usage, among: int) -> HabitUse:
        line = quoter.line(usage.examples[0])[1:] if usage.examples else None
        return HabitUse(usage.uses, 1000 * usage.uses / among, line)

    def strongest(chosen: Bools, strength: Floats, favoured: bool) -> Iterator[ChangedHabit]:
        numbers = np.flatnonzero(chosen & (strength > 0))
        ranked = numbers[np.argsort(-strength[numbers], kind="stable")][:_MOST_TRIED]
        for row, start, end in runs.places[ranked]:
            hashes = documents[row].tokens.hashes[start:end].tolist()
            if listed.intersection(hashes):
                continue
            before, after = (side.usage(hashes) for side in sides)
            low, high = sorted((before.uses / words[0], after.uses / words[1]))
            if high >= _LEAST_CHANGE * low and (favoured or differ(before, after)):
                listed.update(hashes)
                spellings = Counter(d.text[a:b] for d, a, b in (*after.examples, *before.examples))
                uses = use_of(before, words[0]), use_of(after, words[1])
                yield ChangedHabit(spellings.most_common(1)[0][0], *uses, favoured)

    # The square root of a count varies alike, however common the habit is.
    change = np.sqrt(runs.new / words[1]) - np.sqrt(runs.earlier / words[0])
    found: list[ChangedHabit] = []
    strength = np.abs(change)
    if weights:
        worth = weights.at(runs.keys)
        is_new = (runs.earlier == 0) & (runs.new <= _SUBJECT_USES * words[1] + 1)
        is_favoured = worth >= np.quantile(weights.weights.astype(float), _FAVOURED)
        found += islice(strongest(is_new & is_favoured, worth, True), _SHOWN)
        strength = change * worth
    for way in (change > 0, change < 0):
        found += islice(strongest(runs.is_common & way, strength, False), _SHOWN)
    return tuple(found)


def _runs(documents: Sequence[Document], view: str, lexicon: Lexicon) -> _RunCounts:
    """Runs of whole words and marks, without a number or a sign."""
    keys, places, is_common = [], [], []
    for row, document in enumerate(documents):
        found, tokens = occurrences(document, view), document.tokens
        starts = tokens.starts.searchsorted(found.starts)
        ends = tokens.ends.searchsorted(found.ends) + 1
        is_sign = (tokens.kinds[tokens.starts] == DIGIT) | np.isin(
            tokens.codes[tokens.starts], _SIGNS
        )
        is_rare = lexicon.is_rare(document, COMMON_WORDS)
        signs, rare = (np.append(0, each.cumsum()) for each in (is_sign, is_rare))
        joined = np.append(joins(tokens), False)
        kept = (signs[ends] == signs[starts]) & ~joined[starts] & ~joined[ends]
        keys.append(found.keys[kept])
        places.append(np.column_stack([np.full(len(starts), row), starts, ends])[kept])
        is_common.append((rare[ends] == rare[starts])[kept])
    distinct, firsts, which = np.unique(
        np.concatenate(keys), return_index=True, return_inverse=True
    )
    new, earlier = (
        np.bincount(n, minlength=len(distinct)) for n in np.split(which, [len(keys[0])])
    )
    return _RunCounts(
        distinct, np.concatenate(places)[firsts], np.concatenate(is_common)[firsts], earlier, new
    )
