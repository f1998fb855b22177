import sys
import threading
from typing import Annotated

from typer import Option

from verifier.cli.console import show, tell
from verifier.support.errors import require_extra


def serve(
    port: Annotated[
        int, Option(min=0, max=65535, help="The port on 127.0.0.1. 0 takes a free one.")
    ] = 0,
    no_browser: Annotated[
        bool, Option("--no-browser", help="Only print the address; do not open it.")
    ] = False,
) -> None:
    """Open the app in your browser. Only this machine can reach it."""
    require_extra("web", "The app")
    import webbrowser

    from verifier.web import server

    def announce(address: str) -> None:
        show(address)
        sys.stdout.flush()
        tell("The app is at this address. Ctrl-C stops it, and deletes its copies of your texts.")
        if not no_browser:
            # Some browsers return only when they are closed.
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()

    server.serve(port, announce)
