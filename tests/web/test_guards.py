"""The texts stay private: who is answered, what is stored, and when it goes."""

import asyncio
import json
import signal
import stat
import webbrowser

import psutil
import pytest

from verifier import VerifierError
from verifier.support import errors
from verifier.web import server as serving
from verifier.web import uploads


def test_it_listens_on_this_machine_alone(server):
    own = psutil.Process(server.process.pid).net_connections()
    assert [tuple(c.laddr) for c in own if c.status == "LISTEN"] == [("127.0.0.1", server.port)]


def test_every_path_needs_the_whole_token(server):
    case, token = server.new("compare"), server.root.strip("/")
    assert len(token) >= 32
    for path in (server.root, case, f"{case}progress", f"{server.root}static/app.js"):
        assert server.ask("GET", path).status == 200
        for wrong in ("", f"/{token[:-1]}", f"/{token}0", f"/{'0' * len(token)}", "/%C3%A9"):
            refusal = server.ask("GET", path.replace(f"/{token}", wrong))
            assert refusal.status == 403
            assert token not in refusal.text


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "example.org"},
        {"Host": "example.org:{port}"},
        {"Host": "127.0.0.1:1"},
        {"Origin": "http://example.org"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
    ],
)
def test_other_hosts_and_origins_are_refused(server, headers):
    headers = {name: value.format(port=server.port) for name, value in headers.items()}
    for method, path in (("GET", server.root), ("POST", f"{server.root}new/compare")):
        assert server.ask(method, path, **headers).status == 403
        assert server.ask(method, path, Origin=f"http://127.0.0.1:{server.port}").status < 400


def test_pages_are_not_kept_framed_or_tied_to_a_cookie(server):
    headers = server.ask("GET", server.root).headers
    policy = headers["content-security-policy"]
    assert all(f"{each} 'none'" in policy for each in ("default-src", "frame-ancestors"))
    assert (headers["cache-control"], headers["set-cookie"]) == ("no-store", None)


@pytest.mark.parametrize(
    "name", ["../a.txt", "b/../../a.txt", "..\\a.txt", "{here}/a.txt", "", ".", "a/" * 30 + "a"]
)
def test_no_name_leads_out_of_its_side(server, tmp_path, name):
    before = server.files()
    assert server.put(server.new("compare"), "known", name.format(here=tmp_path)).status == 400
    assert server.files() == before
    assert not list(tmp_path.iterdir())


def test_no_request_names_a_path(server, tmp_path):
    (secret := tmp_path / "secret.txt").write_text("Nobody may read these words.")
    case = server.new("attribute")
    server.put(
        case, "candidates", "list.csv", f"author,file\nAnn,{secret}\nBo,{'../' * 20}{secret}"
    )
    server.put(case, "questioned", "a.txt::Ann")
    page = server.page(case)
    assert page.count("which is outside") == 2
    assert "secret.txt</bdi>" not in page
    assert "a.txt_:Ann</bdi>" in page
    assert str(server.temporary) not in page
    assert server.put(case, "..", "a.txt").status == 404
    for path in (f"{case}download/..%2Fcandidates", f"{server.root}static/../routes.py"):
        assert server.ask("GET", path).status == 404
    for edit in (
        {"option.reference": str(secret)},
        {"option.language": str(tmp_path)},
        [],
        {"": 1},
    ):
        assert server.ask("POST", f"{case}edit", json.dumps(edit)).status == 400


def test_an_upload_over_the_limit_is_refused_before_it_is_sent(server):
    case = server.new("compare")
    refusal = server.put(case, "known", "a.txt", None, Content_Length=str(uploads.MAX_BYTES + 1))
    assert refusal.status == 413
    assert "10,000 files and 1,000 MB" in refusal.text
    assert "10,000 files and 1,000 MB" in server.ask("GET", case).text
    assert server.put(case, "known", "a.txt", None, Transfer_Encoding="chunked").status == 411


def test_the_limits_count_what_is_stored_and_no_file_replaces_another(tmp_path, monkeypatch):
    monkeypatch.setattr(uploads, "MAX_FILES", 3)
    monkeypatch.setattr(uploads, "MAX_BYTES", 10)
    store = uploads.Store(tmp_path)

    def add(name, content):
        async def chunks():
            yield content

        asyncio.run(store.add("known", name, chunks(), len(content)))

    for content in (b"one", b"one", b"two"):
        add("a.txt", content)
    stored = {item: (tmp_path / "known" / item).read_text() for item in store.items("known")}
    assert stored == {"a.txt": "one", "a (2).txt": "two"}
    with pytest.raises(VerifierError, match="holds up to"):
        add("b.txt", b"three")
    store.remove("known", "a.txt")
    add("b.txt", b"three")
    add("c.txt", b"4")
    with pytest.raises(VerifierError, match="holds up to"):
        add("d.txt", b"5")


def test_clearing_a_case_ends_its_work_and_deletes_its_files_alone(server):
    server.put(other := server.new("compare"), "known", "kept.txt")
    before, case = server.files(), server.new("compare")
    server.put(case, "known", "a.txt")
    (folder,) = server.temporary.iterdir()
    assert stat.S_IMODE(folder.stat().st_mode) == 0o700
    assert len(server.files()) == len(before) + 1
    server.ask("GET", case)
    worker = server.held_worker()
    server.ask("POST", f"{case}clear")
    assert not worker.is_running()
    assert server.files() == before
    assert [server.ask("GET", f"{each}progress").status for each in (case, other)] == [404, 200]


def test_a_worker_that_dies_is_explained_and_can_be_started_again(server):
    server.put(case := server.new("compare"), "known", "a.txt")
    server.ask("GET", case)
    server.held_worker().kill()
    assert "stopped unexpectedly" in server.page(case)
    server.ask("POST", f"{case}read")
    assert "<b>1 text</b>" in server.page(case)


@pytest.mark.parametrize("way", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP, "quit"], ids=str)
def test_nothing_is_left_when_it_stops(own_server, way):
    own_server.put(case := own_server.new("compare"), "known", "a.txt")
    own_server.ask("GET", case)
    worker = own_server.held_worker()
    assert own_server.files()
    if way == "quit":
        assert "has stopped" in own_server.ask("POST", f"{own_server.root}quit").text
    else:
        own_server.process.send_signal(way)
    own_server.process.wait(120)
    assert not worker.is_running()
    assert not list(own_server.temporary.iterdir())


def test_a_port_in_use_and_a_missing_extra_are_explained(server, cli, monkeypatch):
    refusal = cli("serve", "--port", server.port, "--no-browser")
    assert (refusal.code, refusal.out) == (2, "")
    assert f"Port {server.port} is in use" in refusal.err
    monkeypatch.setattr(errors, "find_spec", lambda name: None)
    assert "pip install '.[web]'" in cli("serve", "--no-browser").err


@pytest.mark.parametrize("options", [[], ["--no-browser"]])
def test_the_browser_is_opened_unless_that_is_declined(cli, monkeypatch, options):
    opened = []
    monkeypatch.setattr(serving, "serve", lambda port, announce: announce("the address"))
    monkeypatch.setattr(webbrowser, "open", opened.append)
    monkeypatch.setattr("threading.Thread.start", lambda thread: thread.run())
    assert cli("serve", *options).out == "the address\n"
    assert opened == ([] if options else ["the address"])
