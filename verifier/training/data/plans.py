"""From corpora and collections on disk to the models that they call for."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from verifier.case.language import detect_languages
from verifier.corpus import Corpus, Problem, Unreadable, language_name, open_corpus
from verifier.corpus.authors import group_works, read_authors
from verifier.corpus.folders import is_problem
from verifier.corpus.messages.picking import split_names
from verifier.corpus.pairs import find_downloads
from verifier.model.model import GENERAL
from verifier.strategies.batch import Case
from verifier.support.errors import VerifierError
from verifier.text.document import Document
from verifier.training.data.dataset import Dataset, Example, Source
from verifier.training.recipes.loading import in_language
from verifier.training.recipes.schema import Recipe

# Sets of trials are drawn from as few as 140 texts, which one author must not fill.
_TEXTS_AN_AUTHOR = 20
_LANGUAGE_SAMPLE = 50

Tell = Callable[[str], None]


@dataclass(frozen=True)
class ModelPlan:
    """One model to train. It also learns from its `companions`, but is not meant for them."""

    language: str
    genre: str
    recipe: Recipe
    sources: tuple[Source, ...]
    companions: tuple[Source, ...] = ()

    @property
    def name(self) -> str:
        return f"{self.language}/{self.genre}"

    @property
    def all_sources(self) -> tuple[Source, ...]:
        return (*self.sources, *self.companions)

    @property
    def identity(self) -> object:
        return self.name, self.recipe, identity_of(self.sources), identity_of(self.companions)

    def ready(self, tell: Tell) -> "ModelPlan":
        """With the recipe's tagger for this language, and the sources in the form that it needs."""
        if not self.recipe.calibration:
            return replace(self, recipe=in_language(self.recipe, self.language, tell))
        named = (replace(each, language=self.language, kind=each.name) for each in self.all_sources)
        domains, own = (
            tuple(as_domain(each, self.recipe, tell) for each in named),
            len(self.sources),
        )
        return replace(self, sources=domains[:own], companions=domains[own:])


def plan_models(
    paths: Sequence[Path],
    recipe: Recipe,
    language: str | None,
    genre: str | None,
    encoding: str,
    tell: Tell,
) -> list[ModelPlan]:
    """Inputs of one language and genre are pooled, and a corpus that mixes languages is divided."""
    pooled: dict[tuple[str, str], dict[str, Source]] = defaultdict(dict)
    for path in paths:
        read = _read_corpus if _is_corpus(path) else _read_collection
        stated, by_language = read(path, language_name(language or ""), encoding, tell)
        chosen = (genre or recipe.genre or "").strip().lower() or stated or GENERAL
        for found, source in sorted(by_language.items()):
            sources = pooled[found, chosen]
            if any(source.fingerprint == each.fingerprint for each in sources.values()):
                raise VerifierError(f"{path} has the same texts as another input. Give it once.")
            name = f"{source.name}-{len(sources) + 1}" if source.name in sources else source.name
            examples = tuple(replace(example, source=name) for example in source.examples)
            sources[name] = replace(source, name=name, examples=examples)
    return [ModelPlan(*key, recipe, tuple(own.values())).ready(tell) for key, own in pooled.items()]


def as_domain(source: Source, recipe: Recipe, tell: Tell) -> Source:
    """The source as texts by author, with no more of them than fitting by domain uses."""
    authors = list(source.authors)
    if source.examples:
        origins = Dataset.of([source]).origins.items()
        authors = list(group_works((each.author, each.work, text.text) for text, each in origins))
    for number, works in enumerate(authors):
        if sum(map(len, works)) > _TEXTS_AN_AUTHOR:
            share = max(_TEXTS_AN_AUTHOR // len(works), 1)
            authors[number] = tuple(work[:share] for work in works[:_TEXTS_AN_AUTHOR])
    domain = replace(source, examples=(), authors=tuple(authors)).up_to(recipe.domains.most_texts)
    if domain.size < source.size:
        limits = f"{_TEXTS_AN_AUTHOR} an author and {recipe.domains.most_texts} in all"
        tell(f"{source.name}: {domain.size} of {source.size} texts are used, at most {limits}.")
    if all(len(works) < 2 for works in domain.authors):
        tell(f"Warning: no author in {source.name} has two works, so it gives no trials.")
    return domain


def identity_of(sources: Sequence[Source]) -> object:
    """All that a checkpoint must have in common with these sources to stand for them."""
    return sorted((source.name, source.kind, source.fingerprint) for source in sources)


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


def _is_corpus(path: Path) -> bool:
    if split_names(path)[1]:
        return False
    if path.is_file():
        return path.name.lower() == "pairs.jsonl" or path in find_downloads(path.parent)
    folders = (path, *(each for each in path.rglob("*") if each.is_dir()))
    return any(is_problem(folder) or find_downloads(folder) for folder in folders)


# The genre that an input states, and a source for each of its languages.
_Input = tuple[str | None, dict[str, Source]]


def _read_corpus(path: Path, language: str, encoding: str, tell: Tell) -> _Input:
    corpus, by_language = open_corpus(path, encoding), defaultdict(list)
    for problem, same in labelled_problems(corpus):
        texts = [*problem.known, problem.unknown]
        by_language[language or corpus.language or detect_languages(texts)[0]].append(
            (problem, same)
        )
    if len(by_language) > 1:
        tell(f"{corpus.name}: a model is trained for each of {', '.join(sorted(by_language))}.")
    return corpus.genre, {found: source_of(corpus.name, own) for found, own in by_language.items()}


def _read_collection(path: Path, language: str, encoding: str, tell: Tell) -> _Input:
    authors = read_authors(path, encoding, tell=tell)
    if not language:
        language, *others = detect_languages([own[0][0] for own in authors[:_LANGUAGE_SAMPLE]])
        if others:
            tell(f"Warning: {path} is taken as {language}, but some seems {', '.join(others)}.")
    return None, {language: Source(path.absolute().stem, authors=authors)}
