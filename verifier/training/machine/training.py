"""Training a MachineModel and storing it in its language's bundle."""

import shutil
from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from tempfile import TemporaryDirectory

from verifier.case.language import detect_languages
from verifier.corpus import language_name
from verifier.corpus.languages import choose_folder
from verifier.model.bundle import MANIFEST, Bundle, find_bundles, store_parts
from verifier.strategies.machine import MACHINE
from verifier.support.errors import VerifierError
from verifier.support.files import ensure_writable
from verifier.support.progress import Progress
from verifier.text.document import Document
from verifier.text.hashing import digest
from verifier.text.normalise import TYPOGRAPHY
from verifier.training.data.plans import Tell
from verifier.training.machine.fitting import MachineFit, MachineTraining
from verifier.training.machine.recipe import MachineRecipe
from verifier.training.machine.samples import WRITTEN, LabelledText, read_samples
from verifier.training.recipes.loading import load_as

# Only a refresh reads it, so it is stored apart.
ORIGINS = "machine-origins"
# With 100 people's texts and no false flag, the true rate may still be 3%.
_FEWEST_BY_PEOPLE, _FEWEST_BY_MODELS = 100, 20
_LANGUAGE_SAMPLE = 50


def train_on_files(
    paths: Sequence[Path],
    generated: Sequence[Path],
    recipe: Path,
    language: str | None,
    encoding: str,
    models: Path,
    seed: int,
    tell: Tell,
    progress: Progress,
) -> Path:
    loaded, samples = load_as(MachineRecipe, recipe), read_samples(paths, generated, encoding, tell)
    if not samples:
        raise VerifierError("There are no texts to train on.")
    if not language:
        texts = sorted((each.text for each in samples), key=digest)[:_LANGUAGE_SAMPLE]
        language, *others = detect_languages(texts)
        if others:
            tell(f"Warning: the texts are taken as {language}, but some seem {', '.join(others)}.")
    named = language_name(language)
    return train_machine(samples, loaded, named, models, seed=seed, tell=tell, progress=progress)


def train_machine(
    samples: Sequence[LabelledText],
    recipe: MachineRecipe,
    language: str,
    models: Path,
    *,
    newest: Sequence[str] = (),
    seed: int,
    tell: Tell,
    progress: Progress,
) -> Path:
    """Return the bundle. If `models` has none for the language, it gets a copy of the shipped one.

    `newest` are the models to name as the newest seen. By default they are all the samples'.
    """
    present = [path.parent.name for path in models.glob(f"*/{MANIFEST}")]
    folder = models / (choose_folder(language, present) or language)
    folder = models if (models / MANIFEST).exists() else folder
    ensure_writable(models)
    host = Bundle.open(folder) if (folder / MANIFEST).exists() else _shipped(language)
    if host.language != language:
        raise VerifierError(
            f"{folder} is a bundle for {host.language}, and the texts are {language}."
        )
    if host.folder != folder and folder.exists() and (folder.is_file() or any(folder.iterdir())):
        raise VerifierError(f"{folder} is not a bundle, and is not empty. Choose another folder.")
    # Always from the shipped model: one that has seen the samples could not be tested on them.
    start = _start(_shipped(language)) if recipe.refresh else None
    usable = _usable(samples, recipe, tell)
    writers = {each.writer for each in usable if each.is_machine}
    named = [name for name in newest if name in writers] or sorted(writers)
    fit = MachineTraining.of(usable, recipe, start, seed).fit(named, seed, progress)

    validation = fit.model.validation
    tell(f"Measured on {validation.basis}.")
    tell(f"{validation.misses} {validation.errors}")
    sources = sorted(Counter(each.source for each in usable).items())
    about = {
        "recipe": asdict(recipe),
        "seed": seed,
        "corpora": [{"name": name, "texts": texts} for name, texts in sources],
        "fingerprint": f"{digest(*(each.text for each in usable)):016x}",
        "validation": fit.figures,
    }
    if host.folder != folder:
        with TemporaryDirectory(dir=models) as scratch:
            copy = shutil.copytree(
                host.folder, Path(scratch, language), copy_function=shutil.copyfile
            )
            Path(copy).chmod(0o755)
            Path(copy).replace(folder)
    store_parts(folder, {MACHINE: fit.model}, about)
    store_parts(folder, {ORIGINS: fit.origins}, {"part of": MACHINE})
    return folder


def _shipped(language: str) -> Bundle:
    folders = find_bundles(None)
    if not (name := choose_folder(language, folders)):
        raise VerifierError(f"There is no bundle for {language} to add to. Train one first.")
    return Bundle.open(folders[name])


def _start(bundle: Bundle) -> MachineFit:
    if MACHINE not in bundle.resources:
        raise VerifierError(
            f"No model for {bundle.language} is shipped, so there is none to refresh. To train one "
            'anew, write a recipe with base = "machine" and refresh = false.'
        )
    return MachineFit(bundle.part(MACHINE), bundle.part(ORIGINS), {})


def _usable(
    samples: Sequence[LabelledText], recipe: MachineRecipe, tell: Tell
) -> list[LabelledText]:
    """The distinct texts of a length that it answers for, in an order set by their content."""
    (fewest, most), distinct, unfit = recipe.lengths, dict[int, LabelledText](), 0
    for each in sorted(samples, key=digest):
        document = Document(each.text, TYPOGRAPHY)
        if not fewest <= document.length <= most:
            unfit += 1
        elif distinct.setdefault(document.fingerprint, each).is_machine != each.is_machine:
            opening = " ".join(each.text.split()[:8])
            raise VerifierError(f"“{opening}…” is given both as a person's text and as a model's.")
    usable = [distinct[key] for key in sorted(distinct)]
    if repeats := len(samples) - unfit - len(usable):
        tell(f"Warning: texts left out because they repeat others: {repeats:,}.")
    if unfit:
        tell(f"Warning: texts left out for not having {fewest} to {most:,} words: {unfit:,}.")
    by_people = sum(s.is_essay and not s.is_machine for s in usable)
    by_models = sum(s.is_essay and s.is_machine and s.how == WRITTEN for s in usable)
    if recipe.refresh:
        by_models = sum(each.is_machine for each in usable)
    if by_people < _FEWEST_BY_PEOPLE or by_models < _FEWEST_BY_MODELS:
        raise VerifierError(
            f"This needs {_FEWEST_BY_MODELS} essays by language models (--generated) and, to count "
            f"false flags on, {_FEWEST_BY_PEOPLE} by people, such as your students' earlier work. "
            f"There are {by_models:,} and {by_people:,}."
        )
    return usable
