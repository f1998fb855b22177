"""A made-up language model, which writes like the made-up authors but favours some words."""

import json
import shutil
from functools import cache
from random import Random

from tests.synthetic import write
from verifier import train

FAVOURED = ("moreover", "crucial", "fostering", "landscape")


def generate(number, words=300, favoured=FAVOURED, rate=0.04):
    chance = Random(number)
    tokens = write(5000 + number, 0, words).split()
    return " ".join(chance.choice(favoured) if chance.random() < rate else t for t in tokens)


@cache
def people(first=1000, count=50):
    everyone = range(first, first + count)
    return [
        {"writer": "human", "author": a, "text": write(a, n, 300)}
        for a in everyone
        for n in range(3)
    ]


def labelled(path, rows):
    path.write_text("\n".join(map(json.dumps, rows)), encoding="utf-8")
    return path


def train_anew(root, models, rows=None):
    """A copy of `models` with a model that was trained on these rows, or on the usual ones."""
    usual = [{"writer": "parrot-1", "text": generate(number)} for number in range(80)]
    (recipe := root / "anew.toml").write_text('base = "machine"\nrefresh = false\n')
    samples = labelled(root / "samples.jsonl", rows or [*people(), *usual])
    train(samples, shutil.copytree(models, root / "models"), recipe=recipe, language="english")
    return root / "models"
