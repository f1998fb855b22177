"""Running the real entrypoint on a training corpus, and checking what it writes."""

import random
import re
import shutil
import subprocess
import tempfile
from pathlib import Path

import numpy as np

from verifier.corpus import Corpus, read_answers
from verifier.model.bundle import Bundle, find_bundles
from verifier.ratios.metrics import final
from verifier.suite.catalogue import Task
from verifier.support.errors import VerifierError

# How far a corpus may fall below its recorded score, and the mean when nothing is named.
TOLERANCE = 0.02

_LINE = re.compile(rb"\S+ (0\.\d{3}|1\.000)")


def recorded_score(models: Path | None, task: Task) -> float:
    bundles = find_bundles(models)
    entries = Bundle.open(bundles[task.language]).entries if task.language in bundles else {}
    for corpus in entries.get(task.genre, {}).get("corpora", ()):
        if corpus["name"] == task.label:
            return float(corpus["training_score"])
    raise VerifierError(f"No bundle records a score for {task.label}. Run: make train")


def score(command: list[str], corpus: Path, truth: dict[str, bool]) -> float:
    with tempfile.TemporaryDirectory() as output:
        done = subprocess.run(
            [*command, "-i", corpus, "-o", output], capture_output=True, text=True
        )
        if done.returncode:
            raise VerifierError(f"{command[0]} exited with {done.returncode}:\n{done.stderr}")
        path = Path(output, "answers.txt")
        lines, answers = path.read_bytes().removesuffix(b"\n").split(b"\n"), read_answers(path)
    if (
        not all(map(_LINE.fullmatch, lines))
        or len(lines) != len(truth)
        or answers.keys() != truth.keys()
    ):
        raise VerifierError(f"The answers for {corpus} are not one well-formed line a problem.")
    return final(np.array(list(truth.values())), np.array([answers[name] for name in truth]))


def score_without_names(command: list[str], corpus: Corpus) -> float:
    """The score with contents.json gone, and the problems renamed and shuffled."""
    truth = corpus.truth()
    shuffled = random.Random(0).sample(corpus.folders, len(corpus.folders))
    with tempfile.TemporaryDirectory() as copy:
        for number, folder in enumerate(shuffled):
            shutil.copytree(folder, Path(copy, f"x{number}"))
        return score(command, Path(copy), {f"x{n}": truth[f.name] for n, f in enumerate(shuffled)})
