"""The papers' systems. Each has its own folder of bundles, beside the default ones."""

from pathlib import Path

from verifier.model.bundle import MANIFEST, models_folder
from verifier.support.errors import VerifierError

# The year of the PAN corpora that each was built for. Its recipe has the same name.
SYSTEMS = {"moreau15": 2015, "frery14": 2014}


def system_name(given: str) -> str:
    if (name := given.strip().lower()) not in SYSTEMS:
        raise VerifierError(f"'{given}' is not one of the papers' systems: {', '.join(SYSTEMS)}.")
    return name


def find_systems(models: Path | None) -> dict[str, Path]:
    folders = {name: models_folder(models) / name for name in SYSTEMS}
    return {name: folder for name, folder in folders.items() if any(folder.glob(f"*/{MANIFEST}"))}


def system_folder(models: Path | None, name: str) -> Path:
    if name not in (found := find_systems(models)):
        raise VerifierError(
            f"{models_folder(models)} has no folder of bundles named {name}. "
            f"Train them with: verifier suite train --system {name}"
        )
    return found[name]
