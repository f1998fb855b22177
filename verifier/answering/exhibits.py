"""The texts of one comparison, with the names that the user knows them by."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from verifier.corpus import check_text, read_text, text_files
from verifier.support.errors import VerifierError


@dataclass(frozen=True)
class Exhibit:
    name: str
    text: str
    path: Path | None = None

    @property
    def sha256(self) -> str:
        content = self.path.read_bytes() if self.path else self.text.encode(errors="replace")
        return hashlib.sha256(content).hexdigest()


@dataclass(frozen=True)
class Exhibits:
    known: tuple[Exhibit, ...]
    unknown: Exhibit


def gather(
    known: str | Path | Sequence[str | Path], unknown: str | Path, encoding: str
) -> Exhibits:
    def exhibit(given: str | Path, name: str) -> Exhibit:
        if isinstance(given, Path):
            return Exhibit(str(given), read_text(given, encoding), given)
        return Exhibit(name, check_text(given, name.capitalize()))

    questioned = exhibit(unknown, "the questioned text")
    items: list[str | Path] = []
    for given in [known] if isinstance(known, str | Path) else known:
        if isinstance(given, Path) and given.is_dir():
            # The questioned text is often kept beside the known ones, and is not one of them.
            items += [
                p
                for p in text_files(given)
                if not (questioned.path and p.resolve() == questioned.path.resolve())
            ]
        else:
            items.append(given)
    if not items:
        raise VerifierError("There is no known text to compare the questioned one with.")
    return Exhibits(
        tuple(exhibit(item, f"known text {n}") for n, item in enumerate(items, 1)), questioned
    )
