"""Answering some of a corpus's problems together, with the cautions that `compare` would give."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cache

from verifier.case.cautions import Caution, Kind, on_scoring
from verifier.case.language import languages_of
from verifier.case.prepare import check_language, select
from verifier.case.routing import Route
from verifier.case.scorer import UNANSWERED
from verifier.case.settings import Settings
from verifier.corpus import Problem, Unreadable
from verifier.corpus.texts import Text
from verifier.model.model import GENERAL, STYLE_ONLY
from verifier.text.passages import Wording
from verifier.text.profile import Profile

_CHUNK_CHARACTERS = 2_000_000
_CHUNK_TEXTS = 400


@dataclass(frozen=True, eq=False)
class RoutedProblem:
    problem: Problem
    route: Route
    settings: Settings


@dataclass(frozen=True, eq=False)
class Answer:
    """A problem that could not be read has a `fault` and no route."""

    id: str
    probability: float
    route: Route | None = None
    scores: tuple[float, ...] = ()
    fault: str | None = None
    cautions: tuple[Caution, ...] = ()


Chunk = list[RoutedProblem | Unreadable]


def chunks(items: Iterable[RoutedProblem | Unreadable]) -> Iterator[Chunk]:
    chunk: Chunk = []
    texts: set[str] = set()
    characters = 0
    for item in items:
        chunk.append(item)
        if isinstance(item, RoutedProblem):
            new = {*item.problem.known, item.problem.unknown} - texts
            texts |= new
            characters += sum(map(len, new))
        if characters > _CHUNK_CHARACTERS or max(len(texts), len(chunk)) > _CHUNK_TEXTS:
            yield chunk
            chunk, texts, characters = [], set(), 0
    yield chunk


def answer_chunk(chunk: Chunk) -> list[Answer] | None:
    """None if memory ran out. Not raising frees all that the attempt held."""
    answers: dict[int, Answer] = {}
    by_route: dict[Route, dict[int, RoutedProblem]] = {}
    try:
        for place, item in enumerate(map(_as_read, chunk)):
            if isinstance(item, Unreadable):
                answers[place] = Answer(item.id, UNANSWERED, fault=item.reason)
            else:
                by_route.setdefault(item.route, {})[place] = item
        for route, tasks in by_route.items():
            answers.update(zip(tasks, _answer(route, [*tasks.values()]), strict=True))
    except MemoryError:
        return None
    return [answers[place] for place in range(len(chunk))]


def answer_singly(chunk: Chunk) -> Iterator[Answer]:
    """For a chunk that ran out of memory, so that only the problem to blame goes unanswered."""
    for item in chunk:
        if answers := answer_chunk([item]):
            yield from answers
        elif isinstance(item, RoutedProblem):
            fault = "Its texts are too long for the memory that is free. Shorten or split them."
            yield Answer(item.problem.id, UNANSWERED, fault=fault)


def read_for(genre: str, problem: Problem, settings: Settings) -> Problem | Unreadable:
    """The problem as the model of this genre reads it."""
    return problem if settings.keep_all or is_of_corpus(genre) else problem.in_own_words()


def is_of_corpus(genre: str) -> bool:
    """A genre's model was fitted and validated on its corpus as it is, and gets the texts whole."""
    return genre not in (GENERAL, STYLE_ONLY)


def _as_read(item: RoutedProblem | Unreadable) -> RoutedProblem | Unreadable:
    if isinstance(item, Unreadable):
        return item
    read = read_for(item.route.genre, item.problem, item.settings)
    return read if isinstance(read, Unreadable) else replace(item, problem=read)


def _answer(route: Route, items: list[RoutedProblem]) -> Iterator[Answer]:
    scorer, profile = route.scorer, cache(route.scorer.profile)
    prepared = [_prepare(item, profile) for item in items]
    batch = scorer.batch(
        scorer.cases((map(profile, p.known), profile(p.unknown)) for p, *_ in prepared)
    )
    evidence = scorer.evidence(batch)
    doubts = on_scoring(batch, route, evidence.conditions)
    for row, ((problem, found, is_answered), others) in enumerate(
        zip(prepared, doubts, strict=True)
    ):
        yield Answer(
            problem.id,
            float(evidence.answers[row]) if is_answered else UNANSWERED,
            route,
            tuple(evidence.scores[row].tolist()),
            cautions=(*_on_reading(items[row].problem), *found, *others),
        )


def _prepare(
    item: RoutedProblem, profile: Callable[[str], Profile]
) -> tuple[Problem, list[Caution], bool]:
    """The problem as it is scored, its cautions, and whether its score is any evidence."""
    problem, route = item.problem, item.route
    # A pair of one and the same text has one author: a corpus may well hold such a pair.
    is_whole = is_of_corpus(route.genre) or problem.known == (problem.unknown,)
    languages = languages_of(problem.known, [problem.unknown], route.language)
    texts = list(map(Text, problem.names, problem.read))
    selection = select(
        texts[:-1],
        texts[-1:],
        languages,
        item.settings,
        shared=route.shared_flaws,
        wording=(lambda text: profile(text).get(_wording)) if is_whole else Wording,
    )
    check_language(selection, languages, route)
    (questioned,) = selection.questioned
    found, objection = selection.cautions_for(questioned), questioned.objection
    if not is_whole:
        known = tuple(each.text.text for each in selection.known)
        return replace(problem, known=known, unknown=questioned.text.text), found, not objection
    if objection and objection.kind == Kind.LANGUAGES:
        return problem, [objection], False
    return problem, [Caution(c.kind, c.finding[0].upper() + c.finding[1:]) for c in found], True


def _wording(text: Profile) -> Wording:
    """From the tokens that scoring needs anyway."""
    return Wording(text.text, text.tokens)


def _on_reading(problem: Problem) -> Iterator[Caution]:
    yield from (Caution(Kind.UNREAD, note, "{}") for note in problem.notes)
    if problem.dropped:
        yield Caution(Kind.DROPPED, f"Dropped: {', '.join(problem.dropped)}")
    for name, prose in zip(problem.names, problem.read, strict=True):
        if prose.loss:
            yield Caution(Kind.MOSTLY_DROPPED, f"Most of {name} is not scored: {prose.loss}")
