import sys
import threading

from verifier.cli.console import progress


def test_a_bar_is_drawn_without_a_thread_that_would_prevent_forking(monkeypatch, capsys):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    monkeypatch.setenv("TTY_COMPATIBLE", "1")
    monkeypatch.setenv("TERM", "xterm")
    threads = threading.active_count()
    with progress() as update:
        update("Reading", 1, 7)
        assert threading.active_count() == threads
        assert "Reading" in capsys.readouterr().err


def test_a_log_has_every_step_but_not_every_status(capsys):
    with progress(log=True) as update:
        for done in (1, 2):
            update("Folds", done, 2)
            update(f"Search; fitness {done}", done, 2)
    assert capsys.readouterr().err == "Folds: 1 of 2\nSearch; fitness 1\nFolds: 2 of 2\n"
