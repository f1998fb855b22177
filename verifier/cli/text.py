import io
import sys
from pathlib import Path
from typing import Annotated

from typer import Argument

from verifier.cli import options
from verifier.cli.console import show_text, tell
from verifier.support.encodings import AUTO


def text(
    files: Annotated[list[Path], Argument(metavar="FILE...", help="Files, folders or tables.")],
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
        show_text(each.text)
        if len(read.texts) > 1:
            show_text("\n" if each.text.endswith("\n") else "\n\n")
    for note in notes:
        tell(f"Warning: {note}")
