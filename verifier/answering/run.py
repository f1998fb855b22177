"""Answering a corpus, a chunk at a time, so that memory does not grow with its size."""

import math
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice

from verifier.answering.cautions import mixed
from verifier.answering.chunks import Answer, Chunk, Task, answer_chunk, answer_singly, chunks
from verifier.answering.language import detect_languages
from verifier.answering.routing import Background, Choice, Route, Router
from verifier.corpus import Corpus, Problem, Unreadable, language_name
from verifier.corpus.collection import Collection
from verifier.strategies.batch import Case
from verifier.text.document import Document

_LONG_CHARACTERS = 1_000_000
_STREAM_VOTERS = 300


@dataclass(frozen=True)
class Options:
    """`reference` is the collection that `background` draws on."""

    language: str | None = None
    genre: str | None = None
    adapt: bool = False
    background: Background | None = None
    reference: Collection | None = None
    keep_all: bool = False

    def named_language(self, corpus: Corpus | None = None) -> Choice | None:
        if self.language:
            return Choice(language_name(self.language), "from --language", self.language)
        return Choice(corpus.language, "from contents.json") if corpus and corpus.language else None

    def named_genre(self, corpus: Corpus | None = None) -> Choice | None:
        if self.genre:
            return Choice(self.genre.strip().lower(), "from --genre")
        return Choice(corpus.genre, "from contents.json") if corpus and corpus.genre else None


@dataclass(eq=False)
class Run:
    """One corpus being answered. `tell` hears what was chosen and why, and any warning."""

    corpus: Corpus
    router: Router
    options: Options
    jobs: int
    tell: Callable[[str], None]
    _routes: dict[str, Route] = field(default_factory=dict, init=False)
    _detected: dict[int, list[str]] = field(default_factory=dict, init=False)

    def answers(self) -> Iterator[Answer]:
        """An answer for each problem, in the corpus's order."""
        # Threads suffice: the time goes into numpy, which releases the interpreter's lock.
        pool = ThreadPoolExecutor(self.jobs)
        pending: deque[tuple[Chunk, Future[list[Answer] | None]]] = deque()

        def earliest() -> Iterable[Answer]:
            chunk, future = pending.popleft()
            if (answers := future.result()) is not None:
                return answers
            # Other chunks may have taken the memory, so they finish first.
            wait([future for _, future in pending])
            return answer_singly(chunk, self.options.keep_all)

        try:
            for chunk in chunks(self._tasks()):
                pending.append((chunk, pool.submit(answer_chunk, chunk, self.options.keep_all)))
                if len(pending) > self.jobs:
                    yield from earliest()
            while pending:
                yield from earliest()
        finally:
            pool.shutdown(wait=False, cancel_futures=True)

    def _tasks(self) -> Iterator[Task | Unreadable]:
        for number, problem in enumerate(self.corpus.problems()):
            if isinstance(problem, Unreadable):
                yield problem
                continue
            languages = self._languages(number, problem)
            if languages[0] not in self._routes:
                self._routes[languages[0]] = self.route(languages[0])
            if len(languages) > 1:
                self.tell(
                    f"{problem.id} mixes {' and '.join(languages)}: its answer is weak evidence."
                )
            yield Task(problem, self._routes[languages[0]], tuple(mixed(languages)))

    def _languages(self, number: int, problem: Problem) -> list[str]:
        if named := self.options.named_language(self.corpus):
            return [named.value]
        if number not in self._detected:
            texts = [_middle(text) for text in (*problem.known, problem.unknown)]
            self._detected[number] = detect_languages(texts)
        return self._detected[number]

    def _readable(self) -> Iterator[tuple[int, Problem]]:
        numbered = enumerate(self.corpus.problems())
        return ((number, problem) for number, problem in numbered if isinstance(problem, Problem))

    def route(self, language: str) -> Route:
        with suppress(MemoryError):
            return self._route(language, math.inf)
        self.tell(
            f"{self.corpus.name}: memory ran out, so the longest problems have no say in the "
            "genre or the Reference."
        )
        return self._route(language, _LONG_CHARACTERS)

    def _route(self, language: str, longest: float) -> Route:
        """Problems of up to `longest` characters vote on the genre, and may make the Reference."""

        def problems() -> Iterator[Problem]:
            return (
                problem
                for number, problem in self._readable()
                if _size(problem) <= longest and self._languages(number, problem)[0] == language
            )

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


def _middle(text: str) -> str:
    """Ample to tell a language by, without another copy of a long text."""
    start = max(len(text) - _LONG_CHARACTERS, 0) // 2
    return text[start : start + _LONG_CHARACTERS]


def _size(problem: Problem) -> int:
    return sum(map(len, (*problem.known, problem.unknown)))
