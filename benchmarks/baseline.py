"""PAN's simplest baseline: `baseline.py CORPUS OUT` answers with a tf-idf cosine."""

import sys
from pathlib import Path

from sklearn.feature_extraction.text import TfidfVectorizer


def answer(corpus: Path, output: Path) -> None:
    problems = sorted(path.parent for path in corpus.glob("*/unknown.txt"))
    sides = [
        " ".join(path.read_text("utf-8-sig") for path in sorted(problem.glob(pattern)))
        for problem in problems
        for pattern in ("known*.txt", "unknown.txt")
    ]
    vectoriser = TfidfVectorizer(analyzer="char", ngram_range=(4, 4), max_features=3000)
    vectors = vectoriser.fit_transform(sides)
    cosines = vectors[::2].multiply(vectors[1::2]).sum(axis=1).A1
    lines = (f"{p.name} {cosine:.3f}\n" for p, cosine in zip(problems, cosines, strict=True))
    output.mkdir(exist_ok=True)
    (output / "answers.txt").write_text("".join(lines))


if __name__ == "__main__":
    answer(Path(sys.argv[1]), Path(sys.argv[2]))
