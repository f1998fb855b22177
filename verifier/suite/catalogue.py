"""The ten corpora: how to know them on disk, and what was published for their test sets."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from verifier.corpus import Corpus, find_corpora
from verifier.support.errors import VerifierError


@dataclass(frozen=True)
class Task:
    """Published figures are AUC x c@1, from the PAN overview papers and the two notebooks."""

    label: str
    year: int
    language: str
    genre: str
    best_entrant: float
    moreau: float
    frery: float | None = None


TASKS = (
    Task("DE", 2014, "dutch", "essays", 0.823, 0.755, 0.821),
    Task("DR", 2014, "dutch", "reviews", 0.525, 0.375, 0.347),
    Task("EE", 2014, "english", "essays", 0.513, 0.372, 0.513),
    Task("EN", 2014, "english", "novels", 0.508, 0.313, 0.360),
    Task("GR", 2014, "greek", "articles", 0.720, 0.565, 0.436),
    Task("SP", 2014, "spanish", "articles", 0.698, 0.634, 0.581),
    # The 2015 corpora name no genre: these names are ours.
    Task("nl15", 2015, "dutch", "cross-genre", 0.635, 0.635),
    Task("en15", 2015, "english", "plays", 0.614, 0.453),
    Task("el15", 2015, "greek", "cross-topic", 0.750, 0.693),
    Task("es15", 2015, "spanish", "mixed", 0.773, 0.661),
)

# The archives also hold a first test set, which the published results are not for.
_EARLY = re.compile(r"test\W?(corpus|dataset)\W?1\b", re.IGNORECASE)


def find_tasks(root: Path, role: str) -> list[tuple[Task, Corpus]]:
    """The "training" or the "test" corpora under `root`, in the order of `TASKS`."""
    corpora = [each for each in find_corpora(root) if not each.pairs and _role(each, root) == role]
    found = [
        (task, corpus)
        for task in TASKS
        for corpus in corpora
        if (corpus.language, corpus.genre)
        == (task.language, task.genre if task.year == 2014 else None)
    ]
    if not found:
        raise VerifierError(
            f"{root} holds no PAN 2014 or 2015 corpus with '{role}' in its name. "
            "Point PAN_DATA at them, or fetch them with: make data"
        )
    return found


def find_test_tasks(root: Path, tell: Callable[[str], None]) -> list[tuple[Task, Corpus]]:
    """One test corpus for each task: the second, on which the results were published."""
    chosen: dict[Task, Corpus] = {}
    for task, corpus in sorted(find_tasks(root, "test"), key=lambda each: _is_early(each[1], root)):
        if task in chosen:
            tell(f"{task.label}: {corpus.path} is left out, since {chosen[task].name} is scored.")
            continue
        chosen[task] = corpus
        if _is_early(corpus, root):
            tell(f"{task.label}: the published results are not for {corpus.name}, but for set 2.")
    return [(task, chosen[task]) for task in TASKS if task in chosen]


def find_author_sets(root: Path) -> list[Path]:
    """The folders `authors/LANGUAGE-KIND`, each of which holds `AUTHOR/*.txt`."""
    return sorted(path for path in root.glob("**/authors/[!._]*-*") if path.is_dir())


def _is_early(corpus: Corpus, root: Path) -> bool:
    return any(map(_EARLY.search, _folders(corpus, root)))


def _folders(corpus: Corpus, root: Path) -> tuple[str, ...]:
    """Their names, from the corpus's own up to the root's."""
    depth = len(corpus.path.parts) - len(root.resolve().parts)
    return corpus.path.parts[::-1][: max(depth, 0) + 1]


def _role(corpus: Corpus, root: Path) -> str | None:
    """The innermost folder that names one role decides. Archives are named for both."""
    for name in _folders(corpus, root):
        words = set(re.findall("[a-z]+", name.lower()))
        is_test, is_training = (
            bool(words & {"test", "testing"}),
            bool(words & {"train", "training"}),
        )
        if is_test != is_training:
            return "test" if is_test else "training"
    return None
