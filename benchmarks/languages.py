"""Language detection: how often it is right, how often it needs py3langid, and how long it takes.

The short words were counted in the domains, so the other corpora are the fairer test.
"""

import json
import re
import sys
import time
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from unittest.mock import patch

from verifier.case import language
from verifier.case.identifiers.general import identify
from verifier.cli.console import show_table
from verifier.corpus import Problem, find_corpora, language_name, read_text

TEXTS_A_SET = 300


def labelled(data: Path) -> Iterator[tuple[str, str, list[str]]]:
    """The source, the language and the distinct texts of each set."""
    for corpus in find_corpora(data):
        texts: dict[str, set[str]] = {}
        for problem in corpus.problems():
            if isinstance(problem, Problem):
                name = corpus.language or language_name(re.sub(r"\d", "", problem.id))
                texts.setdefault(name, set()).update((*problem.known, problem.unknown))
        yield from (("PAN", name, sorted(own)) for name, own in texts.items())
    for folder in sorted(data.glob("authors/*-*")):
        files = sorted(folder.glob("*/*.txt"))
        yield "authors", folder.name.split("-")[0], [read_text(path) for path in files]
    for path in sorted(data.glob("domains/*.jsonl")):
        rows = map(json.loads, path.read_bytes().splitlines())
        yield "domains", path.name.split("-")[0], [row["text"] for row in rows]


def main(data: Path) -> None:
    start = time.process_time()
    identify("")
    print(f"Loading py3langid takes {time.process_time() - start:.2f} s of CPU.")
    totals: dict[str, Counter[str]] = {}
    for source, name, texts in labelled(data):
        total = totals.setdefault(source, Counter())
        for text in texts[:: 1 + len(texts) // TEXTS_A_SET]:
            with patch.object(language, "identify", wraps=identify) as general:
                start = time.process_time_ns()
                (found,) = language.detect_languages([text])
                total["ns"] += time.process_time_ns() - start
            with patch.object(language, "recognise", return_value=None):
                (alone,) = language.detect_languages([text])
            total.update(texts=1, right=found == name, alone=alone == name, agree=found == alone)
            total.update(quick=not general.called)
            if found != name or found != alone:
                print(f"{source}, {name}: {found}; py3langid alone: {alone}")
    header = ["Source", "Texts", "Right", "py3langid right", "Agree", "Named quickly", "ms a text"]
    keys = ("texts", "right", "alone", "agree", "quick")
    rows = ([s, *(t[k] for k in keys), t["ns"] / t["texts"] / 1e6] for s, t in totals.items())
    show_table(header, rows)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
