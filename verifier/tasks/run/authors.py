"""From what `attribute` found to PAN's answers: a candidate for each text, or someone else.

Nothing in a problem says whether it is closed, as in 2018, or open, as in 2019. Its texts do: the
share of them that is by someone else is estimated by maximum likelihood.
"""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from verifier.corpus.problem_sets import SOMEONE_ELSE
from verifier.support.arrays import Floats
from verifier.tasks.results.attribution import OUTSIDER, AttributedText

_SHARES = np.linspace(0, 0.9, 91)
# A problem is open if its texts are this many times likelier with outsiders than with none.
_LEAST_RATIO = 10
# A name raises F1 if its probability is above half of that F1.
_LEAST_PROBABILITY = 0.35


def predicted_authors(
    candidates: Sequence[str], texts: Sequence[AttributedText | None], outsider: float | None
) -> tuple[list[str], str]:
    """An answer for each text, and a sentence on the share of outsiders that was assumed.

    `texts` were weighed under the default prior. One that could not be read is None.
    """
    weighed = {n: t for n, t in enumerate(texts) if t and any(c.log10_lr for c in t.candidates)}
    inside = np.array([sum(c.probability for c in text.candidates) for text in weighed.values()])
    outside = np.array([text.someone_else for text in weighed.values()])
    # The likelihoods, up to each text's own factor.
    inside, outside = inside / (1 - OUTSIDER), outside / OUTSIDER
    share = _estimated(inside, outside) if outsider is None else outsider
    answers = {}
    for (number, text), total in zip(
        weighed.items(), (1 - share) * inside + share * outside, strict=True
    ):
        first = text.candidates[0]
        probability = first.probability * (1 - share) / (1 - OUTSIDER) / total
        answers[number] = (
            SOMEONE_ELSE if share and probability < _LEAST_PROBABILITY else first.author
        )
    # A closed problem is owed a name, and a guess costs least where most texts went.
    counts = Counter(answers.values())
    guess = SOMEONE_ELSE if share else max(candidates, key=counts.__getitem__, default=SOMEONE_ELSE)
    if share:
        how = "estimated" if outsider is None else "given"
        note = (
            f"Answered as an open set, with {share:.0%} of the texts by someone else ({how}): "
            f"{counts[SOMEONE_ELSE]:,} of {len(texts):,} get {SOMEONE_ELSE}."
        )
    else:
        why = "no outsiders show" if outsider is None else "given"
        note = f"Answered as a closed set ({why}): each of {len(texts):,} texts gets a candidate."
    if left := len(texts) - len(weighed):
        note += f" Texts that could not be weighed ({left:,}) get {guess}, on no evidence."
    return [answers.get(number, guess) for number in range(len(texts))], note


def _estimated(inside: Floats, outside: Floats) -> float:
    """The share of outsiders, or 0 unless the texts clearly call for some."""
    mixed = np.outer(1 - _SHARES, inside) + np.outer(_SHARES, outside)
    fits = np.log(mixed).sum(axis=1)
    return float(_SHARES[fits.argmax()]) if fits.max() - fits[0] >= np.log(_LEAST_RATIO) else 0
