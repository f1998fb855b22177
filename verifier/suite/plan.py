"""The recipe and texts of each shipped model, and the texts that check the genre models."""

from dataclasses import replace
from pathlib import Path

import numpy as np

from verifier.case.routing import OTHER
from verifier.corpus.authors import read_authors
from verifier.model.model import GENERAL, STYLE_ONLY
from verifier.model.systems import SYSTEMS
from verifier.suite.catalogue import find_author_sets, find_tasks
from verifier.suite.companions import find_companions
from verifier.support.errors import VerifierError
from verifier.training.data.dataset import Dataset, Source
from verifier.training.data.plans import ModelPlan, Tell, as_domain, labelled_problems, source_of
from verifier.training.data.recombination import balanced
from verifier.training.recipes.loading import load_recipe
from verifier.training.validation import HoldOut, outer_folds

NO_DOMAINS = "{} holds no domains/LANGUAGE-KIND.jsonl"
SECTIONS = ("corpora", "strangers", "cross-corpus")
# The languages that get a bundle. The others teach only the bundle for every other language.
BUNDLED = (
    *("dutch", "english", "french", "german", "greek"),
    *("italian", "japanese", "portuguese", "spanish"),
)
# The PAN corpora with many authors, and none in common, which serve as domains too.
_DOMAIN_TASKS = ("DE", "DR", "EE", "GR", "SP")
# English has domains enough, so no general model sees its author sets, which serve as checks.
_KEPT_BACK = "english"

# The corpora that have a recipe of their own in place of `default`.
_OWN_RECIPES = {"nl15": "cross-genre", "EN": "novels"}
# These corpora have a handful of authors: too few for a cohort, or for weights that carry over.
# Each companion has its weight, which is less for another kind of text.
_COMPANIONS = {
    "EN": {"english-fanfiction": 0.25, "books": 0.25, "long extracts": 0.25},
    "en15": {"dialogue of books": 0.25},
    "el15": {"GR": 1.0},
    "es15": {"SP": 1.0},
}
# By section, each corpus that is trained on and the sources that its model then answers.
_ANSWERED: dict[str, dict[str, tuple[str, ...]]] = {
    # Their own held-out authors flatter these two, so strangers of the nearest kind are answered
    # too, in texts as long as the training texts and in longer ones.
    "strangers": {
        "EN": ("novels", "long novels"),
        "en15": ("dialogue of novels", "long dialogue of novels"),
    },
    # These are trained without their companions.
    "cross-corpus": {
        "DE": ("nl15",),
        "EN": ("en15",),
        "EE": ("english-news",),
        "GR": ("el15",),
        "el15": ("GR",),
        "SP": ("es15", "spanish-fanfiction"),
        "es15": ("SP",),
    },
}


class Suite:
    """The genre models: `plans` has one for each PAN training corpus under `root`, by its label."""

    def __init__(self, root: Path, recipe: str, tell: Tell) -> None:
        tasks = find_tasks(root, "training")
        self.sources = {t.label: source_of(t.label, labelled_problems(c)) for t, c in tasks}
        for path in find_author_sets(root):
            self.sources[path.name] = Source(path.name, authors=read_authors(path, tell=tell))
        self.sources |= find_companions(root)
        self.plans, self._years = {}, {task.label: task.year for task, _ in tasks}
        for task, _ in tasks:
            name = _OWN_RECIPES.get(task.label, recipe) if recipe == "default" else recipe
            weights = _COMPANIONS.get(task.label, {}).items()
            companions = (
                replace(self.sources[n], weight=w) for n, w in weights if n in self.sources
            )
            own = (self.sources[task.label],)
            plan = ModelPlan(task.language, task.genre, load_recipe(name), own, tuple(companions))
            self.plans[task.label] = plan.ready(tell)

    def system_plans(self, name: str) -> list[ModelPlan]:
        """A paper's system for each corpus of its year, without the tagger that the image lacks.

        Of the companions it keeps those that are PAN corpora. With the few authors of the Greek
        and Spanish corpora alone, it takes nine in ten problems of new authors for one author's.
        """
        recipe = replace(load_recipe(name), taggers={})
        return [
            replace(plan, recipe=recipe, companions=tuple(s for s in plan.companions if s.examples))
            for label, plan in self.plans.items()
            if self._years[label] == SYSTEMS[name]
        ]

    def hold_outs(self, section: str, folds: int, seed: int) -> dict[str, list[HoldOut]]:
        if any(plan.recipe.calibration for plan in self.plans.values()):
            raise VerifierError("That recipe is fitted by domain. Check it with: verifier validate")
        if section == "corpora":
            return {label: outer_folds(plan, folds, seed) for label, plan in self.plans.items()}
        found = {}
        for label, plan in self.plans.items():
            train = plan.all_sources if section == "strangers" else plan.sources
            for name in (n for n in _ANSWERED[section].get(label, ()) if n in self.sources):
                # Corpora overlap, so the authors of the one that is answered leave the others.
                both = Dataset.of([*train, self.sources[name]])
                test = both.of_sources([name])
                rest = both.without(test.authors).of_sources([each.name for each in train])
                problems = balanced(test, test, np.random.default_rng(seed))
                found[f"{label} to {name}"] = [HoldOut(plan.recipe, rest, problems, (label,))]
        return found


def general_plans(root: Path, tell: Tell) -> list[ModelPlan]:
    """`general` and `style` for each bundled language, and `other`. None without domain files."""
    if not (files := sorted(root.glob("**/domains/[!._]*-*.jsonl"))):
        return []
    files += [path for path in find_author_sets(root) if not path.name.startswith(_KEPT_BACK)]
    sources = [Source(p.stem, authors=read_authors(p, keep_all=True, tell=tell)) for p in files]
    for task, corpus in find_tasks(root, "training"):
        if task.label in _DOMAIN_TASKS:
            sources.append(source_of(f"{task.language}-{task.genre}", labelled_problems(corpus)))
    recipes, domains = {name: load_recipe(name) for name in (GENERAL, STYLE_ONLY)}, []
    for source in sources:
        language, *_, kind = source.name.split("-")
        # Sets of books and of novels share writers, so they are one kind.
        named = replace(source, language=language, kind=kind.replace("books", "novels"))
        domains.append(as_domain(named, recipes[GENERAL], tell))
    plans = []
    for language in sorted({domain.language for domain in domains} & set(BUNDLED)):
        own = tuple(each for each in domains if each.language == language)
        others = tuple(each for each in domains if each.language in set(BUNDLED) - {language})
        plans += [ModelPlan(language, name, each, own, others) for name, each in recipes.items()]
    return [*plans, ModelPlan(OTHER, GENERAL, load_recipe(OTHER), tuple(domains))]
