"""Install the package as users do, away from the checkout, and check that it answers alone."""

import subprocess
import sys
import tempfile
import venv
from collections.abc import Sequence
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

from scripts.manifest import ROOT

CORPUS = ROOT / "examples/corpus"


def check(requirement: str, place: Path, expected: bytes) -> None:
    venv.create(place, with_pip=True)
    subprocess.run([place / "bin/pip", "install", "--quiet", requirement], check=True)
    verifier = place / "bin/verifier"
    subprocess.run([verifier, "run", "-i", CORPUS, "-o", "out"], cwd=place, check=True)
    if (place / "out/answers.txt").read_bytes() != expected:
        raise SystemExit(f"{requirement} and the checkout answer differently.")
    train = [verifier, "train", "-i", CORPUS, "-o", "models"]
    refusal = subprocess.run(train, cwd=place, capture_output=True, text=True)
    if refusal.returncode != 2 or "pip install '.[train]'" not in refusal.stderr:
        raise SystemExit(f"A missing extra gives no install command:\n{refusal.stderr}")
    print(f"The same answers as the checkout: {requirement}")


def check_app(command: Sequence[str | Path], place: Path) -> None:
    """Start the app, have it answer an example, and quit."""
    fetch = build_opener(ProxyHandler({})).open
    with subprocess.Popen(command, cwd=place, stdout=subprocess.PIPE, text=True) as server:
        address = next((line.strip() for line in server.stdout if line.startswith("http://")), "")
        if not address:
            raise SystemExit(f"The app printed no address: {command}")
        try:
            fetch(f"{address}static/app.js")
            case = fetch(f"{address}new/compare?example", b"").url
            fetch(f"{case}run", b"")
            while fetch(f"{case}progress").read() != b"null":
                pass
            if b"support for the same author" not in fetch(f"{case}download/result.json").read():
                raise SystemExit(f"The app did not answer its example: {command}")
        finally:
            fetch(f"{address}quit", b"")
    print(f"The app answers its example: {command[0]}")


def main(scratch: Path) -> None:
    subprocess.run([ROOT / "entrypoint.sh", "-i", CORPUS, "-o", scratch], check=True)
    expected = (scratch / "answers.txt").read_bytes()
    build = ["pip", "wheel", "--quiet", "--no-deps", "--wheel-dir", scratch, ROOT]
    subprocess.run([sys.executable, "-m", *build], check=True)
    (wheel,) = scratch.glob("*.whl")
    check(str(wheel), scratch / "from-wheel", expected)
    programs = scratch / "from-wheel/bin"
    subprocess.run([programs / "pip", "install", "--quiet", f"{wheel}[web]"], check=True)
    check_app([programs / "verifier", "serve", "--no-browser"], scratch)
    check_app(["make", "app", "OPTIONS=--no-browser"], ROOT)
    check(f"git+{ROOT.as_uri()}", scratch / "from-git", expected)


if __name__ == "__main__":
    try:
        with tempfile.TemporaryDirectory() as folder:
            main(Path(folder))
    except subprocess.CalledProcessError as error:
        raise SystemExit(str(error)) from error
