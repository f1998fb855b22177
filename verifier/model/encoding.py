"""Models as JSON and arrays. Decoding builds only the types listed here, so it runs no code."""

from collections.abc import Mapping
from dataclasses import asdict, fields, is_dataclass
from typing import Any

import numpy as np

from verifier.model.abstention import Band, Doubt
from verifier.model.combination import Combination
from verifier.model.ensemble import Ensemble
from verifier.model.genre import GenreProfile
from verifier.model.learner import Learner
from verifier.model.machine import MachineModel
from verifier.model.model import Model
from verifier.model.regressors import Logistic, SupportVectors, Tree
from verifier.ratios.baseline import BaselineCalibrator
from verifier.ratios.bounds import Bounds
from verifier.ratios.calibration import Calibrator, LengthCalibrator
from verifier.ratios.conditioning import ConditionCalibrator
from verifier.ratios.conditions import Conditions
from verifier.ratios.trust import Trust
from verifier.ratios.validation_scores import ValidationSample, ValidationScores
from verifier.reference import Reference, Table
from verifier.reference.background import BackgroundModel, FeatureBlock, Space
from verifier.strategies.machine import MachineWeights
from verifier.strategies.registry import STRATEGIES, strategy_from
from verifier.support.results import MachineValidation
from verifier.text.lexicon import Lexicon

Arrays = dict[str, Any]

# These names, and the names of these types' fields, are part of the bundle format.
_TYPES: dict[str, type] = {
    "background": BackgroundModel,
    "band": Band,
    "baseline-calibrator": BaselineCalibrator,
    "bounds": Bounds,
    "calibrator": Calibrator,
    "combination": Combination,
    "condition-calibrator": ConditionCalibrator,
    "conditions": Conditions,
    "doubt": Doubt,
    "ensemble": Ensemble,
    "feature-block": FeatureBlock,
    "genre-profile": GenreProfile,
    "learner": Learner,
    "length-calibrator": LengthCalibrator,
    "lexicon": Lexicon,
    "logistic": Logistic,
    "machine-model": MachineModel,
    "machine-validation": MachineValidation,
    "machine-weights": MachineWeights,
    "model": Model,
    "reference": Reference,
    "space": Space,
    "support-vectors": SupportVectors,
    "table": Table,
    "tree": Tree,
    "trust": Trust,
    "validation-sample": ValidationSample,
    "validation-scores": ValidationScores,
}
# Floats this few are easier to read, and faster to load, in the manifest.
_INLINE = 32


def encode(value: Any, arrays: Arrays) -> Any:
    """Plain JSON data for `value`. Its arrays are added to `arrays` and named by their keys."""
    if isinstance(value, np.ndarray):
        if value.dtype == np.float64 and value.ndim == 1 and value.size <= _INLINE:
            return {"type": "floats", "values": value.tolist()}
        arrays[key := f"a{len(arrays)}"] = value
        return {"type": "array", "key": key}
    if type(value) in STRATEGIES.values():
        return {"type": "strategy", "name": value.name, "genes": asdict(value)}
    if is_dataclass(value):
        stored = (field.name for field in fields(value) if field.metadata.get("stored", True))
        parts = {name: encode(getattr(value, name), arrays) for name in stored}
        names = {kind: name for name, kind in _TYPES.items()}
        return {"type": names[type(value)], **parts}
    if isinstance(value, Mapping):
        return {key: encode(item, arrays) for key, item in value.items()}
    if isinstance(value, tuple):
        return [encode(item, arrays) for item in value]
    return value


def decode(data: Any, arrays: Mapping[str, Any]) -> Any:
    match data:
        case {"type": "floats"}:
            return np.array(data["values"], float)
        case {"type": "array"}:
            return arrays[data["key"]]
        case {"type": "strategy"}:
            return strategy_from(data["name"], data["genes"])
        case {"type": name, **parts}:
            return _TYPES[name](**decode(parts, arrays))
        case dict():
            return {key: decode(item, arrays) for key, item in data.items()}
        case list():
            return tuple(decode(item, arrays) for item in data)
    return data
