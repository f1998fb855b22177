"""Training from Python. It imports its work when called, so that `import verifier` is instant."""

from collections.abc import Callable, Sequence
from os import PathLike
from pathlib import Path

from verifier.support.cores import cores_for
from verifier.support.encodings import AUTO
from verifier.support.errors import VerifierError, require_extra
from verifier.support.progress import Progress, silent, unheard

AnyPath = str | PathLike[str]


def train(
    corpora: AnyPath | Sequence[AnyPath],
    models: AnyPath,
    *,
    recipe: AnyPath = "default",
    generated: AnyPath | Sequence[AnyPath] = (),
    language: str | None = None,
    genre: str | None = None,
    seed: int = 0,
    jobs: int | None = None,
    scheduler: str | None = None,
    work: AnyPath | None = None,
    encoding: str = AUTO,
    tell: Callable[[str], None] | None = None,
    progress: Progress = silent,
) -> list[Path]:
    """Train a model for each language and genre of the inputs, and return their bundles.

    Each of `corpora` is a labelled corpus or a collection of texts by author. For the recipe
    "machine" they are people's texts, and each of `generated` has one language model's.
    The arguments are those of `verifier train`. It needs the [train] extra.
    """
    require_extra("train", "Training")
    from verifier.training.bundling import train_models
    from verifier.training.data.plans import plan_models
    from verifier.training.parallel.runner import Runner
    from verifier.training.parallel.workers import Workers
    from verifier.training.recipes.loading import is_machine_recipe, load_recipe

    paths, by_models = _paths(corpora), _paths(generated)
    if is_machine_recipe(Path(recipe)):
        from verifier.training.machine.training import train_on_files

        if genre:
            raise VerifierError("That recipe serves every genre of a language, so name none.")
        given = paths, by_models, Path(recipe), language, encoding
        return [train_on_files(*given, Path(models), seed, tell or unheard, progress)]
    if by_models:
        raise VerifierError("Texts by a language model (--generated) are for: --recipe machine")
    plans = plan_models(
        paths, load_recipe(Path(recipe)), language, genre, encoding, tell or unheard
    )
    runner = Runner(Workers(cores_for(jobs), scheduler), Path(work) if work else None, progress)
    return train_models(plans, Path(models), seed, runner)


def _paths(given: AnyPath | Sequence[AnyPath]) -> list[Path]:
    return [Path(each) for each in ([given] if isinstance(given, str | PathLike) else given)]
