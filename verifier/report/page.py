"""What every report shares: one HTML file with no scripts and nothing to fetch."""

import os
import shlex
from collections.abc import Mapping, Sequence
from importlib.metadata import version
from pathlib import Path
from typing import Any, NamedTuple

from jinja2 import Environment, PackageLoader, StrictUndefined

from verifier.case.routing import Route
from verifier.corpus.texts import Text
from verifier.report import figures
from verifier.support.files import atomic_writer
from verifier.tasks.compare import VERBAL_SCALE
from verifier.tasks.run.answers import Options


class Settings(NamedTuple):
    """What the `Verifier` was made with."""

    options: Options
    models: Path | None
    encoding: str


class Listed(NamedTuple):
    """A text that was read. `sha256` is None if an earlier text of the same file has it."""

    text: Text
    name: str
    sha256: str | None


def write_page(
    path: Path,
    template: str,
    route: Route,
    settings: Settings,
    command: Sequence[str],
    read: Mapping[str, Sequence[Text]],
    **content: Any,
) -> None:
    """`command` lacks `verifier` and the model options. `read` has the input, under headings."""
    if settings.options.reference and (population := route.population):
        read = {**read, "Population": population.members}
        read["Left out of the population, as texts or authors of the case"] = population.left_out
    templates = Environment(
        loader=PackageLoader("verifier.report"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters.update(figures.FILTERS)
    entry = route.bundle.entries[route.genre]
    page = templates.get_template(f"{template}.html").render(
        route=route,
        entry=entry,
        resources=[route.bundle.resources[key] for key in entry["resources"].values()],
        limits=(route.ensemble.bounds.low, route.ensemble.bounds.high),
        scale=VERBAL_SCALE[::-1],
        read={heading: _listed(texts) for heading, texts in read.items() if texts},
        command=shlex.join(["verifier", command[0], *_options(route, settings), *command[1:]]),
        version=version("pan-verifier"),
        **content,
    )
    with atomic_writer(path) as file:
        file.write(page.encode(errors="replace").decode())


def _listed(texts: Sequence[Text]) -> tuple[str, list[Listed]]:
    """The folder that they all lie in, if any, and the texts by their names within it."""
    folder = texts[0].name if len(texts) > 1 and all(text.path for text in texts) else ""
    folder = folder[: folder.rfind(os.sep) + 1]
    while not all(text.name.startswith(folder) for text in texts):
        folder = folder[: folder.rfind(os.sep, 0, -1) + 1]
    seen: set[Path | None] = set()
    rows = []
    for text in texts:
        sha256 = None if text.path and text.path in seen else text.sha256
        rows.append(Listed(text, text.name.removeprefix(folder), sha256))
        seen.add(text.path)
    return folder, rows


def _options(route: Route, settings: Settings) -> list[str]:
    options, models, encoding = settings
    words = ["--language", route.language, "--genre", route.genre]
    words += ["--models", str(models)] if models else []
    words += ["--reference", options.cohort_texts.name] if options.cohort_texts else []
    words += ["--adapt"] * options.adapt + ["--keep-all"] * options.keep_all
    return [*words, "--encoding", encoding]
