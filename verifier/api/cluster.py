"""`Verifier.cluster`."""

from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING

from verifier.api.base import AnyPath, Base, Tell, arguments_of, collections_of, finish, page_of
from verifier.support.progress import Progress, silent, unheard
from verifier.support.spreadsheets import write_csv
from verifier.tasks.results.clustering import Clustering

if TYPE_CHECKING:
    from verifier.case.reading import Documents, Reader, Texts
    from verifier.corpus.texts import Text


class ClusterTask(Base):
    def cluster(
        self,
        texts: "Texts | Mapping[str, Texts]",
        authors: int | None = None,
        *,
        csv: AnyPath | None = None,
        report: AnyPath | None = None,
        matrix: AnyPath | None = None,
        frequencies: AnyPath | None = None,
        figures: AnyPath | None = None,
        tell: Tell | None = None,
        progress: Progress = silent,
    ) -> Clustering:
        """How many hands wrote these texts, and which texts go together?

        `texts` are strings, files, folders or tables, or each known author's under their name.
        Known authors colour the report and change no answer. `authors` is the number of hands, if
        you know it. `matrix` names a CSV file for every pair's log10 ratio, and `frequencies` a
        file for the commonest words' frequencies.
        """
        from verifier.tasks.cluster import cluster, unlabelled
        from verifier.tasks.frequencies import write_frequencies

        documents = _read(self._reader(), texts)
        bare, given = unlabelled(documents, authors), documents.known.texts
        (tell or unheard)(f"Texts: {documents.known.summary}")
        tables = matrix, frequencies
        prepared = self._prepare(bare, csv, report, progress, tell, figures=figures, tables=tables)
        findings = cluster(prepared, given, authors, progress)
        if matrix:
            write_csv(Path(matrix), findings.result.matrix_rows())
        if frequencies:
            write_frequencies(Path(frequencies), given)
        options = [] if authors is None else [f"--authors={authors}"]
        named = collections_of(texts) if isinstance(texts, Mapping) else arguments_of(texts)
        page = page_of("clustering", findings, ["cluster", *options, "--", *named])
        return finish(findings.result, page, csv, report, figures)


def _read(reader: "Reader", given: "Texts | Mapping[str, Texts]") -> "Documents":
    """A folder, table or chat is read as a collection, which may say who wrote some of it."""
    from verifier.case.reading import listed
    from verifier.corpus.collection import Collection
    from verifier.corpus.messages.picking import split_names
    from verifier.corpus.tables import is_table
    from verifier.documents.archives import is_folder

    def is_collection(item: "str | Path") -> bool:
        if isinstance(item, str):
            return False
        path, names = split_names(Path(item))
        return bool(names) or is_folder(path) or is_table(path) or len(items) == 1

    if isinstance(given, Mapping):
        parts = [reader.authors(given, "texts")]
    else:
        items = listed(given)
        parts = [reader.collection(Path(item)) for item in items if is_collection(item)]
        if (loose := [item for item in items if not is_collection(item)]) or not parts:
            parts.append(reader.texts(loose, "text #"))
    # A file that was named twice, or by itself and by its folder, is one text.
    texts: dict[object, Text] = {}
    for text in (text for part in parts for text in part.texts):
        texts.setdefault((text.name, text.sending, text.text), text)
    layout = "; ".join(dict.fromkeys(part.layout for part in parts))
    return reader.case(Collection(tuple(texts.values()), layout), Collection((), ""))
