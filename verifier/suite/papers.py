"""Each paper's own system, for the corpora of its year and with no other data."""

from collections.abc import Callable
from pathlib import Path

from verifier.suite.catalogue import find_tasks
from verifier.support.errors import VerifierError
from verifier.training.data.plans import ModelPlan, labelled_problems, source_of
from verifier.training.recipes.schema import in_language, load_recipe

_YEARS = {"frery14": 2014, "moreau15": 2015}


def paper_plans(root: Path, paper: str, tell: Callable[[str], None]) -> list[ModelPlan]:
    if paper not in _YEARS:
        raise VerifierError(f"{paper!r} is not one of the papers: {', '.join(_YEARS)}.")
    plans = [
        ModelPlan(
            task.language,
            task.genre,
            in_language(load_recipe(paper), task.language, tell),
            (source_of(task.label, labelled_problems(corpus)),),
        )
        for task, corpus in find_tasks(root, "training")
        if task.year == _YEARS[paper]
    ]
    if not plans:
        raise VerifierError(f"{root} holds no training corpus of {_YEARS[paper]}. Try: make data")
    return plans
