"""Write the words by which languages are recognised, from `DATA/domains/LANGUAGE-KIND.jsonl`."""

import json
import sys
import textwrap
from collections import Counter, defaultdict
from pathlib import Path

from verifier.case.identifiers.quick import SHORT_WORD_LETTERS, SHORT_WORDS, WORD

LANGUAGES = ("dutch", "english", "french", "german", "italian", "portuguese", "spanish")
WORDS = 300
# The list must hold no name, and no word that few authors use.
LEAST_AUTHORS = 15
LEAST_IN_LOWER_CASE = 0.2
TEXTS_A_DOMAIN = 1000


def commonest(domains: list[Path]) -> list[str]:
    """Each domain weighs the same."""
    rates, lower_case, authors = Counter(), Counter(), defaultdict(set)
    for path in domains:
        rows = path.read_bytes().splitlines()
        counts = Counter()
        for row in map(json.loads, rows[:: 1 + len(rows) // TEXTS_A_DOMAIN]):
            words = [word for word in WORD.findall(row["text"]) if len(word) <= SHORT_WORD_LETTERS]
            counts.update(words)
            for word in set(words):
                authors[word.lower()].add((path, row["author"]))
        total = counts.total()
        for word, count in counts.items():
            rates[word.lower()] += count / total
            lower_case[word.lower()] += count / total * (word.islower() or word == "I")
    return [
        word
        for word, rate in rates.most_common()
        if len(authors[word]) >= LEAST_AUTHORS and lower_case[word] >= LEAST_IN_LOWER_CASE * rate
    ][:WORDS]


def main(data: Path) -> None:
    paragraphs = []
    for language in LANGUAGES:
        if not (domains := sorted(data.glob(f"domains/{language}-*.jsonl"))):
            raise SystemExit(f"{data} has no domains/{language}-*.jsonl.")
        words = textwrap.fill(" ".join(sorted(commonest(domains))), 100)
        paragraphs.append(f"{language}\n{words}\n")
    SHORT_WORDS.write_text("\n".join(paragraphs), "utf-8", newline="\n")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
