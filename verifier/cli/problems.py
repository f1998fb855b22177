from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from verifier.cli import options
from verifier.cli.console import show, tell
from verifier.support.encodings import AUTO


def problems(
    authors: Annotated[Path, Argument(help="A folder an author, Author_Title files, or a table.")],
    output: Annotated[Path, Option("-o", "--output", help="A new folder for the corpus.")],
    count: Annotated[int | None, Option(help="How many problems. By default, one a text.")] = None,
    known: Annotated[int, Option(min=1, help="Known texts in a problem, at most.")] = 3,
    seed: options.Seed = 0,
    language: options.Language = None,
    genre: Annotated[str | None, Option(help="The genre to record in contents.json.")] = None,
    keep_all: options.KeepAll = False,
    encoding: options.Encoding = AUTO,
) -> None:
    """Turn texts by author into a balanced PAN corpus, to train on."""
    from verifier.corpus.authors import read_authors, write_corpus
    from verifier.ratios.pairing import make_problems

    labelled = make_problems(read_authors(authors, encoding, keep_all, tell), count, known, seed)
    write_corpus(output, labelled, language, genre)
    show(f"{output}: {len(labelled)} problems, half of them with the same author")
