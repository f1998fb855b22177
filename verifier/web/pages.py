"""Drawing the pages."""

import re
from collections.abc import Iterable
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup
from starlette.responses import HTMLResponse

from verifier.documents.messages.sender import some
from verifier.documents.prose import counted
from verifier.web.cases import Answered, OpenCase
from verifier.web.inputs import handle
from verifier.web.questions import QUESTIONS, Question
from verifier.web.uploads import LIMITS, MAX_BYTES, MAX_FILES
from verifier.web.wording import plainly
from verifier.web.worker import DATA, REPORT, TABLES

_TABLE_LABELS = {
    "csv": "Table (CSV)",
    "matrix": "Every pair (CSV)",
    "frequencies": "Word frequencies (CSV)",
}
# About 80,000 words. A text may be thirty times as long, which would hold up the browser.
_CHARACTERS_SHOWN = 500_000
_WARNING = re.compile(r'<(p|details) class="warning">.*?</\1>', re.DOTALL)
_Passage = tuple[str, str | None]


def downloads(question: Question) -> dict[str, str]:
    """Each file of an answer, and its label."""
    tables = {TABLES[table]: _TABLE_LABELS[table] for table in question.tables}
    return {REPORT: "Report", **tables, DATA: "Data (JSON)"}


class Pages:
    def __init__(self, root: str) -> None:
        self._templates = templates = Environment(
            loader=PackageLoader("verifier.web"),
            autoescape=True,
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
        )
        templates.filters.update(counted=counted, handle=handle, plainly=plainly, some=some)
        templates.filters.update(opening=_opening)
        limits = {"words": LIMITS, "files": MAX_FILES, "bytes": MAX_BYTES}
        templates.globals.update(root=root, questions=QUESTIONS, limits=limits, downloads=downloads)

    def show(self, name: str, status: int = 200, **content: Any) -> HTMLResponse:
        page = self._templates.get_template(f"{name}.html").render(content)
        return HTMLResponse(page.encode(errors="replace"), status)

    def answer(self, case: OpenCase, answer: Answered) -> HTMLResponse:
        """The report itself, under the app's bar. It has already escaped all of its user's text."""
        report = (answer.job.folder / REPORT).read_text("utf-8")
        parts = re.search(r"<style>(.*?)</style>.*?<body>(.*)</body>", report, re.DOTALL)
        assert parts
        style, body = Markup(parts[1]), Markup(_WARNING.sub(lambda own: plainly(own[0]), parts[2]))
        return self.show("answer", case=case, answer=answer, style=style, body=body)


def _opening(passages: Iterable[_Passage]) -> tuple[list[_Passage], bool]:
    """As much of a text as is shown, and whether that is all."""
    shown, room = [], _CHARACTERS_SHOWN
    for words, why in passages:
        shown.append((words[:room], why))
        if (room := room - len(words)) < 0:
            return shown, False
    return shown, True
