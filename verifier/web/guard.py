"""Keeping other users of this machine, and other sites in the browser, away from the texts.

The token is the first part of every path. A cookie would not do, since a browser sends those of
127.0.0.1 to whatever listens on any of its ports.
"""

import secrets

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

HOST = "127.0.0.1"
_HTTP_PORT = 80
_HEADERS = {
    # A report's styles are within it.
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; connect-src 'self'; "
    "style-src 'self' 'unsafe-inline'; img-src 'self'; form-action 'self'; base-uri 'none'; "
    "frame-ancestors 'none'",
    # The browser must keep no copy of a text on its disk.
    "Cache-Control": "no-store",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
}
_REFUSAL = (
    "This page is private. Open the whole address that the app printed when it was last started.\n"
)


class Guard:
    def __init__(self, app: ASGIApp, port: int, token: str) -> None:
        self._app, self._token = app, token.encode()
        self._host = HOST if port == _HTTP_PORT else f"{HOST}:{port}"

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_private(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        is_admitted = scope["type"] == "lifespan" or self._admits(scope)
        app = self._app if is_admitted else PlainTextResponse(_REFUSAL, 403)
        await app(scope, receive, send_private)

    def _admits(self, scope: Scope) -> bool:
        headers = Headers(scope=scope)
        token = scope["path"].removeprefix("/").partition("/")[0]
        return (
            headers.getlist("host") == [self._host]
            and headers.getlist("origin") in ([], [f"http://{self._host}"])
            and secrets.compare_digest(token.encode(errors="replace"), self._token)
        )
