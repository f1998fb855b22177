"""tira.yml, the one place for the image's name, commands, resources and output."""

from dataclasses import dataclass
from pathlib import Path

import yaml

ROOT = Path(__file__).resolve().parents[1]


@dataclass(frozen=True)
class Manifest:
    image: str
    commands: dict[str, str]
    resources: dict[str, int]
    output: dict[str, str]

    def command(self, mode: str) -> str:
        if mode not in self.commands:
            raise SystemExit(f"MODE must be one of: {', '.join(self.commands)}")
        return self.commands[mode]


MANIFEST = Manifest(**yaml.safe_load((ROOT / "tira.yml").read_bytes()))
