"""Answering a corpus, a chunk at a time, so that memory does not grow with its size."""

import math
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from itertools import islice

from verifier.case.cohort import CohortTexts
from verifier.case.language import languages_of
from verifier.case.routing import Choice, Route
from verifier.case.settings import Settings
from verifier.corpus import Corpus, Problem, Unreadable
from verifier.reference.reference import sample
from verifier.strategies.batch import Case
from verifier.tasks.run.chunks import Answer, RoutedProblem, is_of_corpus, read_for
from verifier.tasks.run.parallel import answer_all
from verifier.text.document import Document
from verifier.text.flaws import Flaw, shared_flaws

_LONG_CHARACTERS = 1_000_000
_STREAM_VOTERS = 300
_KEPT_CHARACTERS = 5_000_000
_RECENT_TEXTS = 250
_FLAW_SAMPLE, _FLAW_CHARACTERS = 100, 5000


@dataclass(eq=False)
class Run:
    """One corpus being answered. `tell` hears what was chosen and why, and any warning."""

    corpus: Corpus
    settings: Settings
    jobs: int
    tell: Callable[[str], None]
    _routes: dict[str, Route] = field(default_factory=dict, init=False)
    _detected: dict[int, str] = field(default_factory=dict, init=False)

    def answers(self) -> Iterator[Answer]:
        """An answer for each problem, in the corpus's order."""
        return answer_all(self._routed(), self.jobs)

    def _problems(self) -> Iterator[Problem | Unreadable]:
        """Routing may pass over the corpus too. Its first problems are read only once."""
        yield from self._first_problems
        yield from self.corpus.problems(skip=len(self._first_problems))

    @cached_property
    def _first_problems(self) -> list[Problem | Unreadable]:
        # Pairs are cheap to read, and must all be read to find the ids that repeat.
        first, held = [], 0
        for problem in () if self.corpus.pairs else self.corpus.problems():
            first.append(problem)
            held += _size(problem) if isinstance(problem, Problem) else 0
            if held > _KEPT_CHARACTERS:
                break
        return first

    def _routed(self) -> Iterator[RoutedProblem | Unreadable]:
        for number, problem in enumerate(self._problems()):
            if isinstance(problem, Unreadable):
                yield problem
                continue
            language = self._language(number, problem)
            is_detected = not self.settings.named_language(self.corpus)
            if is_detected and (refusal := self.settings.router.refusal(language)):
                yield Unreadable(problem.id, refusal)
                continue
            if language not in self._routes:
                self._routes[language] = self.route(language)
            yield RoutedProblem(problem, self._routes[language], self.settings)

    def _language(self, number: int, problem: Problem) -> str:
        if named := self.settings.named_language(self.corpus):
            return named.value
        if number not in self._detected:
            self._detected[number] = languages_of(problem.known, [problem.unknown]).case
        return self._detected[number]

    def _readable(self) -> Iterator[tuple[int, Problem]]:
        numbered = enumerate(self._problems())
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
                if _size(problem) <= longest and self._language(number, problem) == language
            )

        voters = _STREAM_VOTERS if self.corpus.answers_name.endswith(".jsonl") else None
        router, population = self.settings.router, self.settings.population
        named = self.settings.named_language(self.corpus)
        chosen = named or Choice(language, "detected in the texts")
        genre = router.genre(
            chosen,
            self.settings.named_genre(self.corpus),
            lambda: _ballots(islice(problems(), voters)),
        )

        def texts() -> Iterator[str]:
            """As they are scored, so that a problem's own texts are known in the cohort."""
            for problem in problems():
                if isinstance(read := read_for(genre.value, problem, self.settings), Problem):
                    yield from (*read.known, read.unknown)

        own_texts = CohortTexts(
            "the input",
            texts,
            own=lambda: max((len(each.known) + 1 for each in problems()), default=0),
        )
        may_share = not population and not is_of_corpus(genre.value)
        shared = _shared_flaws(islice(problems(), voters)) if may_share else frozenset()
        route = router.route(
            chosen,
            genre,
            CohortTexts.of(population) if population else own_texts,
            # Against the stored Reference, what an edition's texts share would pass for one author.
            self.settings.adapt or population is not None or bool(shared),
        )
        route = replace(route, shared_flaws=shared)
        for message in (route.explanation, *route.warnings):
            self.tell(f"{self.corpus.name}: {message}")
        return route


def _ballots(problems: Iterable[Problem]) -> Iterator[Case]:
    """Texts recur across problems, and a short one is tokenised once."""
    recent = lru_cache(_RECENT_TEXTS)(Document)

    def document(text: str) -> Document:
        return recent(text) if len(text) <= _KEPT_CHARACTERS // _RECENT_TEXTS else Document(text)

    return (Case.of(map(document, p.known), document(p.unknown)) for p in problems)


def _shared_flaws(problems: Iterable[Problem]) -> frozenset[Flaw]:
    """A corpus may be large, so they are sought in the openings of a sample of its texts."""
    texts = (text for each in problems for text in (*each.known, each.unknown))
    openings = sample((Document(text[:_FLAW_CHARACTERS]) for text in texts), _FLAW_SAMPLE)
    return frozenset(shared_flaws(opening.text for opening in openings))


def _size(problem: Problem) -> int:
    return sum(map(len, (*problem.known, problem.unknown)))
