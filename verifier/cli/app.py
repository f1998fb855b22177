"""The `verifier` command. Each command imports its work when run, so that help is instant."""

import atexit
import gc
import io
import os
import sys

import typer

from verifier.cli import suite
from verifier.cli.attribute import attribute
from verifier.cli.cluster import cluster
from verifier.cli.compare import compare
from verifier.cli.console import tell
from verifier.cli.data import data
from verifier.cli.evaluate import evaluate
from verifier.cli.inspect import inspect
from verifier.cli.problems import problems
from verifier.cli.run import run
from verifier.cli.screen import screen
from verifier.cli.sections import sections
from verifier.cli.serve import serve
from verifier.cli.signals import stopping_promptly
from verifier.cli.text import text
from verifier.cli.train import train
from verifier.cli.validate import validate
from verifier.support.errors import VerifierError

_OBJECTS_BETWEEN_COLLECTIONS = 50_000

app = typer.Typer(
    help="Did the same person write these texts? Everything runs on this machine.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
_CASEWORK = (serve, compare, attribute, screen, sections, cluster, text)
for command in (*_CASEWORK, run, evaluate, train, validate, problems, inspect, data):
    app.command()(command)
app.add_typer(suite.app, name="suite")


def main(arguments: list[str] | None = None) -> None:
    # Read when numpy is imported. The cores are shared out by -j, not by the linear algebra.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Imports make many objects and no garbage. Looking for some, and again at exit, is a tenth of
    # a comparison's time.
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        with stopping_promptly():
            app(arguments, prog_name="verifier")
    except MemoryError:
        tell("Error: There is not enough memory for these texts. Free some, or give shorter ones.")
        sys.exit(2)
    except (VerifierError, OSError) as error:
        tell(f"Error: {error}")
        sys.exit(2)
