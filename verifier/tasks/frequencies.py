"""A table of word frequencies, for the tools that scholars have already."""

import csv
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path, PurePath

from verifier.corpus.texts import Text
from verifier.support.files import atomic_writer
from verifier.support.outputs import FREQUENCIES_CORNER
from verifier.support.spreadsheets import as_text
from verifier.text.document import Document
from verifier.text.normalise import TYPOGRAPHY

# As many as stylo keeps by default.
MOST_WORDS = 5000


def write_frequencies(path: Path, texts: Sequence[Text]) -> None:
    """A row for each of the commonest words, with its percentage of each text's words.

    A name that ends in .csv gets commas. Any other gets the layout of stylo's own table, in which
    the headings lack a first cell, with tabs so that pandas reads it too.
    """
    is_csv = path.suffix.lower() == ".csv"
    with atomic_writer(path) as file:
        table = csv.writer(file, "excel" if is_csv else "excel-tab", quoting=csv.QUOTE_NONNUMERIC)
        table.writerow([*[FREQUENCIES_CORNER] * is_csv, *column_names(texts)])
        for word, shares in _percentages(texts):
            cells = (f'"{word}"', *(f"{share:.6f}" for share in shares))
            file.write(f"{table.dialect.delimiter.join(cells)}\r\n")


def column_names(texts: Sequence[Text]) -> list[str]:
    """Distinct names, as Author_Title where the author is known, since stylo colours by that."""
    names: dict[str, None] = {}
    for text in texts:
        title = PurePath(text.name).stem if text.name == str(text.path) else text.name
        title = title.removeprefix(str(text.path)).strip(" ,:")
        if text.author is not None:
            title = f"{text.author.replace('_', '-')}_{title.removeprefix(f'{text.author}_')}"
        # R reads a quotation mark or a backslash inside a name otherwise than pandas does.
        name = title = as_text(" ".join(title.replace('"', "'").replace("\\", "/").split()))
        number = 1
        while name in names:
            name = f"{title}-{(number := number + 1)}"
        names[name] = None
    return list(names)


def _percentages(texts: Sequence[Text]) -> Iterator[tuple[str, list[float]]]:
    counts = [_word_counts(text.text) for text in texts]
    whole, totals = Counter[str](), [own.total() or 1 for own in counts]
    for own in counts:
        whole.update(own)
    for word in sorted(whole, key=lambda word: (-whole[word], word))[:MOST_WORDS]:
        yield word, [100 * own.get(word, 0) / n for own, n in zip(counts, totals, strict=True)]


def _word_counts(text: str) -> Counter[str]:
    document = Document(text, TYPOGRAPHY)
    tokens = document.tokens
    starts, ends = (each[tokens.is_word].tolist() for each in (tokens.starts, tokens.ends))
    return Counter(document.text[a:b].lower() for a, b in zip(starts, ends, strict=True))
