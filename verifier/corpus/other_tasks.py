"""The layouts of PAN's other tasks, so that a refusal can name the task."""

import os
import re
from itertools import islice
from pathlib import Path

from verifier.support.errors import VerifierError
from verifier.support.outputs import read_opening

_FOLDERS_SEEN, _FILES_OPENED = 200, 5
_MULTI_AUTHOR = "style change detection, or multi-author analysis"
_GENERATED = "detection of generated text"
_LONE_TEXT = rb'\A\s*\{(?![^\n]*"(pair|author)")[^\n]*"text"\s*:'
# Each task with the name of one of its files, and what that file opens with, if it matters.
_SIGNS = (
    (_MULTI_AUTHOR, r"(truth-)?problem-\d+\.(txt|json|truth|meta)", b""),
    ("author obfuscation", r"same-author\d+\.txt|obfuscation\.json", b""),
    ("plagiarism detection", r"(suspicious|source)-document\d+\.txt", b""),
    ("attribution of 2012", r"12[a-j](train|test).*\.txt", b""),
    ("attribution of 2011", r".*\.xml", rb"<(training|testing)>"),
    ("author profiling", r".*\.xml", rb"<author\b[^>]*>\s*<(documents?|conversations)\b"),
    ("author profiling", r"(follower-|celebrity-)?feeds\.ndjson", b""),
    ("identification of sexual predators", r".*\.xml", rb"<conversations>\s*<conversation id"),
    ("trigger detection", r"works\.jsonl", b""),
    (_GENERATED, r".*\.jsonl", rb'\A[^\n]*"text1"\s*:'),
    (_GENERATED, r"(dataset|human|train|val|dev|test)\.jsonl", _LONE_TEXT),
)
_INSTEAD = {_MULTI_AUTHOR: " For the changes in one long document, use `verifier sections`."}


def refuse_other_task(root: Path) -> None:
    """Raises an error if a file, or one near the top of a folder, is of another task."""
    walk = islice(os.walk(root), _FOLDERS_SEEN)
    found = ([Path(folder, name) for name in sorted(names)] for folder, _, names in walk)
    for files in [[root]] if root.is_file() else found:
        for task, name, opening in _SIGNS:
            named = (file for file in files if re.fullmatch(name, file.name.lower()))
            for file in islice(named, _FILES_OPENED):
                if re.search(opening, read_opening(file)):
                    raise _refusal(root, file, task)


def _refusal(root: Path, file: Path, task: str) -> VerifierError:
    return VerifierError(
        f"{root} looks like PAN's {task} (by {file.name}), a task that this program does not "
        "answer. `run` answers verification (2013 to 2015, 2020 to 2023), attribution (2018, 2019) "
        f"and clustering (2016, 2017).{_INSTEAD.get(task, '')}"
    )
