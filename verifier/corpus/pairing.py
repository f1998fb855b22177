"""Balanced verification problems from texts whose authors are known."""

import random
from collections import Counter
from collections.abc import Sequence

from verifier.corpus.problem import Problem
from verifier.support.errors import VerifierError
from verifier.text.document import Document

_TRIES_PER_PROBLEM = 50

_Draft = tuple[tuple[Document, ...], Document]


def make_problems(
    authors: Sequence[Sequence[str]], count: int | None = None, known: int = 3, seed: int = 0
) -> list[tuple[Problem, bool]]:
    """`count` distinct problems, half of each class, with up to `known` known texts each.

    They come in twos with the same known texts, so that the known side tells nothing of the
    label. By default there are as many as texts. Names and order of the input do not matter.
    """
    originals = {Document(text): text for texts in authors for text in texts}
    works = sorted(
        sorted({d.fingerprint: d for d in sorted(map(Document, texts))}.values())
        for texts in authors
    )
    owners = Counter(text.fingerprint for texts in works for text in texts)
    for text in originals:
        if owners[text.fingerprint] > 1:
            raise VerifierError(f"Two authors have the same text, which begins {text.text[:50]!r}.")
    prolific = [texts for texts in works if len(texts) > 1]
    if len(works) < 2 or not prolific:
        raise VerifierError("Problems need two authors, one of them with two different texts.")
    if count is not None and (count < 2 or count % 2):
        raise VerifierError(f"A balanced corpus needs an even number of problems, not {count}.")

    twos = count // 2 if count else sum(map(len, prolific)) // 2
    chance = random.Random(seed)
    drafts: dict[_Draft, bool] = {}
    for turn in range(twos * _TRIES_PER_PROBLEM):
        texts = prolific[turn % len(prolific)]
        unknown, *others = chance.sample(texts, min(known + 1, len(texts)))
        stranger = chance.choice(chance.choice([each for each in works if each is not texts]))
        two = {(tuple(sorted(others)), unknown): True, (tuple(sorted(others)), stranger): False}
        if len(drafts) < 2 * twos and drafts.keys().isdisjoint(two):
            drafts |= two
    if count and len(drafts) < count:
        raise VerifierError(f"These texts give only {len(drafts)} distinct problems, not {count}.")

    shuffled = chance.sample(list(drafts.items()), len(drafts))
    return [
        (
            Problem(f"P{number:04}", tuple(map(originals.__getitem__, sides)), originals[unknown]),
            same,
        )
        for number, ((sides, unknown), same) in enumerate(shuffled, 1)
    ]
