"""Which of the candidates wrote each questioned text, if any of them did."""

from collections.abc import Iterator, Mapping, Sequence
from statistics import median_low
from typing import NamedTuple

import numpy as np

from verifier.case.cautions import SHORT_TEXT_WORDS
from verifier.case.population import Population
from verifier.case.vetting import Worded
from verifier.corpus.collection import Collection
from verifier.corpus.texts import Text
from verifier.ratios.validation_scores import validation_of
from verifier.support.arrays import Floats
from verifier.support.errors import VerifierError
from verifier.tasks.candidates import Candidates, Desk, HeldOut
from verifier.tasks.decision import RULE, Prior
from verifier.tasks.results import AttributedText, Attribution, Candidate, HeldOutWork
from verifier.tasks.sifting import (
    LEAST_WORDS,
    Sieve,
    by_author,
    extent,
    shared_passages,
    without,
)
from verifier.tasks.text_map import map_texts
from verifier.tasks.workings import Workings
from verifier.text.passages import Passage

CANDIDATES, QUESTIONED = "Candidates", "Questioned"
POPULATION = "the collection of candidates"


class _Question(NamedTuple):
    """The score of a text with an `objection` is no evidence."""

    text: Text
    warnings: list[str]
    objection: str | None


def attribute(
    read: Mapping[str, Collection], desk: Desk, weights: Mapping[str, float], outsider: float
) -> Workings[Attribution]:
    sieve = Sieve(desk.options.keep_all, [note for each in read.values() for note in each.notes])
    disputed = [Worded.of(text) for text in read[QUESTIONED].texts]
    sifted = sieve.known([Worded.of(text) for text in read[CANDIDATES].texts], disputed)
    known = candidates_among(sifted, read[CANDIDATES], sieve.notes)
    prior = Prior.of(list(known), weights, outsider)
    shared = shared_passages(disputed, sifted)
    questions = [_vetted(*each, sieve) for each in zip(disputed, shared, strict=True)]

    texts = [question.text for question in questions]
    known_texts = [item.text for item in sifted]
    panel = Candidates(desk, known, texts, Population(POPULATION, tuple(known_texts)))
    questions = [
        question._replace(objection=question.objection or panel.foreign(question.text))
        for question in questions
    ]
    table = panel.grid([text.text for text in texts], "Weighing the questioned texts")
    held, trial = _trial(panel, median_low(text.words for text in texts))
    firsts = [known[panel.authors[row.argmax()]] for row in table]
    record = panel.record(firsts, [text.text for text in texts])
    result = Attribution(
        texts=tuple(_attributed(q, row, prior) for q, row in zip(questions, table, strict=True)),
        prior=prior.by_author,
        prior_outsider=outsider,
        rule=RULE,
        held_out=tuple(_outcomes(held, trial, prior)),
        points=map_texts(panel, [q.text for q in questions if not q.objection]),
        validation=None if record is None else validation_of(record),
        language=panel.route.language,
        genre=panel.route.genre,
        warnings=(*sieve.notes, *panel.warnings, *prior.out_of_reach(panel.limits[1])),
    )
    return Workings(result, panel.route, read, panel.population, record)


def candidates_among(
    sifted: Sequence[Worded], given: Collection, notes: list[str]
) -> dict[str, list[Text]]:
    known = by_author(sifted)
    notes += [f"{a} is no candidate: no text is left." for a in given.by_author if a not in known]
    if len(known) < 2:
        fault = "There must be two or more candidates. Give one author's texts with -k instead"
        raise VerifierError("\n".join([f"{fault}, to `compare` or `sections`.", *notes]))
    for author, texts in known.items():
        if (words := sum(text.words for text in texts)) < SHORT_TEXT_WORDS:
            notes.append(f"{author} has only {words} words, in which style shows faintly.")
    return known


def _vetted(item: Worded, passages: Sequence[Passage], sieve: Sieve) -> _Question:
    warnings, had = [], item.text.words
    if passages:
        outcome = "kept, and make any two authors look alike" if sieve.keep_all else "left out"
        warnings.append(
            f"It shares passages with the candidates' texts: {extent(item, passages)}. "
            f"They were {outcome}."
        )
        item = item if sieve.keep_all else without(item, passages)
    if item.text.words < min(LEAST_WORDS, had / 2):
        return _Question(item.text, warnings, "too little is left besides the shared passages")
    if item.text.words < SHORT_TEXT_WORDS:
        warnings.append(f"It has only {item.text.words} words, in which style shows faintly.")
    return _Question(item.text, warnings, sieve.flaw(item))


def _attributed(question: _Question, log10_lr: Floats, prior: Prior) -> AttributedText:
    if question.objection:
        log10_lr = np.zeros_like(log10_lr)
    ruling = prior.rule(log10_lr)
    candidates = tuple(
        Candidate(prior.authors[n], float(log10_lr[n]), float(ruling.probabilities[n]))
        for n in ruling.order
    )
    return AttributedText(
        text=question.text.name,
        best=candidates[0].author if ruling.is_named else None,
        candidates=candidates,
        someone_else=ruling.someone_else,
        verdict=f"inconclusive: {question.objection}" if question.objection else ruling.verdict,
        words=question.text.words,
        warnings=tuple(question.warnings),
    )


def _trial(panel: Candidates, words: int) -> tuple[HeldOut, Floats]:
    """The candidates' own works as questioned texts, with their log10 LR as [work, candidate].

    A novel is easier to attribute than a page, so far longer works are cut to `words`.
    """
    held, words = panel.held_out(), max(words, SHORT_TEXT_WORDS)
    unknowns = [text.text for text in held.texts]
    for place, text in enumerate(held.texts):
        if text.words > 2 * words:
            whole = panel.profile(text.text)
            length = whole.length * words // text.words
            unknowns[place] = whole.excerpt((whole.length - length) // 2, length).text
    table = panel.grid(unknowns, "Trying the candidates' own works")
    own = panel.against_other_works(held, unknowns, "Leaving each work out")
    table[np.arange(len(own)), held.authors] = own
    return held, table


def _outcomes(held: HeldOut, table: Floats, prior: Prior) -> Iterator[HeldOutWork]:
    # The user's weights are about the questioned texts, and say nothing of these.
    even = Prior.of(prior.authors, {}, prior.outsider)
    for text, number, row in zip(held.texts, held.authors.tolist(), table, strict=True):
        others = even.without(number)
        inside, outside = even.rule(row), others.rule(np.delete(row, number))
        first = even.authors[inside.order[0]]
        yield HeldOutWork(
            author=even.authors[number],
            work=text.work or text.name,
            first=first,
            named=first if inside.is_named else None,
            named_as_outsider=others.authors[outside.order[0]] if outside.is_named else None,
        )
