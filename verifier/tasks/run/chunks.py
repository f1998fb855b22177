"""Answering some of a corpus's problems together, with the cautions that `compare` would give."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from verifier.case.cautions import cautions
from verifier.case.routing import Route
from verifier.case.scorer import UNANSWERED
from verifier.case.vetting import Caution, Kind, flaw_phrase, sharing_sentence, vet
from verifier.corpus import Problem, Unreadable
from verifier.corpus.texts import Text
from verifier.documents import Prose
from verifier.model.model import GENERAL, STYLE_ONLY
from verifier.strategies.batch import Case
from verifier.text.document import Document
from verifier.text.flaws import flaws
from verifier.text.passages import Wording

_CHUNK_CHARACTERS = 2_000_000
_CHUNK_TEXTS = 400


@dataclass(frozen=True, eq=False)
class RoutedProblem:
    """A problem with its route, and the cautions that arose in choosing that."""

    problem: Problem
    route: Route
    cautions: tuple[Caution, ...] = ()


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


def answer_chunk(chunk: Chunk, keep_shared: bool) -> list[Answer] | None:
    """None if memory ran out. Not raising frees all that the attempt held."""
    answers: dict[int, Answer] = {}
    by_route: dict[Route, dict[int, RoutedProblem]] = {}
    for place, item in enumerate(chunk):
        if isinstance(item, Unreadable):
            answers[place] = Answer(item.id, UNANSWERED, fault=item.reason)
        else:
            by_route.setdefault(item.route, {})[place] = item
    try:
        for route, tasks in by_route.items():
            answers.update(zip(tasks, _answer(route, [*tasks.values()], keep_shared), strict=True))
    except MemoryError:
        return None
    return [answers[place] for place in range(len(chunk))]


def answer_singly(chunk: Chunk, keep_shared: bool) -> Iterator[Answer]:
    """For a chunk that ran out of memory, so that only the problem to blame goes unanswered."""
    for item in chunk:
        if answers := answer_chunk([item], keep_shared):
            yield from answers
        elif isinstance(item, RoutedProblem):
            fault = "Its texts are too long for the memory that is free. Shorten or split them."
            yield Answer(item.problem.id, UNANSWERED, fault=fault)


def _answer(route: Route, tasks: list[RoutedProblem], keep_shared: bool) -> Iterator[Answer]:
    scorer = route.scorer
    cases = scorer.cases((task.problem.known, task.problem.unknown) for task in tasks)
    found = list(_objections(cases))
    inconclusive = set()
    # A genre's model was fitted and validated on its corpus as it is, so it gets the texts whole.
    for row, task in enumerate(tasks if route.genre in (GENERAL, STYLE_ONLY) else ()):
        # A pair of one and the same text has one author, and a corpus may well hold such a pair.
        if found[row] and cases[row].known != (cases[row].unknown,):
            known = [Text(f"known text {n}", Prose(t)) for n, t in enumerate(task.problem.known, 1)]
            unknown = Text("the unknown text", Prose(task.problem.unknown))
            vetted = vet(known, unknown, keep_shared, route.population)
            (cases[row],) = scorer.cases([([t.text for t in vetted.known], vetted.unknown.text)])
            found[row] = list(vetted.cautions)
            if vetted.inconclusive:
                inconclusive.add(row)
    batch = scorer.batch(cases)
    evidence = scorer.evidence(batch)
    doubts = cautions(batch, route, evidence.conditions)
    for row, (task, others) in enumerate(zip(tasks, doubts, strict=True)):
        yield Answer(
            task.problem.id,
            UNANSWERED if row in inconclusive else float(evidence.answers[row]),
            route,
            tuple(evidence.scores[row].tolist()),
            cautions=(*_on_reading(task.problem), *task.cautions, *found[row], *others),
        )


def _objections(cases: list[Case]) -> Iterator[list[Caution]]:
    """What `vet` would act on, found from the tokens that scoring needs anyway."""
    wordings: dict[Document, Wording] = {
        text: Wording(text.text, text.tokens) for text in {t for c in cases for t in c.documents}
    }
    flawed = {text: flaws(wording) for text, wording in wordings.items()}
    for case in cases:
        names = dict.fromkeys(case.known, "A known text") | {case.unknown: "The unknown text"}
        found = [
            Caution(Kind.FLAW, f"{flaw_phrase(name, flawed[text])}.")
            for text, name in names.items()
            if flawed[text]
        ]
        unknown = wordings[case.unknown]
        if case.unknown in case.known:
            found.append(Caution(Kind.COPY, "The unknown text is among the known ones."))
        elif passages := unknown.shared_with(wordings[text] for text in case.known):
            found.append(Caution(Kind.SHARED, sharing_sentence(unknown, passages)))
        yield found


def _on_reading(problem: Problem) -> Iterator[Caution]:
    yield from (Caution(Kind.UNREAD, note) for note in problem.notes)
    if problem.dropped:
        yield Caution(Kind.DROPPED, f"Dropped: {', '.join(problem.dropped)}.")
