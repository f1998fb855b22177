"""Manifests of earlier formats, rewritten as the current one. Files of arrays never change."""

import math
from collections.abc import Callable
from typing import Any

from verifier.text.normalise import SPACING

_Json = dict[str, Any]

# Format 2's names for types, fields and resources, where format 3 has others.
_RENAMED = {
    "atlas": "background",
    "calibration": "length-calibrator",
    "chart": "feature-block",
    "conditioning": "condition-calibrator",
    "record": "validation-scores",
}
_RENAMED_KEYS = {"atlas": "background", "charts": "blocks", "bound": "ceiling"}


def migrated(manifest: _Json, array_length: Callable[[_Json, str], int]) -> _Json:
    """Bring a manifest up to date. `array_length(entry, key)` measures a stored array."""
    if manifest["format"] == 1:
        models = {
            genre: entry | {"resources": {}, "model": entry["model"] | {"normalisation": SPACING}}
            for genre, entry in manifest["models"].items()
        }
        manifest = {"format": 2, "models": models, "resources": {}}
    if manifest["format"] == 2:
        models = {genre: _entry(each, array_length) for genre, each in manifest["models"].items()}
        manifest = {"format": 3, "models": models, "resources": _renamed(manifest["resources"])}
    return manifest


def _entry(entry: _Json, array_length: Callable[[_Json, str], int]) -> _Json:
    def length(array: _Json) -> int:
        return len(array["values"]) if "values" in array else array_length(entry, array["key"])

    ensembles = {mode: _ensemble(old, length) for mode, old in entry["model"]["ensembles"].items()}
    model = entry["model"] | {"ensembles": ensembles}
    kept = {key: value for key, value in entry.items() if key != "refits"}
    return kept | {"model": _renamed(model), "resources": _renamed(entry["resources"])}


def _ensemble(old: _Json, length: Callable[[_Json], int]) -> _Json:
    """Format 2 had a field for each kind of calibration, and worked out the bounds from them."""
    sample = {"same": old["same_scores"], "different": old["different_scores"]}
    if limits := old.get("limits"):
        low, high = (limit / math.log(10) for limit in limits)
    else:
        high = math.log10(min(map(length, sample.values())) + 1)
        if old["calibration"]:
            high = min(high, old["calibration"]["bound"] / math.log(10))
        low = -high
    kept = ("type", "learners", "combinations", "abstention", "abstains_by_learners")
    return {key: old[key] for key in kept if key in old} | {
        "calibrator": old.get("conditioning") or old["calibration"] or {"type": "calibrator"},
        "bounds": {"type": "bounds", "low": low, "high": high, "soft": bool(limits)},
        "validation": old.get("record") or {"type": "validation-sample", **sample},
    }


def _renamed(data: Any) -> Any:
    if isinstance(data, list):
        return list(map(_renamed, data))
    if not isinstance(data, dict):
        return data
    return {
        _RENAMED_KEYS.get(key, key): _RENAMED.get(item, item) if key == "type" else _renamed(item)
        for key, item in data.items()
    }
