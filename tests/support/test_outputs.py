"""Every command replaces its own earlier outputs, and nothing else."""

import os

import pytest

from tests import synthetic
from verifier import VerifierError
from verifier.support.outputs import MATRIX_CORNER, guard_outputs
from verifier.support.spreadsheets import write_csv

NOT_OURS = "not one of this program's earlier results"
EVALUATE = "evaluate --truth truth.txt --answers theirs.txt"


@pytest.fixture
def case(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for number, author in enumerate(("Ada", 'Lee, "Bo"', "Cy")):
        for work, side in enumerate(("earlier", "earlier", "new")):
            (folder := tmp_path / side / author).mkdir(parents=True, exist_ok=True)
            (folder / f"{work}.txt").write_text(synthetic.write(200 + number, work, 400), "utf-8")
    (tmp_path / "long.txt").write_text(synthetic.write(200, 5, 3000), "utf-8")
    synthetic.corpus(tmp_path / "corpus", first=100, count=2, problems=2)
    (tmp_path / "pairs.jsonl").write_text('{"id": "a", "pair": ["So we left.", "So we came."]}')
    (tmp_path / "truth.txt").write_text("A Y\nB N\n")
    (tmp_path / "theirs.txt").write_text("A 0.900\nB 0.200\n")
    return tmp_path


@pytest.mark.parametrize(
    ("command", "output"),
    [
        ("attribute earlier new --csv", "new/table.csv"),
        ("screen earlier new --csv", "table.csv"),
        ("sections long.txt --csv", "table.csv"),
        ("sections --candidates earlier new/Ada/2.txt --csv", "table.csv"),
        ("screen earlier new --report", "page.html"),
        ("cluster earlier --csv", "table.csv"),
        ("cluster earlier --matrix", "matrix.csv"),
        ("cluster earlier --frequencies", "words.csv"),
        ("cluster earlier --frequencies", "table_with_frequencies.txt"),
        ("cluster earlier --figures", "out/map.svg"),
        ("run -j 1 -i corpus -o out --details", "details.csv"),
        ("run -j 1 -i corpus -o", "out/answers.txt"),
        ("run -j 1 -i corpus --pan13 -o", "out/answers.txt"),
        ("run -j 1 -i pairs.jsonl -o", "out/answers.jsonl"),
        (f"{EVALUATE} -o", "out/evaluation.prototext"),
        *((f"{EVALUATE} --plot", f"plot.{kind}") for kind in ("png", "svg", "pdf", "jpg", "eps")),
    ],
)
def test_an_output_replaces_its_like_and_no_other_file(cli, models, case, command, output):
    arguments = [*command.split(), "out" if command.endswith(("-o", "--figures")) else output]
    arguments += [] if command.startswith("evaluate") else ["-m", models]
    assert [cli(*arguments).code, cli(*arguments).code] == [0, 0]
    (case / output).write_text("My only copy.\n")
    refused = cli(*arguments)
    assert (refused.code, NOT_OURS in refused.err) == (2, True)
    assert (case / output).read_text() == "My only copy.\n"


def test_an_earlier_output_that_is_now_the_input_stays(cli, case):
    (case / "answers.png").symlink_to("theirs.txt")
    assert "among the input" in cli(*EVALUATE.split(), "--plot", "answers.png").err


@pytest.mark.parametrize(
    "content",
    [
        b"author,text\r\nAnn,So we left.\r\n",
        b"author,text,log10_lr,flagged,verdict,warnings,notes\r\n",
        b"text,best,verdict,someone_else,words,warnings,log10_lr A,probability A,grade\r\n",
        b"text,cluster,author,words,probability,stability,warnings,checked\r\n",
        b"log10_lr of one author,a,b,mean\r\na,,0.5,0.5\r\nb,0.5,,0.5\r\n",
        b"log10_lr of one author,a,b\r\na,,0.5\r\nb,0.5,\r\nmean,0.5,0.5\r\n",
        b'"A_one" "B_two"\r\n"the" 4.123456 3.123456\r\n',
        b'"A_one"\t"B_two"\r\n"the"\t4.123456\t3.5\r\n',
        b'<svg xmlns="http://www.w3.org/2000/svg"/>',
        b"A 0.731\nB 0.5\n",
        b"Interest rose to 1.250\nin the spring.\n",
        b'{"id": "a", "value": 0.7310585}\n',
        b'measure {\n  key: "auc"\n  value: "0.866"\n}\n',
        b"\x89PNG\r\n\x1a\nSoftware\0Matplotlib",
        b"%PDF-1.5\n%\xd0\xd4 /PTEX.InfoDict (ROC and calibration curves by pan-verifier)",
        b'{\n "loss": {\n  "auc": 0.9\n }\n}',
    ],
)
def test_a_look_alike_is_not_ours(tmp_path, content):
    (tmp_path / "file").write_bytes(content)
    with pytest.raises(VerifierError, match=NOT_OURS):
        guard_outputs([tmp_path / "file"])


def test_an_empty_file_and_long_answers_may_go_but_no_link_or_pipe(tmp_path):
    (tmp_path / "empty").touch()
    (tmp_path / "long").write_text("problem-17 0.731\n" * 70_000)
    names = [f"text {number}" for number in range(500)]
    write_csv(tmp_path / "wide", [[MATRIX_CORNER, *names], *([n, *[-0.25] * 500] for n in names)])
    guard_outputs([tmp_path / "empty", tmp_path / "long", tmp_path / "wide"])
    (tmp_path / "link").symlink_to("empty")
    os.mkfifo(tmp_path / "pipe")
    for name in ("link", "pipe"):
        with pytest.raises(VerifierError, match="a link or a device"):
            guard_outputs([tmp_path / name])


def test_training_keeps_a_file_named_as_its_report(cli, training_corpus, tmp_path):
    command = "train", "-i", training_corpus, "-o", tmp_path / "models", "--work", tmp_path
    (tmp_path / "training-english-general.md").write_text("# Training report: my notes\n")
    assert NOT_OURS in cli(*command, "--recipe", "quick", "-j", "1").err
