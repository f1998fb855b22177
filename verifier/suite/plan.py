"""On what each shipped genre model is trained, and on what each recipe is checked."""

from dataclasses import replace
from pathlib import Path

import numpy as np

from verifier.case.routing import OTHER
from verifier.corpus.authors import read_authors
from verifier.model.model import GENERAL
from verifier.ratios.pairing import make_problems
from verifier.suite.catalogue import find_author_sets, find_tasks
from verifier.suite.companions import find_companions
from verifier.training.data.dataset import Dataset, Source
from verifier.training.data.plans import ModelPlan, author_source, labelled_problems, source_of
from verifier.training.data.recombination import balanced
from verifier.training.recipes.schema import Recipe, load_recipe
from verifier.training.validation import HoldOut, outer_folds

SECTIONS = ("corpora", "strangers", "general", "cross-corpus", "other languages")

# These corpora have a handful of authors: too few for a cohort, or for weights that carry over.
# Each companion has its weight, which is less for another kind of text.
_COMPANIONS = {
    "EN": {"english-fanfiction": 0.25, "books": 0.25},
    "en15": {"dialogue of books": 0.25},
    "el15": {"GR": 1.0},
    "es15": {"SP": 1.0},
}
# Their own held-out authors flatter them, so strangers of the nearest kind are answered too, in
# texts as long as the training texts and in longer ones.
_STRANGERS = (
    ("EN", "novels"),
    ("EN", "long novels"),
    ("en15", "dialogue of novels"),
    ("en15", "long dialogue of novels"),
)
_CROSS_GENRE = "cross-genre"
# Thinning costs this genre much on its own held-out authors: docs/results.md has both sides.
_UNTHINNED = "novels"
# Trained on the first, answering the second.
_CROSS_CORPUS = (
    ("DE", "nl15"),
    ("EN", "en15"),
    ("GR", "el15"),
    ("el15", "GR"),
    ("SP", "es15"),
    ("es15", "SP"),
    ("EE", "english-news"),
    ("SP", "spanish-fanfiction"),
)
# Its same-author problems differ in genre and its others often do not, which is no lesson for
# a language at large.
_NOT_FOR_OTHER = "nl15"


class Suite:
    def __init__(self, root: Path, recipe: str | Path = "default") -> None:
        self.recipe = load_recipe(recipe)
        corpora = dict(find_tasks(root, "training"))
        self.tasks = list(corpora)
        self.author_sets = {path.name: path for path in find_author_sets(root)}
        self.sources = {
            t.label: source_of(t.label, labelled_problems(c)) for t, c in corpora.items()
        }
        self.sources |= {name: author_source(path) for name, path in self.author_sets.items()}
        self.sources |= find_companions(root)
        self.languages = {task.label: task.language for task in self.tasks}
        self.languages |= {name: name.split("-")[0] for name in self.author_sets}

    def genre_plans(self) -> dict[str, ModelPlan]:
        return {
            task.label: ModelPlan(
                task.language,
                task.genre,
                self._recipe_for(task.genre),
                self._named(task.label),
                self._companions(task.label),
            )
            for task in self.tasks
        }

    def general_plans(self) -> list[ModelPlan]:
        recipe = load_recipe(GENERAL)
        languages = dict.fromkeys(task.language for task in self.tasks)
        return [
            ModelPlan(each, GENERAL, recipe, self._named(*self._in(each))) for each in languages
        ]

    def other_plan(self, without: str = "") -> ModelPlan:
        names = [n for n, each in self.languages.items() if each != without and n != _NOT_FOR_OTHER]
        return ModelPlan(OTHER, GENERAL, load_recipe(OTHER), self._named(*names))

    def trials(self, section: str, folds: int, seed: int) -> dict[str, list[HoldOut]]:
        if section == "corpora":
            return {
                label: outer_folds(plan, folds, seed) for label, plan in self.genre_plans().items()
            }
        if section == "strangers":
            return self._strangers(seed)
        if section == "general":
            return {
                plan.language: [
                    replace(t, control_sources=()) for t in outer_folds(plan, folds, seed)
                ]
                for plan in self.general_plans()
            }
        if section == "cross-corpus":
            return self._cross_corpus(seed)
        return {
            name: [self._without_language(name, seed)] for name in self.author_sets if "fan" in name
        }

    def _recipe_for(self, genre: str) -> Recipe:
        if self.recipe.name != "default" or genre not in (_CROSS_GENRE, _UNTHINNED):
            return self.recipe
        if genre == _CROSS_GENRE:
            return load_recipe(_CROSS_GENRE)
        fixed = (replace(each, genes=each.genes | {"thin": 0.0}) for each in self.recipe.fixed)
        return replace(self.recipe, name="default, unthinned", fixed=tuple(fixed))

    def _companions(self, label: str) -> tuple[Source, ...]:
        weights = _COMPANIONS.get(label, {})
        return tuple(replace(each, weight=weights[each.name]) for each in self._named(*weights))

    def _strangers(self, seed: int) -> dict[str, list[HoldOut]]:
        trials = {}
        for label, test in _STRANGERS:
            if label in self.sources and test in self.sources:
                plan = self.genre_plans()[label]
                weights = {each.name: each.weight for each in (*plan.sources, *plan.companions)}
                (trial,) = self._across(plan, list(weights), test, seed)
                train = replace(trial.train, weights=weights)
                trials[f"{label} to {test}"] = [HoldOut(plan.recipe, train, trial.test, (label,))]
        return trials

    def _cross_corpus(self, seed: int) -> dict[str, list[HoldOut]]:
        trials = {
            f"{train} to {test}": self._across(self.genre_plans()[train], [train], test, seed)
            for train, test in _CROSS_CORPUS
            if train in self.sources and test in self.sources
        }
        for plan in self.general_plans():
            for name in self._in(plan.language):
                if name in self.author_sets:
                    others = [each for each in self._in(plan.language) if each != name]
                    trials[f"general to {name}"] = self._across(plan, others, name, seed)
        return trials

    def _across(self, plan: ModelPlan, train: list[str], test: str, seed: int) -> list[HoldOut]:
        """The corpora overlap, so the authors of the one that is answered leave the others."""
        both = Dataset.of(self._named(*train, test))
        held_out = both.of_sources([test])
        problems = balanced(held_out, held_out, np.random.default_rng(seed))
        return [
            HoldOut(
                plan.recipe,
                both.without(held_out.authors).of_sources(train),
                problems,
                tuple(train),
            )
        ]

    def _without_language(self, name: str, seed: int) -> HoldOut:
        plan = self.other_plan(without=self.languages[name])
        problems = make_problems(read_authors(self.author_sets[name]), 100, known=3, seed=seed)
        return HoldOut(
            plan.recipe, Dataset.of(plan.sources), Dataset.of([source_of(name, problems)])
        )

    def _in(self, language: str) -> list[str]:
        return [name for name, each in self.languages.items() if each == language]

    def _named(self, *names: str) -> tuple[Source, ...]:
        return tuple(self.sources[name] for name in names if name in self.sources)
