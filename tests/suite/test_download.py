import hashlib
import io
import zipfile
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler
from threading import Thread

import pytest

from verifier.suite import download
from verifier.suite.catalogue import find_tasks


def zipped(files):
    with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return content.getvalue()


def corpus(role):
    folder = f"pan15-authorship-verification-{role}-dataset-dutch"
    files = {"contents.json": '{"language": "Dutch"}', "A/known01.txt": "a", "A/unknown.txt": role}
    return zipped({f"{folder}/{name}": text for name, text in files.items()})


ARCHIVE = zipped(
    {
        "training.zip": zipped({"dutch.zip": corpus("training"), "__MACOSX/._dutch.zip": "x"}),
        "test.zip": zipped({"dutch.zip": corpus("test")}),
    }
)
NAME = "pan15-test-and-training.zip"


@pytest.fixture
def served(tmp_path, monkeypatch):
    """The archive's file, and the command that fetches it from a local server."""
    md5 = hashlib.md5(ARCHIVE).hexdigest()
    monkeypatch.setattr(download, "ARCHIVES", (download.Archive(NAME, 7, md5),))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    (folder := tmp_path / "site/records/7/files").mkdir(parents=True)
    (folder / NAME).write_bytes(ARCHIVE)
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path / "site")
    with HTTPServer(("127.0.0.1", 0), handler) as server:
        Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        address = f"http://127.0.0.1:{server.server_port}"
        yield folder / NAME, ("data", "-o", tmp_path / "data", "--base-url", address)
        server.shutdown()


@pytest.mark.parametrize("is_local", [False, True])
def test_nested_zips_are_unpacked_and_their_roles_kept_apart(cli, served, tmp_path, is_local):
    archive, command = served
    options = ("--archive", archive.rename(tmp_path / "mine.zip")) if is_local else ()
    assert cli(*command, *options).code == 0
    for role in ("training", "test"):
        ((task, found),) = find_tasks(tmp_path / "data", role)
        assert (task.label, next(found.problems()).unknown) == ("nl15", role)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [(lambda path: path.unlink(), "404"), (lambda path: path.write_bytes(ARCHIVE[:-1]), "MD5")],
)
def test_a_refusal_says_how_to_get_the_archive(cli, served, tmp_path, spoil, cause):
    archive, command = served
    spoil(archive)
    result = cli(*command)
    assert result.code == 2
    assert cause in result.err
    assert "make data ARCHIVES=" in result.err
    assert not list((tmp_path / "data").iterdir())
