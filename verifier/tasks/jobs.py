"""Each kind of case as a job: what it has read, how it is worked, and what it writes."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Generic

from verifier.case.reading import Authors, Reader, Texts, arguments
from verifier.corpus.collection import Collection
from verifier.support.errors import VerifierError
from verifier.tasks import tables
from verifier.tasks.attribute import CANDIDATES, QUESTIONED, attribute
from verifier.tasks.candidates import Desk
from verifier.tasks.results import Attribution, Screening, Segmentation
from verifier.tasks.screen import EARLIER, NEW, screen
from verifier.tasks.sections import DOCUMENT, KNOWN, sections
from verifier.tasks.workings import Result, Workings


@dataclass(frozen=True)
class Job(Generic[Result]):
    """`page` names the module of `verifier.report` that shows its result."""

    reader: Reader
    page: str
    work: Callable[[Mapping[str, Collection], Desk], Workings[Result]]
    rows: Callable[[Result], tables.Rows]
    command: tuple[str, ...]

    def run(self, read: Mapping[str, Collection], desk: Desk) -> Workings[Result]:
        return replace(self.work(read, desk), command=self.command)


def attribution(
    reader: Reader,
    candidates: Authors,
    questioned: Texts,
    prior: Mapping[str, float],
    outsider: float,
) -> Job[Attribution]:
    reader.authors(CANDIDATES, candidates)
    reader.texts(QUESTIONED, questioned)
    weights = (f"--prior={name}={weight}" for name, weight in prior.items())
    given = (*_collection(candidates), *arguments(questioned))
    return Job(
        reader,
        "attribution",
        lambda read, desk: attribute(read, desk, prior, outsider),
        tables.attribution_rows,
        ("attribute", *weights, f"--outsider={outsider}", "--", *given),
    )


def screening(reader: Reader, earlier: Authors, new: Authors, ratio: float) -> Job[Screening]:
    reader.authors(EARLIER, earlier)
    reader.authors(NEW, new)
    if not isinstance(earlier, Mapping) and not isinstance(new, Mapping):
        reader.pair(EARLIER, NEW)
    return Job(
        reader,
        "screening",
        lambda read, desk: screen(read, desk, ratio),
        tables.screening_rows,
        ("screen", f"--threshold={ratio}", "--", *_collection(earlier), *_collection(new)),
    )


def segmentation(
    reader: Reader, document: str | Path, known: Texts | None, candidates: Authors | None
) -> Job[Segmentation]:
    if known is not None and candidates is not None:
        raise VerifierError("Give known texts or candidates, not both.")
    reader.texts(DOCUMENT, document)
    against = []
    if known is not None:
        reader.one_author(KNOWN, known)
        against = [f"--known={name}" for name in arguments(known)]
    if candidates is not None:
        reader.authors(CANDIDATES, candidates)
        against = [f"--candidates={name}" for name in _collection(candidates)]
    command = ("sections", *against, "--", *arguments(document))
    return Job(reader, "sections", sections, tables.segmentation_rows, command)


def _collection(given: Authors) -> list[str]:
    return ["COLLECTION" if isinstance(given, Mapping) else str(Path(given))]
