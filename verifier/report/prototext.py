"""The file in which TIRA expects an evaluation."""

from collections.abc import Mapping
from pathlib import Path

from verifier.support.files import atomic_writer

# The keys of PAN's evaluators, where they are not ours: those of 2020 to 2023, then 2014 and 2015.
_OFFICIAL_KEYS = {
    "c@1": "c_at_1",
    "f_05_u": "f05u",
    "F1": "f1",
    "AUC": "auc",
    "C1": "c_at_1",
    "finalScore": "final",
}


def write_prototext(path: Path, figures: Mapping[str, float]) -> None:
    official = {theirs: figures[ours] for theirs, ours in _OFFICIAL_KEYS.items() if ours in figures}
    with atomic_writer(path) as file:
        for key, value in {**figures, **official}.items():
            file.write(f'measure {{\n  key: "{key}"\n  value: "{value:.3f}"\n}}\n')
