"""The kinds of text that the shipped general models learn from."""

from collections import defaultdict
from pathlib import Path

from verifier.corpus.collection import read_collection
from verifier.suite.catalogue import find_author_sets, find_tasks
from verifier.training.data.dataset import Dataset
from verifier.training.data.plans import labelled_problems, source_of
from verifier.training.general.domains import Domain

# The languages that get a bundle. The others teach only the bundle for every other language.
BUNDLED = (
    *("dutch", "english", "french", "german", "greek"),
    *("italian", "japanese", "portuguese", "spanish"),
)
# The PAN corpora with many authors, and none in common.
_TASKS = ("DE", "DR", "EE", "GR", "SP")
# English has domains enough, so no general model sees its author sets, which serve as checks.
_KEPT_BACK = "english"


def find_domains(root: Path) -> list[Domain]:
    """The files `domains/LANGUAGE-KIND.jsonl`. If there are any, other corpora join them."""
    files = sorted(root.glob("**/domains/[!._]*-*.jsonl"))
    if not files:
        return []
    sets = [path for path in find_author_sets(root) if not path.name.startswith(_KEPT_BACK)]
    domains = [
        Domain.of(path.stem, read_collection(path, need_authors=True, keep_all=True).texts)
        for path in files + sets
    ]
    for task, corpus in find_tasks(root, "training"):
        if task.label in _TASKS:
            dataset = Dataset.of([source_of(task.label, labelled_problems(corpus))])
            authors = defaultdict(list)
            for document, origin in dataset.origins.items():
                authors[origin.author].append((document.text, str(origin.work)))
            domains.append(Domain.by(f"{task.language}-{task.genre}", authors.values()))
    return domains
