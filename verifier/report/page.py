"""What every report shares: one HTML file with no scripts and nothing to fetch."""

import os
import re
import shlex
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path
from typing import Any, NamedTuple

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup, escape

from verifier.corpus.languages import language_code
from verifier.corpus.texts import Text
from verifier.report import figures
from verifier.report.charts import NARROW, WIDTH, Tippett, line
from verifier.report.svg import with_links
from verifier.support.summary import OPTION
from verifier.support.verdicts import VERBAL_SCALE
from verifier.tasks.findings import Findings


class Listed(NamedTuple):
    """A text that was read. `sha256` is None if an earlier text of the same file has it."""

    text: Text
    name: str
    sha256: str | None


def render_page(
    template: str, findings: Findings[Any], command: Sequence[str], **content: Any
) -> str:
    """`command` repeats the case. It lacks `verifier` and the model options."""
    model, scores = findings.model, findings.scores
    templates = Environment(
        loader=PackageLoader("verifier.report"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters.update(figures.FILTERS)
    templates.filters.update(options=_with_options_marked, rates=_with_rates_marked)
    lang = language_code(findings.result.language)
    templates.globals.update(WIDTH=WIDTH, NARROW=NARROW, line=line, lang=lang)
    content = {
        "summary": findings.result.summary,
        "result": findings.result,
        "model": model,
        "limits": model.limits,
        "population": findings.population,
        "tippett": scores and Tippett(scores.log10_lr, scores.same, sizes=scores.sizes),
        "scale": VERBAL_SCALE[::-1],
        "read": {heading: _listed(texts) for heading, texts in findings.read.items() if texts},
        "command": shlex.join(["verifier", command[0], *model.options, *command[1:]]),
        "version": version("pan-verifier"),
    } | content
    page = with_links(templates.get_template(f"{template}.html").render(content))
    return page.encode(errors="replace").decode()


def _with_options_marked(text: str) -> Markup:
    """The app has no command line, so it hides what is marked."""
    return Markup(OPTION.sub(r'<span class="option">\g<0></span>', str(escape(text))))


def _with_rates_marked(text: str) -> Markup:
    """So that the eye finds "about 1 in 12" at once."""
    return Markup(re.sub(r"\b[Aa]bout \d+ in \d+(,\d{3})*", r"<b>\g<0></b>", str(escape(text))))


def _listed(texts: Sequence[Text]) -> tuple[str, list[Listed]]:
    """The folder that they all lie in, if any, and the texts by their names within it."""
    # A text that was joined from several files is listed as those, each with its hash.
    texts = [part for text in texts for part in (not text.path and text.parts) or [text]]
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
