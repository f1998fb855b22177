"""The file in which TIRA expects an evaluation."""

from collections.abc import Mapping
from pathlib import Path

from verifier.support.files import atomic_writer


def write_prototext(path: Path, figures: Mapping[str, float]) -> None:
    with atomic_writer(path) as file:
        for key, value in figures.items():
            file.write(f'measure {{\n  key: "{key}"\n  value: "{value:.3f}"\n}}\n')
