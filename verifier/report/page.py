"""The report: one HTML file with no scripts and nothing to fetch."""

import shlex
from collections.abc import Iterator
from importlib.metadata import version
from itertools import groupby
from pathlib import Path
from typing import Any

import numpy as np
from jinja2 import Environment, PackageLoader, StrictUndefined

from verifier.answering.compare import VERBAL_SCALE, Examination
from verifier.answering.run import Options
from verifier.model.learner import describe
from verifier.report.evidence import Breakdown
from verifier.support.arrays import Floats
from verifier.support.files import atomic_writer
from verifier.text.document import Document

_HABITS = 10
_BINS = 24
# A page of a whole novel, marked word by word, is more than a browser or a reader wants.
_SHOWN_TOKENS = 6000


def write_report(
    path: Path, examination: Examination, options: Options, models: Path | None, encoding: str
) -> None:
    evidence, route, exhibits = Breakdown(examination), examination.route, examination.exhibits
    learners = zip(
        route.ensemble.learners, examination.scores[0], evidence.learner_shares, strict=True
    )
    templates = Environment(
        loader=PackageLoader("verifier.report", ""), autoescape=True, undefined=StrictUndefined
    )
    page = templates.get_template("page.html").render(
        result=examination.comparison,
        route=route,
        entry=route.bundle.entries[route.genre],
        largest_ratio=10**examination.bound,
        scale=VERBAL_SCALE[::-1],
        chart=_chart(examination),
        learners=sorted(
            ((describe(each.strategy), score, share) for each, score, share in learners),
            key=lambda row: -abs(row[2]),
        ),
        baseline=evidence.baseline,
        habits={"For": evidence.habits(_HABITS, 1), "Against": evidence.habits(_HABITS, -1)},
        texts=[
            {
                "exhibit": each,
                "is_unknown": each is exhibits.unknown,
                **_marked(each.text, evidence),
            }
            for each in (exhibits.unknown, *exhibits.known)
        ],
        command=_command(examination, options, models, encoding),
        version=version("pan-verifier"),
    )
    with atomic_writer(path) as file:
        file.write(page.encode(errors="replace").decode())


def _chart(examination: Examination) -> dict[str, Any] | None:
    """Histograms of the training problems' log10 ratios. Places run from 0 to 1."""
    ensemble, bound = examination.route.ensemble, examination.bound
    if not bound:
        return None

    def log10_lr(probabilities: Floats) -> Floats:
        clipped = probabilities.astype(float).clip(1e-9, 1 - 1e-9)
        return np.asarray(np.log10(clipped / (1 - clipped)).clip(-bound, bound))

    own = examination.comparison.log10_lr
    classes = {
        "same": log10_lr(ensemble.same_scores),
        "different": log10_lr(ensemble.different_scores),
    }
    shares = {k: np.histogram(v, _BINS, (-bound, bound))[0] / len(v) for k, v in classes.items()}
    tallest = max(each.max() for each in shares.values())
    return {
        "bars": {name: (each / tallest).tolist() for name, each in shares.items()},
        "below": {name: float((scores < own).mean()) for name, scores in classes.items()},
        "place": (own + bound) / (2 * bound),
        "ticks": [(t, (t + bound) / (2 * bound)) for t in range(-int(bound), int(bound) + 1)],
    }


def _marked(text: str, evidence: Breakdown) -> dict[str, Any]:
    """The text in runs, each with a level from -2 (against) to 2 (for)."""
    document = Document(text)
    if not document.length:
        return {"runs": [(0, document.text)], "words": 0, "is_cut": False}
    shares = evidence.token_shares(document)
    strong, stronger = np.quantile(np.abs(shares), [0.75, 0.93])
    levels = np.sign(shares) * np.add(np.abs(shares) > strong, np.abs(shares) > stronger, dtype=int)
    borders = [*document.tokens.starts.tolist(), len(document.text)]

    def runs() -> Iterator[tuple[int, str]]:
        start = 0
        for level, tokens in groupby(levels[:_SHOWN_TOKENS].astype(int).tolist()):
            end = start + len(list(tokens))
            yield level, document.text[borders[start] : borders[end]]
            start = end

    return {"runs": list(runs()), "words": document.length, "is_cut": len(levels) > _SHOWN_TOKENS}


def _command(examination: Examination, options: Options, models: Path | None, encoding: str) -> str:
    route, exhibits = examination.route, examination.exhibits
    words = ["verifier", "compare", "--language", route.language, "--genre", route.genre]
    words += ["--models", str(models)] if models else []
    words += ["--reference", options.background.name] if options.background else []
    words += ["--adapt"] * options.adapt + ["--keep-all"] * options.keep_all
    words += ["--encoding", encoding]
    known = (str(each.path or each.name) for each in exhibits.known)
    words += [word for name in dict.fromkeys(known) for word in ("-k", name)]
    return shlex.join([*words, "--", exhibits.unknown.name])
