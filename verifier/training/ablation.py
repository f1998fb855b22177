"""A searched recipe with one part left out, to see what that part earns."""

from collections.abc import Sequence
from dataclasses import replace

from verifier.training.recipes.schema import Recipe
from verifier.training.search.tuning import Tuned

PAPER_STRATEGIES = frozenset({"robust", "fine-grained", "impostors", "universum", "topic", "frery"})


def ablations(recipe: Recipe, tuned: Sequence[Tuned]) -> dict[str, tuple[Recipe, list[Tuned]]]:
    """Each variant, with the searches that it keeps. None is empty, or the whole recipe."""
    if not tuned:
        return {}
    fixed = tuple(each for each in recipe.fixed if recipe.modes[0] in each.modes)
    variants: dict[str, tuple[Recipe, list[Tuned]]] = {}
    if fixed:
        variants["no search"] = replace(recipe, meta=replace(recipe.meta, search=None)), []
    used = {each.strategy for each in fixed} | {each.strategy for each in tuned}
    ours, theirs = used - PAPER_STRATEGIES, used & PAPER_STRATEGIES
    for name, kept in (("no paper strategies", ours), ("none of ours", theirs)):
        if ours and theirs:
            variants[name] = (
                replace(recipe, fixed=tuple(each for each in fixed if each.strategy in kept)),
                [search for search in tuned if search.strategy in kept],
            )
    return variants
