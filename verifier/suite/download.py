"""Getting the corpora from Zenodo, or from archives that the user already has."""

import hashlib
import tempfile
import zipfile
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from verifier.documents.plain import reading
from verifier.support.errors import VerifierError, require_extra
from verifier.support.files import ensure_writable
from verifier.support.progress import Progress


class Archive(NamedTuple):
    name: str
    record: int
    md5: str


ARCHIVES = (
    Archive(
        "pan14-authorship-verification-test-and-training.zip",
        3716033,
        "f7c504fd27f3c6e1f92b526fd15bc942",
    ),
    Archive(
        "pan15-authorship-verification-test-and-training.zip",
        3737563,
        "0ee8837ff58fe43e1c5f2e004484e8d7",
    ),
)


def fetch(output: Path, given: Sequence[Path], base_url: str, progress: Progress) -> list[Path]:
    """Unpack the `given` archives, or download those that `output` lacks. Returns their folders."""
    ensure_writable(output)
    local = {_identify(path): path for path in given}
    folders = {archive: output / Path(archive.name).stem for archive in local or ARCHIVES}
    for done, (archive, folder) in enumerate(folders.items()):
        progress("Fetching", done, len(folders))
        if folder.exists():
            continue
        # Unpacked aside and then renamed, so that a folder that exists is a whole one.
        with tempfile.TemporaryDirectory(prefix=".", dir=output) as scratch:
            path = local.get(archive) or _download(archive, base_url, Path(scratch))
            _unpack(path, Path(scratch, "unpacked"))
            Path(scratch, "unpacked").rename(folder)
    return list(folders.values())


def _identify(path: Path) -> Archive:
    with reading(path), path.open("rb") as file:
        md5 = hashlib.file_digest(file, "md5").hexdigest()
    for archive in ARCHIVES:
        if archive.md5 == md5:
            return archive
    raise VerifierError(
        f"{path.name} has the MD5 {md5}, which is neither archive's: it is damaged, or another "
        "version. If you trust it, unzip it and the zips within it, and point PAN_DATA there."
    )


def _download(archive: Archive, base_url: str, folder: Path) -> Path:
    require_extra("train", "Downloading the corpora")
    import pooch

    pooch.get_logger().setLevel("ERROR")  # The library never prints.
    page = f"{base_url.rstrip('/')}/records/{archive.record}"
    try:
        path = pooch.retrieve(
            f"{page}/files/{archive.name}",
            f"md5:{archive.md5}",
            archive.name,
            folder,
            downloader=pooch.HTTPDownloader(timeout=60),
        )
    except (OSError, ValueError) as error:
        raise VerifierError(
            f"{archive.name} could not be downloaded: {error}\n"
            f"Access may need a request. Download the archive from {page} in a browser, then run:\n"
            f"  make data ARCHIVES=path/to/{archive.name}"
        ) from error
    return Path(path)


def _unpack(archive: Path, folder: Path) -> None:
    try:
        with zipfile.ZipFile(archive) as opened:
            opened.extractall(folder)
    except (zipfile.BadZipFile, RuntimeError) as error:
        raise VerifierError(f"{archive.name} cannot be unpacked: {error}") from error
    for inner in sorted(folder.rglob("[!.]*.zip")):
        # Unpacked under a name of its own: a sibling folder may hold other zips.
        _unpack(inner, inner.with_name(f"{inner.stem}-unzipped"))
        inner.unlink()
