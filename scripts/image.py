"""`build` the image, or `test CORPUS`: run it as TIRA does, and compare with the checkout."""

import json
import os
import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from scripts.engines import PLACES, Buildah, Docker, find_engine
from scripts.manifest import MANIFEST, ROOT

MOST_ADDED_MB = 400
_STRANGER = 54321
# Model-written, in a language that only the general identifier can name.
_LATIN = (
    "Soror mea ex urbe domum rediit, neque cum quoquam loqui voluit, quod valde fessa erat.",
    "Postero die eam in horto inveni, ubi librum veterem legebat atque de matre cogitabat.",
)
_NO_TEMPORARY_FOLDER = "! python -c 'import tempfile; tempfile.gettempdir()' 2>/dev/null"


def build() -> None:
    options = shlex.split(os.environ.get("BUILD_OPTIONS", ""))
    if base := os.environ.get("BASE_IMAGE"):
        options.append(f"--build-arg=BASE_IMAGE={base}")
    find_engine().build(options)


def test(corpus: Path) -> None:
    engine = find_engine()
    _check_contents(engine)
    frozen = MANIFEST.command("frozen")
    closed = MANIFEST.command("closed-set")
    for user, command in enumerate(each for each in MANIFEST.commands.values() if each != closed):
        _check_answers(engine, corpus, command, command, user % 2 * _STRANGER)
    # Given no command, TIRA runs the ENTRYPOINT with no arguments.
    bare = shlex.join(engine.entrypoint())
    with tempfile.TemporaryDirectory() as folder:
        unnamed = _without_contents(Path(folder, "corpus"))
        _check_answers(engine, unnamed, f"{_NO_TEMPORARY_FOLDER} && {bare}", frozen, _STRANGER)
        other_tasks = write_other_tasks(Path(folder, "other"))
        for command in (frozen, closed):
            _check_answers(engine, other_tasks, command, command, _STRANGER)


def write_other_tasks(root: Path) -> Path:
    """The examples as a problem of attribution and one of clustering, in PAN's layouts."""
    writers, problem = ROOT / "examples/writers", root / "attribution/problem00001"
    shutil.copytree(writers, problem)
    shutil.copytree(ROOT / "examples/disputed", problem / "unknown")
    shutil.copytree(ROOT / "examples/submissions", root / "clustering/problem001")
    names = [{"author-name": each.name} for each in sorted(writers.iterdir())]
    lists = {
        problem / "problem-info.json": {"unknown-folder": "unknown", "candidate-authors": names},
        root / "attribution/collection-info.json": [{"problem-name": problem.name}],
        root / "clustering/info.json": [{"folder": "problem001", "language": "en"}],
    }
    for path, content in lists.items():
        path.write_text(json.dumps(content))
    subprocess.run(["chmod", "-R", "a+rX", root], check=True)
    return root


def _without_contents(corpus: Path) -> Path:
    """The examples and a Latin problem, with nothing to say what language they are in."""
    shutil.copytree(ROOT / "examples/corpus", corpus, ignore=shutil.ignore_patterns("*.json"))
    (corpus / "LA01").mkdir()
    for name, text in zip(("known01.txt", "unknown.txt"), _LATIN, strict=True):
        (corpus / "LA01" / name).write_text(text, "utf-8")
    subprocess.run(["chmod", "-R", "a+rX", corpus], check=True)
    return corpus


def _check_contents(engine: Docker | Buildah) -> None:
    """The Dockerfile adds /app to its base, and nothing else."""
    extras = "-name sklearn -o -name matplotlib -o -name lxml -o -name pypdfium2"
    unwanted = f"find /app -maxdepth 5 {extras}; find /app -name 'known*.txt'; command -v cc gcc; :"
    # TIRA needs `sleep` in the image.
    size, _, *found = engine.run(f"sleep 0 && du -sm /app; {unwanted}", 0, {}).split()
    if found or int(size) > MOST_ADDED_MB:
        raise SystemExit(f"The image adds {size} MB, of {MOST_ADDED_MB} allowed, and has {found}.")
    print(f"The image adds {size} MB to its base.")


def _check_answers(
    engine: Docker | Buildah, corpus: Path, command: str, equivalent: str, user: int
) -> None:
    with tempfile.TemporaryDirectory() as inside, tempfile.TemporaryDirectory() as outside:
        Path(inside).chmod(0o777)
        engine.run(command, user, dict(zip(PLACES, (corpus, Path(inside)), strict=True)))
        places = dict(zip(PLACES, (str(corpus), outside), strict=True))
        words = [places.get(word.removeprefix("$"), word) for word in shlex.split(equivalent)]
        subprocess.run([ROOT / "entrypoint.sh", *words[1:]], check=True, capture_output=True)
        if not (answers := _answers(Path(outside))) or answers != _answers(Path(inside)):
            raise SystemExit(f"The image and the checkout answer differently: {command}")
    print(f"As uid {user}, the same answers as the checkout: {command}")


def _answers(folder: Path) -> dict[Path, bytes]:
    found = (path for name in MANIFEST.output.values() for path in folder.rglob(name))
    return {path.relative_to(folder): path.read_bytes() for path in found}


if __name__ == "__main__":
    try:
        if sys.argv[1] == "build":
            build()
        else:
            test(Path(sys.argv[2]).resolve())
    except subprocess.CalledProcessError as error:
        raise SystemExit(str(error)) from error
