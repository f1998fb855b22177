"""The training report: how each search went, and how the strategies compare."""

import re
from collections.abc import Iterator
from pathlib import Path

from verifier.model.learner import describe
from verifier.support.files import atomic_writer
from verifier.training.data.plans import ModelPlan
from verifier.training.fitting import Fit

_FIGURES = ("auc", "c_at_1", "final", "cllr")


def report_path(folder: Path, plan: ModelPlan) -> Path:
    return folder / f"training-{_name(plan)}.md"


def write_training_report(folder: Path, plan: ModelPlan, fitted: Fit) -> None:
    with atomic_writer(report_path(folder, plan)) as file:
        file.writelines(f"{line}\n" for line in _lines(_name(plan), fitted))


def _name(plan: ModelPlan) -> str:
    return re.sub(r"\W+", "-", plan.name)


def _lines(name: str, fitted: Fit) -> Iterator[str]:
    yield f"# Training report: {name}\n"
    yield "Each strategy is scored on the half of the authors that it was not tuned on. The"
    yield "combinations were chosen on these problems. For held-out figures: verifier validate\n"
    yield "| | AUC | c@1 | AUC x c@1 | Cllr | Best learners |\n|---|---|---|---|---|---|"
    combined = {f"combined, {m}": each for m, each in fitted.figures["cross_validated"].items()}
    for label, figures in (fitted.figures["strategies"] | combined).items():
        learners = fitted.alone[label].learners if label in fitted.alone else ()
        best = "; ".join(describe(learner.strategy) for learner in learners)
        yield f"| {label} | {' | '.join(f'{figures[key]:.3f}' for key in _FIGURES)} | {best} |"
    for search, history in fitted.histories.items():
        yield f"\n## Fitness by generation: {search}\n"
        yield "| Stage | Generation | Best | Mean | |\n|---|---|---|---|---|"
        for each in history:
            bar = "█" * round(30 * max(each.mean, 0))
            place = f"{each.stage + 1} | {each.index + 1}"
            yield f"| {place} | {each.best:.3f} | {each.mean:.3f} | {bar} |"
