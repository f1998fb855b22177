"""From corpora on disk to the models that they call for."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from verifier.case.language import detect_languages
from verifier.corpus import Corpus, Problem, Unreadable, language_name
from verifier.corpus.authors import read_authors
from verifier.model.model import GENERAL
from verifier.strategies.batch import Case
from verifier.support.errors import VerifierError
from verifier.text.document import Document
from verifier.training.data.dataset import Example, Source
from verifier.training.recipes.schema import Recipe, in_language


@dataclass(frozen=True)
class ModelPlan:
    """One model to train. `companions` lend their authors, but are not what it is for."""

    language: str
    genre: str
    recipe: Recipe
    sources: tuple[Source, ...]
    companions: tuple[Source, ...] = ()

    @property
    def name(self) -> str:
        return f"{self.language}/{self.genre}"


def plan_models(
    corpora: Sequence[Corpus],
    recipe: Recipe,
    language: str | None,
    genre: str | None,
    tell: Callable[[str], None],
) -> list[ModelPlan]:
    """Corpora of one language and genre are pooled, and one that mixes languages is divided."""
    pooled: dict[tuple[str, str], dict[str, Source]] = defaultdict(dict)
    for corpus in corpora:
        named = language_name(language or "") or corpus.language
        by_language = defaultdict(list)
        for problem, same in labelled_problems(corpus):
            texts = [*problem.known, problem.unknown]
            by_language[named or detect_languages(texts)[0]].append((problem, same))
        if len(by_language) > 1:
            tell(f"{corpus.name}: a model is trained for each of {', '.join(sorted(by_language))}.")
        for found, labelled in sorted(by_language.items()):
            sources = pooled[found, (genre or "").strip().lower() or corpus.genre or GENERAL]
            name = f"{corpus.name}-{len(sources) + 1}" if corpus.name in sources else corpus.name
            sources[name] = source_of(name, labelled)
    return [
        ModelPlan(found, kind, in_language(recipe, found, tell), tuple(sources.values()))
        for (found, kind), sources in pooled.items()
    ]


def labelled_problems(corpus: Corpus) -> list[tuple[Problem, bool]]:
    truth = corpus.truth()
    labelled = []
    for problem in corpus.problems():
        if isinstance(problem, Unreadable):
            raise VerifierError(f"{problem.reason} Mend or remove that problem, then try again.")
        if problem.id not in truth:
            raise VerifierError(f"The truth file of {corpus.path} has no label for {problem.id}.")
        labelled.append((problem, truth[problem.id]))
    if len({same for _, same in labelled}) < 2:
        raise VerifierError(
            f"{corpus.path} has problems of one class only. Training needs both Y and N."
        )
    return labelled


def source_of(name: str, labelled: Sequence[tuple[Problem, bool]]) -> Source:
    distinct: dict[Document, Document] = {}

    def document(text: str) -> Document:
        return distinct.setdefault(made := Document(text), made)

    cases = ((Case.of(map(document, p.known), document(p.unknown)), same) for p, same in labelled)
    return Source(name, tuple(Example(case, same, name) for case, same in cases))


def author_source(folder: Path) -> Source:
    return Source(folder.name, authors=read_authors(folder))
