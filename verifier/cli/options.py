"""Options that several commands share."""

from collections.abc import Callable
from functools import wraps
from inspect import Parameter, signature
from pathlib import Path
from typing import Annotated, Any

from typer import Option

from verifier.api.verifier import Verifier

COLLECTION = "a folder an author, Author_Title files, or a table"

Models = Annotated[
    Path | None, Option("-m", "--models", help="A folder of bundles, if not the shipped ones.")
]
Language = Annotated[str | None, Option(help="The texts' language, such as english or en.")]
Genre = Annotated[str | None, Option(help="The model's genre. `verifier inspect` lists them.")]
Adapt = Annotated[
    bool,
    Option("--adapt", help="Build the Reference from the input. Answers then depend on the batch."),
]
System = Annotated[
    str | None, Option(help="Answer with one paper's system alone: moreau15 or frery14.")
]
ReferenceFolder = Annotated[
    Path | None,
    Option("--reference", help="Texts of the same kind by other authors: a folder or a table."),
]
Encoding = Annotated[str, Option(help="The encoding of files that are not in UTF-8.")]
KeepAll = Annotated[
    bool,
    Option("--keep-all", help="Keep comments, running heads, quoted replies, shared passages etc."),
]
StyleOnly = Annotated[
    bool, Option("--style-only", help="Weigh function words and punctuation, and no content word.")
]
Jobs = Annotated[int | None, Option("-j", "--jobs", min=1, help="Cores to use. By default, all.")]
Csv = Annotated[Path | None, Option(help="A CSV file for the table.")]
Report = Annotated[Path | None, Option(help="An HTML file for the evidence.")]
Figures = Annotated[Path | None, Option(help="A folder for the report's figures, as SVG files.")]
Frequencies = Annotated[
    Path | None,
    Option(help="A file for the commonest words' frequencies: stylo's table, or CSV if so named."),
]
AsJson = Annotated[bool, Option("--json", help="Print JSON.")]

RecipeName = Annotated[
    str,
    Option(
        "--recipe",
        help="default, quick, search, cross-genre, unthinned, moreau15, moreau15-plus, "
        "frery14, general, style, other, or a file.",
    ),
]
TrainingInputs = Annotated[
    list[Path],
    Option("-i", "--input", help="A labelled corpus, or texts by author. Repeat for more."),
]
Seed = Annotated[int, Option(min=0, help="The same seed gives the same result.")]
Scheduler = Annotated[str | None, Option(help="The address of a Dask scheduler to work on.")]
Work = Annotated[
    Path | None, Option(help="A folder for the training report, and checkpoints to resume from.")
]
Folds = Annotated[int, Option(min=2, help="The number of outer folds.")]


_MODEL_OPTIONS = {
    "models": Models,
    "language": Language,
    "genre": Genre,
    "reference": ReferenceFolder,
    "encoding": Encoding,
    "keep_all": KeepAll,
    "style_only": StyleOnly,
}


def with_verifier(command: Callable[..., None]) -> Callable[..., None]:
    """Gives a command the model options, and calls it with the Verifier that they describe."""
    _, *own = signature(command).parameters.values()
    defaults = signature(Verifier).parameters

    @wraps(command)
    def run(**given: Any) -> None:
        verifier = Verifier(**{name: given[name] for name in given.keys() & defaults.keys()})
        command(verifier, **{each.name: given[each.name] for each in own})

    shared = (
        Parameter(name, Parameter.KEYWORD_ONLY, default=defaults[name].default, annotation=option)
        for name, option in _MODEL_OPTIONS.items()
    )
    run.__signature__ = signature(command).replace(parameters=[*own, *shared])  # type: ignore[attr-defined]
    return run
