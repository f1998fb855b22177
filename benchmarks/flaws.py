"""How often ordinary texts are said to be flawed, or to share a passage with a stranger's.

Usage: python -m benchmarks.flaws DATA
"""

import random
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from verifier.corpus import Problem, find_corpora
from verifier.corpus.collection import read_collection
from verifier.text.flaws import flaws
from verifier.text.passages import Wording

_TEXTS_A_DOMAIN = 300


def samples(data: Path) -> Iterator[tuple[str, list[str], list[tuple[str, str]]]]:
    """Each set's name, its texts, and pairs of texts by different authors."""
    for path in sorted(data.glob("domains/*.jsonl")):
        texts = read_collection(path).texts
        # The limits were chosen on rows of the other parity.
        rows = [text for text in texts if int(text.name.rpartition(" ")[2]) % 2 == 0]
        chosen = random.Random(0).sample(rows, min(len(rows), _TEXTS_A_DOMAIN))
        pairs = zip(chosen[::2], chosen[1::2], strict=False)
        strangers = [(a.text, b.text) for a, b in pairs if a.author != b.author]
        yield path.stem, [text.text for text in chosen], strangers
    for year in ("pan14", "pan15"):
        for corpus in find_corpora(data / year):
            truth = corpus.truth()
            problems = [problem for problem in corpus.problems() if isinstance(problem, Problem)]
            distinct = sorted({text for p in problems for text in (*p.known, p.unknown)})
            strangers = [(p.known[0], p.unknown) for p in problems if not truth[p.id]]
            yield f"{year}/{corpus.name}", distinct, strangers


def main(data: Path) -> None:
    totals: Counter[str] = Counter()
    for name, texts, strangers in samples(data):
        wordings = {text: Wording(text) for text in texts}
        found = [flaws(wording) for wording in wordings.values()]
        sharing = sum(bool(wordings[b].shared_with([wordings[a]])) for a, b in strangers)
        counts = Counter(texts=len(found), flawed=sum(map(bool, found)), pairs=len(strangers))
        counts.update(sharing=sharing)
        totals += counts
        kinds = Counter(flaw.name.lower() for each in found for flaw in each)
        print(name, dict(counts + kinds))
    print("all", dict(totals))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
