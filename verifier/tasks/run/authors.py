"""From what `attribute` found to PAN's answers: a candidate for each text, or someone else.

Nothing in a problem's files says whether it is closed, as in 2018, or open, as in 2019. So it is
taken as open if enough of its texts point to someone else.
"""

from collections import Counter
from collections.abc import Sequence

from verifier.corpus.problem_sets import SOMEONE_ELSE
from verifier.tasks.results.attribution import OUTSIDER, AttributedText

# These were set on fan fiction and news, with no outsiders and with up to half the texts by them.
# A fixed prior did better there than a share of outsiders estimated by maximum likelihood.
_USUAL_SHARE = 0.3
# A problem is open if this share of its texts is likelier by someone else than by any candidate.
_OPEN_FROM = 0.08
# In an open problem, a candidate must be this probable to be named.
_LEAST_PROBABILITY = 0.5


def predicted_authors(
    candidates: Sequence[str], texts: Sequence[AttributedText | None], outsider: float | None
) -> tuple[list[str], str]:
    """An answer for each text, and a sentence on whether the problem was taken as open.

    `texts` were weighed under the default prior. One that could not be read is None.
    """
    weighed = {n: t for n, t in enumerate(texts) if t and any(c.log10_lr for c in t.candidates)}
    share = _USUAL_SHARE if outsider is None else outsider
    chances = {number: _probabilities(text, share) for number, text in weighed.items()}
    strange = sum(someone_else > first for first, someone_else in chances.values())
    is_open = strange >= max(_OPEN_FROM * len(weighed), 1) if outsider is None else outsider > 0
    answers = {
        number: text.candidates[0].author
        for number, text in weighed.items()
        if not is_open or chances[number][0] >= _LEAST_PROBABILITY
    }
    # A closed problem is owed a name, and a guess costs least where most texts went.
    counts = Counter(answers.values())
    rest = max([] if is_open else candidates, key=counts.__getitem__, default=SOMEONE_ELSE)
    why = f"{strange:,} of {len(weighed):,} texts point to someone else"
    note = f"Answered as {'an open' if is_open else 'a closed'} set"
    note += f", since {why}." if outsider is None else "."
    if is_open:
        note += f" {len(weighed) - len(answers):,} get {SOMEONE_ELSE}."
    if left := len(texts) - len(weighed):
        note += f" Texts that could not be weighed ({left:,}) get {rest}, on no evidence."
    return [answers.get(number, rest) for number in range(len(texts))], note


def _probabilities(text: AttributedText, outsider: float) -> tuple[float, float]:
    """Those of the first candidate and of someone else, under another prior."""
    inside = (1 - outsider) / (1 - OUTSIDER)
    someone_else = text.someone_else * outsider / OUTSIDER
    total = inside * sum(each.probability for each in text.candidates) + someone_else
    return inside * text.candidates[0].probability / total, someone_else / total
