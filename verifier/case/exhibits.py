"""The texts of one comparison, with the names that the user knows them by."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from verifier.corpus.tables import is_table, read_table
from verifier.corpus.texts import Intake, Text
from verifier.documents import prose_of
from verifier.support.errors import VerifierError


@dataclass(frozen=True)
class Exhibits:
    """`notes` name what was given but is not among them."""

    known: tuple[Text, ...]
    unknown: Text
    notes: tuple[str, ...] = ()


def gather(
    known: str | Path | Sequence[str | Path],
    unknown: str | Path,
    encoding: str,
    keep_all: bool = False,
) -> Exhibits:
    intake = Intake(encoding, keep_all)
    texts: list[Text] = []
    for number, given in enumerate([known] if isinstance(known, str | Path) else known, 1):
        texts += read_side(given, f"known text {number}", intake)
    questioned = read_side(unknown, "the questioned text", intake)
    if len(questioned) > 1:
        intake.faults.append(f"{unknown} holds {len(questioned)} texts. Name one as questioned.")
    if not questioned and not intake.faults:
        intake.faults.append("There is no questioned text to compare.")
    intake.finish()

    # A wildcard or a folder often takes in the questioned text, which is no evidence of its author.
    own = [text for text in texts if _is_same_file(text, questioned[0])]
    intake.notes += [f"Left out of the known texts: {t.name} is the questioned one." for t in own]
    distinct = {text.name: text for text in texts if text not in own}
    if not distinct:
        intake.faults.append("There is no known text to compare the questioned one with.")
    return Exhibits(tuple(distinct.values()), questioned[0], intake.finish())


def read_side(given: str | Path, name: str, intake: Intake) -> list[Text]:
    if not isinstance(given, Path):
        try:
            return intake.worded(Text(name, prose_of(given, name, intake.keep_all)))
        except VerifierError as error:
            intake.faults.append(f"{str(error)[:1].upper()}{str(error)[1:]}")
            return []
    texts = read_table(given, intake, False) if is_table(given) else intake.read(given)
    if len({text.author for text in texts}) > 1:
        intake.faults.append(f"{given} holds texts by several authors, and a side has only one.")
    return texts


def _is_same_file(first: Text, second: Text) -> bool:
    return bool(first.path and second.path and first.path.samefile(second.path))
