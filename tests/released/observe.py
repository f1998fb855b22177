"""What a release shows to the outside, seen through its public API and command line alone.

Run with a release's own code first on the path, it prints the record that the tests compare with:

    PYTHONPATH=CHECKOUT python tests/released/observe.py CHECKOUT/models > record.json
"""

import contextlib
import csv
import io
import json
import re
import sys
import tempfile
import tomllib
from pathlib import Path

import typer

from verifier import Verifier
from verifier.cli.app import app, main

TEXTS = tomllib.loads(Path(__file__).with_name("texts.toml").read_text(encoding="utf-8"))
# The known texts and the unknown of each problem.
PROBLEMS = (((0,), 1), ((0, 1), 2), ((2,), 3))


def write_corpus(folder, language):
    texts = TEXTS[language]
    for number, (known, unknown) in enumerate(PROBLEMS):
        (problem := folder / f"P{number}").mkdir(parents=True)
        for name, index in (*((f"known0{i + 1}", i) for i in known), ("unknown", unknown)):
            (problem / f"{name}.txt").write_text(texts[index], encoding="utf-8")
    (folder / "truth.txt").write_text("P0 Y\nP1 N\nP2 Y\n")
    return folder


def write_background(folder, language):
    """Enough texts for a Reference of their own: sentences of the four, every other word first."""
    sentences = [each for text in TEXTS[language] for each in re.split(r"(?<=\.) ", text)]
    folder.mkdir(parents=True)
    for first in range(24):
        chosen = (sentences[(first + step) % len(sentences)] for step in (0, 3, 7, 12, 18))
        # A text that shared long runs of words with the case would be left out of its Reference.
        halves = (each.split()[start::2] for each in chosen for start in (0, 1))
        text = " ".join(word for half in halves for word in half)
        (folder / f"{first}.txt").write_text(text, encoding="utf-8")
    return folder


def answers(models, bundle, genre, scratch):
    """For each way to get a Reference: the mode, `run`'s answers and learners, and `compare`."""
    language = "french" if bundle == "other" else bundle
    corpus, texts = write_corpus(scratch / "corpus", language), TEXTS[language]
    background = write_background(scratch / "background", language)
    ways = {"stored": {}, "blended": {"adapt": True}, "own": {"reference": background}}
    seen = {}
    for way, options in ways.items():
        verifier = Verifier(models, language=language, genre=genre, **options)
        verifier.run(corpus, scratch / way, details=(details := scratch / f"{way}.csv"), jobs=1)
        with details.open(encoding="utf-8", newline="") as file:
            rows = list(csv.DictReader(file))
        comparison = verifier.compare(texts[:2], texts[3])
        seen[way] = {
            "mode": rows[0]["mode"],
            "run": list({row["id"]: float(row["answer"]) for row in rows}.values()),
            # An answer inside the band of abstention would hide a change in the scores beneath.
            "learners": [float(row["score"]) for row in rows if row["id"] == "P0"],
            "compare": [round(comparison.probability, 4), round(comparison.log10_lr, 4)],
        }
    return seen


def flags(command=None, name="verifier"):
    """Each command's options, and those of them that must be given."""
    command = command or typer.main.get_command(app)
    if hasattr(command, "commands"):
        inner = (flags(each, f"{name} {key}") for key, each in command.commands.items())
        return {key: value for each in inner for key, value in each.items()}
    options = [each for each in command.params if each.param_type_name == "option"]
    return {
        name: {
            "options": sorted(flag for each in options for flag in each.opts),
            "required": sorted(each.opts[0] for each in options if each.required),
            "arguments": len(command.params) - len(options),
        }
    }


def formats(models, scratch):
    """The shape of everything that a program might read: lines with digits as 9, and JSON keys."""
    corpus, texts = write_corpus(scratch / "corpus", "english"), TEXTS["english"]
    pairs = scratch / "stream" / "pairs.jsonl"
    pairs.parent.mkdir()
    pairs.write_text(json.dumps({"id": "a", "pair": texts[2:]}) + "\n")
    out, model = scratch / "out", ("-m", models, "--language", "english")
    _printed("run", "-i", corpus, "-o", out, "--details", out / "details.csv", *model)
    _printed("run", "-i", pairs.parent, "-o", out, *model)
    evaluate = ("evaluate", "--truth", corpus / "truth.txt", "--answers", out / "answers.txt")
    compare = ("compare", "-k", corpus / "P0/known01.txt", corpus / "P0/unknown.txt", *model)
    paired = (*evaluate, "--against", out / "answers.txt", "-o", out)
    return {
        "answers.txt": re.sub(r"\d", "9", (out / "answers.txt").read_text()).splitlines(),
        "answers.jsonl": _keys(json.loads((out / "answers.jsonl").read_text())),
        "details.csv": (out / "details.csv").read_text(encoding="utf-8").split("\n")[0].split(","),
        "evaluate --json": _keys(json.loads(_printed(*paired, "--json"))),
        "evaluation.prototext": re.findall(
            r'key: "(.*)"', (out / "evaluation.prototext").read_text()
        ),
        "compare --json": _keys(json.loads(_printed(*compare, "--json"))),
        "inspect --json": _keys(json.loads(_printed("inspect", models / "other", "--json")), 4),
    }


def _printed(*arguments):
    with (
        contextlib.redirect_stdout(out := io.StringIO()),
        contextlib.redirect_stderr(io.StringIO()),
        contextlib.suppress(SystemExit),
    ):
        main(list(map(str, arguments)))
    return out.getvalue()


def _keys(data, depth=2, path=""):
    if not isinstance(data, dict) or not depth:
        return [f"{path}: {type(data).__name__}"]
    return [line for key, item in data.items() for line in _keys(item, depth - 1, f"{path}/{key}")]


def _record(models, scratch):
    stored = {
        f"{path.parent.name}/{genre}": answers(
            models, path.parent.name, genre, scratch / path.parent.name / genre
        )
        for path in sorted(models.glob("*/manifest.json"))
        if path.parent.name in (*TEXTS, "other")
        for genre in json.loads(path.read_text())["models"]
    }
    return {"answers": stored, "flags": flags(), "formats": formats(models, scratch)}


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        record = json.dumps(_record(Path(sys.argv[1]), Path(folder)), indent=1)
    sys.stdout.write(re.sub(r"\[[^][]*\]", lambda m: " ".join(m[0].split()), record) + "\n")
