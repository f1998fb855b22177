"""What each request does. None names a path: cases, texts and downloads are looked up."""

import json
import secrets
import time
from collections.abc import AsyncIterator, Callable, Mapping
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any, TypeVar

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import FileResponse, JSONResponse, RedirectResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from verifier import Review, VerifierError
from verifier.documents.plain import MAX_TEXT_BYTES
from verifier.web.cases import OpenCase
from verifier.web.edits import apply_edit
from verifier.web.inputs import handle
from verifier.web.pages import Pages, downloads
from verifier.web.questions import QUESTIONS
from verifier.web.uploads import LimitError

T = TypeVar("T")

# A request for the progress waits this long for the work to end, so that the end shows at once.
_POLL_SECONDS = 0.4


class Site:
    """`root` opens every path, and `stop` ends the server."""

    def __init__(self, folder: Path, root: str, stop: Callable[[], None]) -> None:
        self._folder, self._root, self._stop = folder, root, stop
        self._cases: dict[str, OpenCase] = {}
        self._languages = Review().languages
        self._pages = Pages(root)

    def app(self) -> Starlette:
        of_case = [
            Route("/", self.texts),
            Route("/text/{side}/{entry}", self.text),
            Route("/answer", self.answer),
            Route("/progress", self.progress),
            Route("/download/{name}", self.download),
            Route("/files/{side}", self.upload, methods=["PUT"]),
            Route("/remove/{side}/{item}", self.remove, methods=["POST"]),
            *(
                Route(f"/{action.__name__}", action, methods=["POST"])
                for action in (self.edit, self.read, self.run, self.cancel, self.clear)
            ),
        ]
        routes = [
            Route("/", self.home),
            Route("/new/{task}", self.new, methods=["POST"]),
            Route("/quit", self.quit, methods=["POST"]),
            Mount("/case/{case}", routes=of_case),
            Mount("/static", StaticFiles(packages=[("verifier.web", "static")])),
        ]
        return Starlette(
            routes=[Mount(self._root, routes=routes)],
            exception_handlers={
                404: self.missing,
                VerifierError: _refusal,
                ClientDisconnect: _refusal,
            },
            lifespan=self._lifespan,
        )

    async def home(self, request: Request) -> Response:
        cases = [case for case in self._cases.values() if not case.is_empty]
        return self._pages.show("home", cases=cases, is_cleared="cleared" in request.query_params)

    async def new(self, request: Request) -> Response:
        question = _found(QUESTIONS, request.path_params["task"])
        case = OpenCase(question, self._folder / secrets.token_hex(4), self._languages)
        self._cases[case.id] = case
        if "example" in request.query_params:
            case.load_example()
        return self._to(case)

    async def texts(self, request: Request) -> Response:
        (case := self._case(request)).read()
        return self._pages.show("texts", case=case, is_held="held" in request.query_params)

    async def text(self, request: Request) -> Response:
        case = self._case(request)
        own = _found(case.inputs, request.path_params["side"])
        entry = _found(own.entries, request.path_params["entry"])
        return self._pages.show("text", case=case, side=own.side, entry=entry)

    async def answer(self, request: Request) -> Response:
        case = self._case(request)
        if case.scoring and case.scoring.is_running:
            return self._pages.show("working", case=case)
        if not case.answer or (case.scoring and "last" not in request.query_params):
            return self._to(case, "#go")
        return self._pages.answer(case, case.answer)

    async def progress(self, request: Request) -> Response:
        case = self._case(request)
        if job := case.running:
            await job.wait(_POLL_SECONDS)
        if not (job := case.running):
            return JSONResponse(None)
        step = dict(zip(("stage", "done", "total"), job.step, strict=True))
        return JSONResponse(step | {"seconds": int(time.monotonic() - job.started)})

    async def download(self, request: Request) -> Response:
        case, name = self._case(request), request.path_params["name"]
        if not case.answer or name not in downloads(case.question):
            raise HTTPException(404)
        return FileResponse(case.answer.job.folder / name, filename=f"{case.question.task}-{name}")

    async def upload(self, request: Request) -> Response:
        case = self._case(request)
        key = _found(case.inputs, request.path_params["side"]).side.key
        name = request.query_params.get("name", "")
        await case.store.add(key, name, request.stream(), _size(request))
        case.files_changed(key)
        return Response(status_code=204)

    async def remove(self, request: Request) -> Response:
        case = self._case(request)
        own, wanted = _found(case.inputs, request.path_params["side"]), request.path_params["item"]
        case.remove(own.side.key, [item for item in own.items if wanted in ("all", handle(item))])
        return Response(status_code=204)

    async def edit(self, request: Request) -> Response:
        if _size(request) > MAX_TEXT_BYTES:
            raise LimitError(f"Pasted text can be up to {MAX_TEXT_BYTES // 10**6} MB long.")
        content, case = await request.body(), self._case(request)
        try:
            edits: Any = json.loads(content).items()
        except (ValueError, AttributeError, RecursionError) as error:
            raise VerifierError("The change was not understood. Reload the page.") from error
        for field, value in edits:
            apply_edit(case, field, value)
        return Response(status_code=204)

    async def read(self, request: Request) -> Response:
        if not (case := self._case(request)).running:
            case.reading = None
        return self._to(case)

    async def run(self, request: Request) -> Response:
        case = self._case(request)
        case.read()
        if case.reading:
            await case.reading.wait()
        if any(self._case(request).obstacles()):
            return self._to(case, "?held#go")
        is_answered = case.answer and case.answer.edits == case.edits
        if not case.running and not is_answered:
            case.score()
        return self._to(case, "answer")

    async def cancel(self, request: Request) -> Response:
        case = self._case(request)
        if job := case.running:
            job.cancel()
            await job.wait()
        return self._to(case, "#go" if job is case.scoring else "")

    async def clear(self, request: Request) -> Response:
        await self._cases.pop(self._case(request).id).clear()
        return RedirectResponse(f"{self._root}/?cleared", 303)

    async def quit(self, request: Request) -> Response:
        await self._clear_all()
        self._stop()
        return self._pages.show("stopped")

    async def missing(self, request: Request, error: Exception) -> Response:
        if request.headers.get("sec-fetch-dest") == "empty":
            return Response("This case has been cleared.", 404, media_type="text/plain")
        return self._pages.show("missing", status=404)

    @asynccontextmanager
    async def _lifespan(self, app: Starlette) -> AsyncIterator[None]:
        try:
            yield
        finally:
            await self._clear_all()

    async def _clear_all(self) -> None:
        while self._cases:
            await self._cases.popitem()[1].clear()

    def _case(self, request: Request) -> OpenCase:
        return _found(self._cases, request.path_params["case"])

    def _to(self, case: OpenCase, page: str = "") -> Response:
        return RedirectResponse(f"{self._root}/case/{case.id}/{page}", 303)


def _found(among: Mapping[str, T], key: str) -> T:
    if key not in among:
        raise HTTPException(404)
    return among[key]


def _size(request: Request) -> int:
    """The server holds a request to the length that it declares, so limits apply beforehand."""
    if "content-length" not in request.headers or "transfer-encoding" in request.headers:
        raise HTTPException(411)
    return int(request.headers["content-length"])


async def _refusal(request: Request, error: Exception) -> Response:
    status = 413 if isinstance(error, LimitError) else 400
    return Response(str(error).encode(errors="replace"), status, media_type="text/plain")
