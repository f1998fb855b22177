import json
from collections import defaultdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument

from verifier.cli import options
from verifier.cli.console import show, show_table
from verifier.cli.machine import show_machine

if TYPE_CHECKING:
    from verifier.model.ensemble import Ensemble


def inspect(
    models: Annotated[Path | None, Argument(help="One bundle, or a folder of them.")] = None,
    as_json: options.AsJson = False,
) -> None:
    """Show what each bundle holds, where it came from, and how it scored."""
    from verifier.model.bundle import MANIFEST, Bundle, find_bundles, models_folder
    from verifier.model.systems import find_systems

    folders = {
        f"{system}/{name}": folder
        for system, place in find_systems(models).items()
        for name, folder in find_bundles(place).items()
    }
    if not folders or any(models_folder(models).glob(f"*/{MANIFEST}")):
        folders = find_bundles(models) | folders
    bundles = {name: Bundle.open(folder) for name, folder in folders.items()}
    # Loading every model and resource checks every file.
    loaded = {(name, genre): b.model(genre) for name, b in bundles.items() for genre in b.entries}
    for bundle in bundles.values():
        for key in bundle.resources:
            bundle.resource(key)
    if as_json:
        show(json.dumps({name: bundle.entries for name, bundle in bundles.items()}, indent=1))
        return
    for (name, genre), model in loaded.items():
        entry = bundles[name].entries[genre]
        show(f"# {name}/{genre}\n")
        _show_provenance(entry)
        show(f"Resources: {', '.join(entry['resources']) or 'none'}")
        show(f"Reference: {len(model.reference)} texts, {len(model.reference.tables)} views\n")
        for mode, ensemble in model.ensembles.items():
            show(f"## {mode}\n")
            _show_figures(entry["validation"], mode, ensemble)
            _show_ensemble(ensemble, is_searched=bool(entry["validation"]["evaluations"]))
    for bundle in bundles.values():
        show_machine(bundle)


def _show_provenance(entry: dict[str, Any]) -> None:
    tried = entry["validation"]["evaluations"]
    search = f"a search of {tried} evaluations" if tried else "nothing searched"
    show(f"Recipe: {entry['recipe']['name']}, seed {entry['seed']}, {search}")
    for corpus in entry["corpora"]:
        show(f"Trained on: {corpus['name']}, {corpus['texts']} texts, {corpus['fingerprint']}")
    show(f"Libraries: {', '.join(f'{name} {at}' for name, at in entry['libraries'].items())}")


def _show_figures(validation: dict[str, Any], mode: str, ensemble: "Ensemble") -> None:
    figures = ", ".join(
        f"{key} {value}" for key, value in validation["cross_validated"][mode].items()
    )
    caveat = " (a search saw these problems, so they flatter)" if validation["evaluations"] else ""
    how = f"on {basis}" if (basis := getattr(ensemble.validation, "basis", "")) else "by author"
    show(f"Cross-validated {how}{caveat}: {figures}")


def _show_ensemble(ensemble: "Ensemble", is_searched: bool) -> None:
    from verifier.model.learner import describe

    show(f"Calibration: {_settings(ensemble.calibrator)}")
    show(f"Bounds: log10 LR from {ensemble.bounds.low:.2f} to {ensemble.bounds.high:.2f}")
    show(f"Abstention: {_settings(ensemble.abstention)}")
    show(f"Weight by strategy: {_shares(ensemble)}")
    weighted = {}
    for number, each in enumerate(ensemble.combinations, 1):
        used = ", ".join(str(n) for n, weight in enumerate(each.weights, 1) if weight)
        how = f"the {each.combiner} of learners {used}"
        if each.combiner == "logistic":
            weighted[f"logistic {number}"] = each.weights
            how = "logistic, with the weights below"
        show(f"Meta-combination {number}: {how.replace('geometric', 'geometric mean')}")
    show("Their log-odds are averaged.\n" if len(ensemble.combinations) > 1 else "")
    rows = (
        [
            index + 1,
            *(weights[index] for weights in weighted.values()),
            f"{type(learner.regressor).__name__} {getattr(learner.regressor, 'kernel', '')}",
            type(learner.abstention).__name__ if learner.abstention else "",
            describe(learner.strategy, whole=is_searched),
        ]
        for index, learner in enumerate(ensemble.learners)
    )
    show_table(["Learner", *weighted, "Regressor", "Abstention", "Strategy and genes"], rows)
    show()


def _shares(ensemble: "Ensemble") -> str:
    totals: dict[str, float] = defaultdict(float)
    for combination in ensemble.combinations:
        for learner, weight in zip(ensemble.learners, combination.weights, strict=True):
            totals[learner.strategy.name] += weight
    whole = sum(totals.values()) or 1
    ranked = sorted(totals, key=totals.__getitem__, reverse=True)
    return ", ".join(f"{name} {totals[name] / whole:.0%}" for name in ranked) or "none"


def _settings(rule: Any) -> str:
    if rule is None:
        return "none"
    numbers = {name: at for name, at in vars(rule).items() if isinstance(at, int | float)}
    return ", ".join(f"{name} {at:.3g}" for name, at in numbers.items()) or type(rule).__name__
