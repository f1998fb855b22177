"""Answering a corpus, a chunk at a time, so that memory does not grow with its size."""

import math
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from itertools import islice

from verifier.case.cautions import mixed
from verifier.case.cohort import CohortTexts
from verifier.case.language import detect_languages
from verifier.case.routing import Choice, Route, Router
from verifier.case.vetting import Caution, Kind
from verifier.corpus import Corpus, Problem, Unreadable, language_name
from verifier.corpus.collection import Collection
from verifier.strategies.batch import Case
from verifier.tasks.run.chunks import Answer, RoutedProblem
from verifier.tasks.run.parallel import answer_all
from verifier.text.document import Document

_LONG_CHARACTERS = 1_000_000
_STREAM_VOTERS = 300
_KEPT_CHARACTERS = 5_000_000
_RECENT_TEXTS = 250


@dataclass(frozen=True)
class Options:
    """`reference` is the collection that `cohort_texts` draws on."""

    language: str | None = None
    genre: str | None = None
    adapt: bool = False
    cohort_texts: CohortTexts | None = None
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
    """One corpus being answered. `tell` hears what was chosen and why, and any warning.

    Detection takes time, so a language that is named is checked only if `thorough`.
    """

    corpus: Corpus
    router: Router
    options: Options
    jobs: int
    tell: Callable[[str], None]
    thorough: bool = False
    _routes: dict[str, Route] = field(default_factory=dict, init=False)
    _detected: dict[int, list[str]] = field(default_factory=dict, init=False)

    def answers(self) -> Iterator[Answer]:
        """An answer for each problem, in the corpus's order."""
        return answer_all(self._tasks(), self.jobs, self.options.keep_all)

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

    def _tasks(self) -> Iterator[RoutedProblem | Unreadable]:
        for number, problem in enumerate(self._problems()):
            if isinstance(problem, Unreadable):
                yield problem
                continue
            languages = self._languages(number, problem)
            if languages[0] not in self._routes:
                self._routes[languages[0]] = self.route(languages[0])
            found = self._detect(number, problem) if self.thorough else languages
            if len(found) > 1:
                self.tell(f"{problem.id} mixes {' and '.join(found)}: its answer is weak evidence.")
            cautions = list(mixed(found))
            if found[0] != languages[0]:
                mistaken = f"The texts seem to be in {found[0]}, not {languages[0]}."
                cautions.append(Caution(Kind.LANGUAGES, mistaken))
            yield RoutedProblem(problem, self._routes[languages[0]], tuple(cautions))

    def _languages(self, number: int, problem: Problem) -> list[str]:
        named = self.options.named_language(self.corpus)
        return [named.value] if named else self._detect(number, problem)

    def _detect(self, number: int, problem: Problem) -> list[str]:
        if number not in self._detected:
            self._detected[number] = detect_languages([*problem.known, problem.unknown])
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
                if _size(problem) <= longest and self._languages(number, problem)[0] == language
            )

        voters = _STREAM_VOTERS if self.corpus.answers_name.endswith(".jsonl") else None
        own_texts = CohortTexts(
            "the input",
            lambda: (text for each in problems() for text in (*each.known, each.unknown)),
            own=lambda: max((len(each.known) + 1 for each in problems()), default=0),
        )
        route = self.router.route(
            self.options.named_language(self.corpus) or Choice(language, "detected in the texts"),
            self.options.named_genre(self.corpus),
            lambda: _ballots(islice(problems(), voters)),
            self.options.cohort_texts or own_texts,
            self.options.adapt or self.options.cohort_texts is not None,
        )
        for message in (route.explanation, *route.warnings):
            self.tell(f"{self.corpus.name}: {message}")
        return route


def as_case(known: Iterable[str], unknown: str) -> Case:
    return Case.of(map(Document, known), Document(unknown))


def _ballots(problems: Iterable[Problem]) -> Iterator[Case]:
    """Texts recur across problems, and a short one is tokenised once."""
    recent = lru_cache(_RECENT_TEXTS)(Document)

    def document(text: str) -> Document:
        return recent(text) if len(text) <= _KEPT_CHARACTERS // _RECENT_TEXTS else Document(text)

    return (Case.of(map(document, p.known), document(p.unknown)) for p in problems)


def _size(problem: Problem) -> int:
    return sum(map(len, (*problem.known, problem.unknown)))
