"""The texts of the shipped model that weighs a language model as the other possible author."""

import re
from dataclasses import replace
from pathlib import Path

from verifier.corpus.authors import Authors, read_authors
from verifier.model.model import GENERAL
from verifier.strategies.machine import MACHINE
from verifier.suite.catalogue import find_tasks
from verifier.support.machine_summary import OTHER_WRITERS
from verifier.support.progress import Progress
from verifier.training.data.dataset import Source
from verifier.training.data.plans import Tell, as_domain, labelled_problems, source_of
from verifier.training.machine.recipe import MachineRecipe
from verifier.training.machine.samples import LabelledText, read_labelled
from verifier.training.machine.training import train_machine
from verifier.training.recipes.loading import load_as, load_recipe

# Outside English the corpora have one model, of 2023, which is too little to validate on.
LANGUAGE = "english"
NEWEST = (
    *("gpt-5-mini", "claude-sonnet-4-5", "gemini-2.5-flash", "deepseek-v3.2-exp"),
    *("kimi-k2-0905", "glm-4.5", "llama-4-maverick", "qwen3-4b"),
)

_LEARNERS = "essays"
# Each fold has students, and essays by models. Sources that share texts or writers share a fold.
_FOLDS = (
    ("slopscore", _LEARNERS, "imbd", "l2d", "speeches", "blogs", "abstracts", "mail"),
    ("biscope", "micusp", "coursework", "letters", "usenet", "restaurants"),
    ("outfox", "l2r", "addresses", "answers", "books", "novels", "irc"),
    ("shijaku", "mindner", "apteval", "journalism", "lists", "drama", "pamphlets"),
)
_STUDENTS = {
    "outfox": "school pupils",
    "shijaku, learners": "learners of English (Shijaku)",
    _LEARNERS: "learners of English (PAN 2014)",
    "micusp": "university students",
    "micusp, learners": "university students who are learners",
    "coursework": "university students with several papers",
}
# These have too few texts by people for a group of their own, and of the same kinds.
_JOINED = {"apteval": "l2d", "imbd": "l2d"}
# A model that is not listed is of the family that its name starts with.
_FAMILIES = {"gpt": "gpt|davinci|^o3|polaris", "gemini": "^gem"}
_TEXTS_A_DOMAIN = {"blogs": 1000, "journalism": 1000, "answers": 700, "coursework": 1000}
_TEXTS_OTHERWISE = 250


def train_shipped_machine(
    root: Path, models: Path, seed: int, tell: Tell, progress: Progress
) -> list[Path]:
    """The bundle that it went into, if there are texts to train it on."""
    if not (samples := machine_samples(root, tell)):
        tell(f"{root} holds no generated/{LANGUAGE}-SOURCE.jsonl, so '{MACHINE}' is kept as it is.")
        return []
    recipe = replace(load_as(MachineRecipe, MACHINE), refresh=False)
    return [
        train_machine(
            samples,
            recipe,
            LANGUAGE,
            models,
            newest=NEWEST,
            seed=seed,
            tell=tell,
            progress=progress,
        )
    ]


def machine_samples(root: Path, tell: Tell) -> list[LabelledText]:
    """Empty without generated/english-SOURCE.jsonl."""
    files = sorted(root.glob(f"**/generated/{LANGUAGE}-*.jsonl"))
    samples = [each for path in files for each in read_labelled(path)]
    if not samples:
        return []
    for path in sorted(root.glob(f"**/domains/{LANGUAGE}-*.jsonl")):
        source = Source(_short(path.stem), authors=read_authors(path, keep_all=True, tell=tell))
        most = _TEXTS_A_DOMAIN.get(source.name, _TEXTS_OTHERWISE)
        samples += _by_author(source.name, source.up_to(most).authors)
    for task, corpus in find_tasks(root, "training"):
        if task.label == "EE":
            source = source_of(_LEARNERS, labelled_problems(corpus))
            samples += _by_author(_LEARNERS, as_domain(source, load_recipe(GENERAL), tell).authors)
    return list(map(_placed, samples))


def _by_author(name: str, authors: Authors) -> list[LabelledText]:
    return [
        LabelledText(
            text,
            source=name,
            group=name,
            unit=f"{name} {author}",
            author=str(author),
            work=str(work),
            is_essay=name in _STUDENTS,
        )
        for author, works in enumerate(authors)
        for work, texts in enumerate(works)
        for text in texts
    ]


def _placed(sample: LabelledText) -> LabelledText:
    source, group = _short(sample.source), _short(sample.group)
    fold = next((n for n, own in enumerate(_FOLDS) if source in own), None)
    if sample.is_machine:
        listed = (name for name, each in _FAMILIES.items() if re.search(each, sample.writer))
        family = next(listed, re.split(r"[^a-z]", sample.writer.lower())[0])
        return replace(sample, source=source, group=source, fold=fold, family=family)
    group = _STUDENTS.get(group) or f"{OTHER_WRITERS} ({_JOINED.get(group, group)})"
    return replace(sample, source=source, group=group, fold=fold)


def _short(name: str) -> str:
    return name.removeprefix(f"{LANGUAGE}-")
