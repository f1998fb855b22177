"""How much of real texts each rule for an essay's apparatus takes.

Usage: python -m benchmarks.apparatus DATA [TEXTS_A_DOMAIN] [PASSAGES.jsonl]

The domains were cleaned of most apparatus, so this is an upper bound on the prose that is lost.
To judge how much of it was prose, read the passages.
"""

import json
import random
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from time import process_time

from verifier.documents import Prose
from verifier.documents.apparatus import APPARATUS_RULES, reference_lists
from verifier.documents.prose import count_words

_TEXTS_A_DOMAIN = 300


def cleaned(path: Path, most: int) -> Iterator[tuple[int, Prose]]:
    """A sample of the domain's texts: the number of words that each had, and what is left."""
    rows = path.read_text("utf-8").strip().split("\n")
    for row in random.Random(0).sample(rows, min(len(rows), most)):
        prose = Prose(json.loads(row)["text"])
        words = count_words(prose.text)
        for rule in (reference_lists, *APPARATUS_RULES):
            prose = prose.after(rule)
        yield words, prose


def report(name: str, texts: list[tuple[int, Prose]]) -> None:
    total = sum(words for words, _ in texts)
    lost, touched = Counter[str](), Counter[str]()
    for _, prose in texts:
        lost.update(dict(prose.dropped))
        touched.update(kind for kind, _ in prose.dropped)
    warned = sum(bool(prose.loss) for _, prose in texts)
    print(f"{name}: {len(texts)} texts lose {lost.total() / total:.3%}, and {warned} lose most")
    for kind, words in lost.most_common():
        print(f"    {kind}: {words / total:.3%} of the words, in {touched[kind]} texts")


def main(data: Path, most: int, passages: Path | None) -> None:
    start = process_time()
    domains = {
        path.stem: list(cleaned(path, most)) for path in sorted(data.glob("domains/*.jsonl"))
    }
    seconds = process_time() - start
    for name, texts in domains.items():
        report(name, texts)
    fiction = [name for name in domains if name.endswith(("novels", "drama"))]
    report("fiction", [text for name in fiction for text in domains[name]])
    report("all", everything := [text for texts in domains.values() for text in texts])
    print(f"{1000 * seconds / len(everything):.2f} ms a text")
    if passages:
        rows = (
            {"domain": name, "kind": kind, "text": text}
            for name, texts in domains.items()
            for _, prose in texts
            for text, kind in prose.asides
        )
        passages.write_text("".join(f"{json.dumps(row)}\n" for row in rows))


if __name__ == "__main__":
    data, most, passages = [*sys.argv[1:], None, None][:3]
    main(Path(data), int(most or _TEXTS_A_DOMAIN), Path(passages) if passages else None)
