"""Training the shipped models."""

from dataclasses import replace
from pathlib import Path

from verifier.model.systems import SYSTEMS, system_name
from verifier.suite.machine import train_shipped_machine
from verifier.suite.plan import NO_DOMAINS, Suite, general_plans
from verifier.support.errors import VerifierError
from verifier.training.bundling import train_models
from verifier.training.data.plans import ModelPlan, Tell
from verifier.training.parallel.runner import Runner


def train_suite(
    root: Path,
    models: Path,
    recipe: str,
    seed: int,
    runner: Runner,
    tell: Tell,
    system: str | None = None,
    *,
    genres: bool = True,
    general: bool = True,
) -> list[Path]:
    """Return the bundles that were written. What `root` has no data for is kept as it is."""
    plans: list[ModelPlan] = []
    systems = {}
    if genres or system:
        suite = Suite(root, recipe, tell)
        plans += suite.plans.values() if genres else ()
        names = [system_name(system)] if system else SYSTEMS if recipe == "default" else ()
        systems = {name: suite.system_plans(name) for name in names}
    for name in (name for name, own in systems.items() if not own):
        _keep(name, f"{root} holds no training corpus of {SYSTEMS[name]}", bool(system), tell)
    if general:
        plans += (found := general_plans(root, tell))
        if not found:
            _keep("the general models", NO_DOMAINS.format(root), not genres, tell)

    bundles = train_models(plans, models, seed, runner) if plans else []
    for name, own in systems.items():
        apart = replace(runner, folder=runner.folder and runner.folder / name)
        bundles += train_models(own, models / name, seed, apart) if own else []
    if general:
        bundles += train_shipped_machine(root, models, seed, tell, runner.progress)
    return list(dict.fromkeys(bundles))


def _keep(what: str, reason: str, was_asked_for: bool, tell: Tell) -> None:
    if was_asked_for:
        raise VerifierError(f"{reason}.")
    what = f"the models of {what}" if what in SYSTEMS else what
    tell(f"{reason}, so {what} are kept as they are.")
