import io
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from verifier.cli import options
from verifier.cli.console import show_text, tell
from verifier.support.encodings import AUTO

_EXCERPTS_A_KIND = 3
_EXCERPT_CHARACTERS = 70


def text(
    files: Annotated[list[Path], Argument(metavar="FILE...", help="Files, folders or tables.")],
    dropped: Annotated[
        bool, Option("--dropped", help="Print every passage that was dropped, and why, instead.")
    ] = False,
    keep_all: options.KeepAll = False,
    encoding: options.Encoding = AUTO,
) -> None:
    """Print the prose that would be scored. What was dropped goes to standard error."""
    from verifier.case.reading import Reader

    reader = Reader(encoding, keep_all)
    read, notes = reader.texts(files, "text #"), reader.finish()
    if isinstance(sys.stdout, io.TextIOWrapper):
        # So that `verifier text FILE > FILE.txt` can be read back, whatever the locale.
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace", newline="\n")
    for each in read.texts:
        tell(each.summary)
        asides = [(str(aside), " ".join(words.split())) for words, aside in each.prose.asides]
        if dropped:
            show_text("".join(f"{why}: {words}\n" for why, words in asides))
            continue
        for excerpt in _excerpts(asides):
            tell(excerpt)
        show_text(each.text)
        if len(read.texts) > 1:
            show_text("\n" if each.text.endswith("\n") else "\n\n")
    for note in notes:
        tell(f"Warning: {note}")


def _excerpts(asides: Iterable[tuple[str, str]]) -> Iterator[str]:
    """The openings of the first few passages of each kind."""
    by_kind: dict[str, list[str]] = {}
    for why, words in asides:
        by_kind.setdefault(why, []).append(words)
    for why, passages in by_kind.items():
        for words in passages[:_EXCERPTS_A_KIND]:
            is_cut = len(words) > _EXCERPT_CHARACTERS
            yield f"  {why}: {words[:_EXCERPT_CHARACTERS]}{'...' * is_cut}"
        if (others := len(passages) - _EXCERPTS_A_KIND) > 0:
            yield f"  {why}: {others:,} more, which --dropped prints"
