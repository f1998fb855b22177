"""Serving the app on this machine alone, from a folder that goes when it stops."""

import secrets
import signal
import socket
import tempfile
from collections.abc import Callable
from pathlib import Path

import uvicorn

from verifier import VerifierError
from verifier.web.guard import HOST, Guard
from verifier.web.routes import Site

# How long an upload that is under way may hold up the end.
_GRACE_SECONDS = 1


def serve(port: int, announce: Callable[[str], None]) -> None:
    """Runs until it is stopped. `announce` gets the address, which holds the token."""
    try:
        listener = socket.create_server((HOST, port))
    except OSError as error:
        raise VerifierError(
            f"Port {port} is in use, or not allowed. Leave out --port to take a free one."
        ) from error

    def stop(*_: object) -> None:
        server.should_exit = True

    # Only its owner can open such a folder.
    with listener, tempfile.TemporaryDirectory(prefix="pan-verifier-") as folder:
        port, token = listener.getsockname()[1], secrets.token_hex(16)
        app = Guard(Site(Path(folder).absolute(), f"/{token}", stop).app(), port, token)
        server = uvicorn.Server(
            uvicorn.Config(
                app,
                loop="asyncio",
                ws="none",
                log_level="error",
                proxy_headers=False,
                server_header=False,
                timeout_graceful_shutdown=_GRACE_SECONDS,
            )
        )
        # Closing the terminal's window is how many people stop a program.
        if hasattr(signal, "SIGHUP") and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
            signal.signal(signal.SIGHUP, stop)
        announce(f"http://{HOST}:{port}/{token}/")
        server.run([listener])
