"""Install the package as users do, away from the checkout, and check that it answers alone."""

import subprocess
import sys
import tempfile
import venv
from pathlib import Path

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


def main(scratch: Path) -> None:
    subprocess.run([ROOT / "entrypoint.sh", "-i", CORPUS, "-o", scratch], check=True)
    expected = (scratch / "answers.txt").read_bytes()
    build = ["pip", "wheel", "--quiet", "--no-deps", "--wheel-dir", scratch, ROOT]
    subprocess.run([sys.executable, "-m", *build], check=True)
    (wheel,) = scratch.glob("*.whl")
    check(str(wheel), scratch / "from-wheel", expected)
    check(f"git+{ROOT.as_uri()}", scratch / "from-git", expected)


if __name__ == "__main__":
    try:
        with tempfile.TemporaryDirectory() as folder:
            main(Path(folder))
    except subprocess.CalledProcessError as error:
        raise SystemExit(str(error)) from error
