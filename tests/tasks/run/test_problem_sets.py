import json
import subprocess
import sys
from itertools import combinations

import pytest

from scripts.image import write_other_tasks
from tests.synthetic import write
from verifier import Verifier, VerifierError
from verifier.corpus import find_corpora
from verifier.tasks.results.attribution import OUTSIDER, AttributedText, Candidate
from verifier.tasks.run.authors import predicted_authors
from verifier.tasks.run.scoring import average_precision, macro_f1

NAMES = ["candidate1", "candidate2", "candidate3"]


def save(root, files):
    for name, content in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        text = content if isinstance(content, str | bytes) else json.dumps(content)
        (root / name).write_bytes(text.encode() if isinstance(text, str) else text)
    return root


def attribution(root, *problems):
    """Each candidate wrote the unknown text with their number."""
    info = {"unknown-folder": "unknown", "candidate-authors": [{"author-name": n} for n in NAMES]}
    truth = [{"unknown-text": f"u{n}.txt", "true-author": name} for n, name in enumerate(NAMES)]
    files = {"problem-info.json": info, "ground-truth.json": {"ground_truth": truth}}
    for n, name in enumerate(NAMES):
        files |= {f"{name}/known0000{k}.txt": write(200 + n, k, 400) for k in range(3)}
        files[f"unknown/u{n}.txt"] = write(200 + n, 9, 500)
    for problem in problems:
        save(root / problem, files)
    listed = [{"problem-name": problem, "language": "en"} for problem in problems]
    return save(root, {"collection-info.json": listed})


def clustering(root):
    files = {f"p1/d{n}.txt": write(200 + n % 2, n, 600) for n in range(8)}
    truth = [[{"document": f"d{n}.txt"} for n in range(first, 8, 2)] for first in (0, 1)]
    listed = [{"language": "en", "genre": "articles", "folder": "p1"}]
    return save(root, files | {"info.json": listed, "truth/p1/clustering.json": truth})


def read(path):
    return json.loads(path.read_bytes())


def answers(folder, problem):
    rows = read(folder / f"answers-{problem}.json")
    return {row["unknown-text"]: row["predicted-author"] for row in rows}


@pytest.fixture
def run(cli, models, tmp_path):
    return lambda corpus, *options: cli(
        "run", "-i", corpus, "-o", tmp_path / "out", "-m", models, *options
    )


def test_attribution_is_answered_and_scored_and_may_be_done_again(run, cli, tmp_path):
    corpus, out = attribution(tmp_path / "in", "p1", "p2"), tmp_path / "out"
    for _ in range(2):
        assert run(corpus).code == 0
        scored = cli("evaluate", "--truth", corpus, "--answers", out, "--json", "-o", tmp_path)
    assert answers(out, "p2") == {f"u{n}.txt": name for n, name in enumerate(NAMES)}
    assert json.loads(scored.out)["macro_f1"] == 1
    assert 'key: "macro_f1"\n  value: "1.000"' in (tmp_path / "evaluation.prototext").read_text()
    (out / "answers-p2.json").unlink()
    scored = cli("evaluate", "--truth", corpus, "--answers", out, "--json")
    assert (json.loads(scored.out)["macro_f1"], "lacks 3 of the 3" in scored.err) == (0.5, True)


def test_no_bad_text_or_problem_sinks_the_rest(run, tmp_path):
    corpus = attribution(tmp_path / "in", "p1", "p2", "p3")
    odd = {"empty": "", "binary": b"\0\1\2" * 50, "short": "Two words", "loud": write(1, 1).upper()}
    save(corpus / "p1", {f"unknown/{name}.txt": text for name, text in odd.items()})
    save(corpus, {"p1/candidate1/known9.txt": b"\0\1\2" * 50, "p2/problem-info.json": "{"})
    for known in (corpus / "p3").glob("candidate[23]/*"):
        known.write_text("")
    result, out = run(corpus, "--outsider", "0"), tmp_path / "out"
    assert (result.code, "0 of 3 problems read" in result.out) == (1, True)
    first = answers(out, "p1")
    assert [first.pop(f"u{n}.txt") for n in range(3)] == NAMES
    assert first.keys() == {f"{name}.txt" for name in odd}
    assert set(first.values()) <= set(NAMES)
    assert (answers(out, "p2"), len(answers(out, "p3"))) == ({}, 3)
    assert all(name in result.err for name in ("empty.txt", "known9.txt", "not valid JSON"))


def test_clustering_is_answered_and_scored(run, cli, tmp_path):
    corpus, out = clustering(tmp_path / "in"), tmp_path / "out"
    save(corpus, {"p1/empty.txt": "", "p1/twin.txt": (corpus / "p1/d0.txt").read_text()})
    for _ in range(2):
        assert run(corpus).code == 1
    clusters = [{row["document"] for row in each} for each in read(out / "p1/clustering.json")]
    names = sorted(path.name for path in (corpus / "p1").iterdir())
    assert sorted(name for each in clusters for name in each) == names
    assert {"empty.txt"} in clusters
    assert any({"d0.txt", "twin.txt"} <= each for each in clusters)
    links = {(r["document1"], r["document2"]): r["score"] for r in read(out / "p1/ranking.json")}
    assert sorted(links) == list(combinations(names, 2))
    assert list(links.values()) == sorted(links.values(), reverse=True)
    assert links["d0.txt", "twin.txt"] == 1 > links["d1.txt", "d3.txt"] > links["d1.txt", "d2.txt"]

    (corpus / "p1/twin.txt").unlink()
    run(corpus)
    figures = json.loads(cli("evaluate", "--truth", corpus, "--answers", out, "--json").out)
    assert min(figures["bcubed_precision"], figures["map"]) > 0.9


def test_neither_task_needs_an_extra(tmp_path):
    """The image has none."""
    absent = "sys.modules.update(dict.fromkeys(['sklearn', 'jinja2', 'matplotlib', 'lxml']))"
    script = f"import sys; {absent}; from verifier import Verifier; Verifier().run(*sys.argv[1:])"
    corpus, out = write_other_tasks(tmp_path / "in"), tmp_path / "out"
    subprocess.run([sys.executable, "-c", script, corpus, out], check=True)
    assert answers(out / "attribution", "problem00001")["first.txt"] == "F"
    assert len(read(out / "clustering/problem001/ranking.json")) == 21


def test_the_truth_of_clustering_is_never_replaced(models, tmp_path):
    corpus = clustering(tmp_path)
    with pytest.raises(VerifierError, match="not one of this program's earlier results"):
        Verifier(models).run(corpus, corpus / "truth")


def test_a_folder_may_hold_several_tasks(run, corpus, tmp_path):
    attribution(tmp_path / "pan18", "p1")
    assert run(tmp_path).code == 0
    written = {str(path.relative_to(tmp_path)) for path in (tmp_path / "out").glob("*/*")}
    assert written == {"out/corpus/answers.txt", "out/pan18/answers-p1.json"}
    with pytest.raises(VerifierError, match="attribution problems, which only `run` takes"):
        find_corpora(tmp_path / "pan18")


@pytest.mark.parametrize(
    "option", ["--system=frery14", "--pan13", "--details=d.csv", "--outsider=1", "--outsider=nan"]
)
def test_options_that_mean_nothing_here_are_refused(run, tmp_path, option):
    result = run(attribution(tmp_path / "in", "p1"), option)
    assert (result.code, option.partition("=")[0] in result.err) == (2, True)
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize("listed", [[], {}, [1], [{"problem-name": "../up"}], "[", [{"a": "b"}]])
def test_a_bad_list_of_problems_is_refused(run, tmp_path, listed):
    result = run(save(tmp_path / "in", {"collection-info.json": listed}))
    assert (result.code, "collection-info.json" in result.err) == (2, True)


@pytest.mark.parametrize(
    ("name", "content", "task"),
    [
        ("easy/train/problem-1.txt", "Text.", "style change detection"),
        ("en/1a2b.xml", '<author lang="en">\n<documents>', "author profiling"),
        ("problem001/same-author01.txt", "Text.", "obfuscation"),
        ("susp/suspicious-document00001.txt", "Text.", "plagiarism"),
        ("dataset.jsonl", {"id": 1, "text": "Text."}, "generated text"),
        ("input.jsonl", {"id": 1, "text1": "One.", "text2": "Two."}, "generated text"),
        ("LargeTrain.xml", "<training><text file='a'>", "attribution of 2011"),
        ("12AtrainA1.txt", "Text.", "attribution of 2012"),
    ],
)
def test_another_task_is_named(run, tmp_path, name, content, task):
    result = run(save(tmp_path / "in", {name: content}))
    assert (result.code, task in result.err, "does not answer" in result.err) == (2, True, True)


def weighed(*ratios):
    """A text with these likelihood ratios for the candidates, under the default prior."""
    odds = [ratio * (1 - OUTSIDER) / len(ratios) for ratio in ratios]
    total = sum(odds) + OUTSIDER
    each = [Candidate(name, 1, own / total) for name, own in zip(NAMES, odds, strict=True)]
    ranked = tuple(sorted(each, key=lambda candidate: -candidate.probability))
    return AttributedText("", None, ranked, OUTSIDER / total, "", 0, ())


def test_the_texts_show_whether_a_problem_is_open():
    own, strange = weighed(0.01, 300, 0.01), weighed(0.002, 0.001, 0.001)
    assert predicted_authors(NAMES, [own] * 6 + [strange] * 4 + [None], None) == (
        ["candidate2"] * 6 + ["<UNK>"] * 5,
        "Answered as an open set, since 4 of 10 texts point to someone else. 4 get <UNK>. "
        "Texts that could not be weighed (1) get <UNK>, on no evidence.",
    )
    doubtful = [own] * 19 + [weighed(0.1, 0.05, 0.05), None]
    closed = ["candidate2"] * 19 + ["candidate1", "candidate2"]
    assert predicted_authors(NAMES, doubtful, None)[0] == closed
    assert predicted_authors(NAMES, doubtful, 0.5)[0][19] == "<UNK>"
    # At even odds, a ratio of 3 for one of three candidates makes them 50% probable.
    pair = [weighed(2.95, 0, 0), weighed(3.05, 0, 0)]
    assert predicted_authors(NAMES, pair, 0.5)[0] == ["<UNK>", "candidate1"]
    assert predicted_authors(NAMES, [strange] * 9, 0)[0] == ["candidate1"] * 9


def test_macro_f1_leaves_out_someone_else():
    truth = dict(zip("12345", ["a", "a", "b", "<UNK>", "<UNK>"], strict=True))
    given = dict(zip("134", ["a", "b", "b"], strict=True))
    # Precision and recall are 1 and 1/2 for a, and 1/2 and 1 for b.
    assert macro_f1(truth, given) == pytest.approx(2 / 3)


def test_average_precision():
    truth = {"a": 0, "b": 0, "c": 0, "d": 1}
    # Of three true links, one comes first, one third, and one never.
    links = [("c", "a", 0.2), ("a", "b", 0.9), ("a", "d", 0.5), ("b", "a", 0.9)]
    assert average_precision(truth, links) == pytest.approx((1 + 2 / 3) / 3)
    tied = [(a, b, 0.5) for a, b in combinations("abcd", 2)]
    assert average_precision(truth, tied) == average_precision(truth, tied[::-1]) == 0.5
