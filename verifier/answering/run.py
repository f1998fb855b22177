"""Answering a corpus, a chunk at a time, so that memory does not grow with its size."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice

from verifier.answering.language import detect_languages
from verifier.answering.routing import Background, Choice, Route, Router
from verifier.answering.scorer import UNANSWERED
from verifier.corpus import Corpus, Problem, Unreadable, language_name
from verifier.strategies.batch import Case
from verifier.text.document import Document

_CHUNK_CHARACTERS = 2_000_000
_CHUNK_TEXTS = 400
_STREAM_VOTERS = 300


@dataclass(frozen=True)
class Options:
    language: str | None = None
    genre: str | None = None
    adapt: bool = False
    background: Background | None = None

    def named_language(self, corpus: Corpus | None = None) -> Choice | None:
        if self.language:
            return Choice(language_name(self.language), "from --language", self.language)
        return Choice(corpus.language, "from contents.json") if corpus and corpus.language else None

    def named_genre(self, corpus: Corpus | None = None) -> Choice | None:
        if self.genre:
            return Choice(self.genre.strip().lower(), "from --genre")
        return Choice(corpus.genre, "from contents.json") if corpus and corpus.genre else None


@dataclass(frozen=True, eq=False)
class Answer:
    """A problem that could not be read has a `fault` and no route."""

    id: str
    probability: float
    route: Route | None = None
    scores: tuple[float, ...] = ()
    fault: str | None = None


@dataclass(eq=False)
class Run:
    """One corpus being answered. `tell` hears what was chosen and why, and any warning."""

    corpus: Corpus
    router: Router
    options: Options
    jobs: int
    tell: Callable[[str], None]
    _routes: dict[str, Route] = field(default_factory=dict, init=False)

    def answers(self) -> Iterator[Answer]:
        """An answer for each problem, in the corpus's order."""
        # Threads suffice: the time goes into numpy, which releases the interpreter's lock.
        with ThreadPoolExecutor(self.jobs) as pool:
            pending: deque[Future[list[Answer]]] = deque()
            for chunk in _chunks(self._routed()):
                pending.append(pool.submit(_answer, chunk))
                if len(pending) > self.jobs:
                    yield from pending.popleft().result()
            for future in pending:
                yield from future.result()

    def _routed(self) -> Iterator[tuple[Problem, Route] | Unreadable]:
        for number, problem in enumerate(self.corpus.problems()):
            if isinstance(problem, Unreadable):
                yield problem
                continue
            language = self._language(number)
            if language not in self._routes:
                self._routes[language] = self.route(language)
            yield problem, self._routes[language]

    def _language(self, number: int) -> str:
        named = self.options.named_language(self.corpus)
        return named.value if named else self._detected[number]

    @cached_property
    def _detected(self) -> dict[int, str]:
        detected = {}
        for number, problem in self._readable():
            languages = detect_languages([*problem.known, problem.unknown])
            if len(languages) > 1:
                self.tell(
                    f"{problem.id} mixes {' and '.join(languages)}: its answer is weak evidence."
                )
            detected[number] = languages[0]
        return detected

    def _readable(self) -> Iterator[tuple[int, Problem]]:
        numbered = enumerate(self.corpus.problems())
        return ((number, problem) for number, problem in numbered if isinstance(problem, Problem))

    def route(self, language: str) -> Route:
        def problems() -> Iterator[Problem]:
            return (p for number, p in self._readable() if self._language(number) == language)

        voters = _STREAM_VOTERS if self.corpus.answers_name.endswith(".jsonl") else None
        own_texts = Background(
            "the input", lambda: (t for p in problems() for t in (*p.known, p.unknown))
        )
        route = self.router.route(
            self.options.named_language(self.corpus) or Choice(language, "detected in the texts"),
            self.options.named_genre(self.corpus),
            lambda: (as_case(p.known, p.unknown) for p in islice(problems(), voters)),
            self.options.background or own_texts,
            self.options.adapt or self.options.background is not None,
        )
        for message in (route.explanation, *route.warnings):
            self.tell(f"{self.corpus.name}: {message}")
        return route


def as_case(known: Iterable[str], unknown: str) -> Case:
    return Case.of(map(Document, known), Document(unknown))


_Routed = tuple[Problem, Route] | Unreadable


def _chunks(items: Iterable[_Routed]) -> Iterator[list[_Routed]]:
    chunk: list[_Routed] = []
    texts: set[str] = set()
    characters = 0
    for item in items:
        chunk.append(item)
        if not isinstance(item, Unreadable):
            new = {*item[0].known, item[0].unknown} - texts
            texts |= new
            characters += sum(map(len, new))
        if characters > _CHUNK_CHARACTERS or max(len(texts), len(chunk)) > _CHUNK_TEXTS:
            yield chunk
            chunk, texts, characters = [], set(), 0
    yield chunk


def _answer(chunk: list[_Routed]) -> list[Answer]:
    answers: dict[int, Answer] = {}
    by_route: dict[Route, dict[int, Problem]] = {}
    for place, item in enumerate(chunk):
        if isinstance(item, Unreadable):
            answers[place] = Answer(item.id, UNANSWERED, fault=item.reason)
        else:
            by_route.setdefault(item[1], {})[place] = item[0]
    for route, problems in by_route.items():
        answers.update(zip(problems, _answer_by(route, list(problems.values())), strict=True))
    return [answers[place] for place in range(len(chunk))]


def _answer_by(route: Route, problems: list[Problem]) -> Iterator[Answer]:
    evidence = route.scorer.score(route.scorer.cases((p.known, p.unknown) for p in problems))
    rows = zip(problems, evidence.answers.tolist(), evidence.scores.tolist(), strict=True)
    return (Answer(problem.id, answer, route, tuple(scores)) for problem, answer, scores in rows)
