"""The ROC curve and the calibration curve."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from verifier.ratios.metrics import auc
from verifier.support.arrays import Bools, Floats
from verifier.support.errors import VerifierError
from verifier.support.files import atomic_path
from verifier.support.outputs import PLOT_MARK

_BINS = 10
# By this mark a later plot knows that it may replace the file.
_MARKED: dict[str, dict[str, Any]] = {
    **{kind: {"metadata": {"Creator": PLOT_MARK}} for kind in ("png", "svg", "pdf", "ps", "eps")},
    **{kind: {"pil_kwargs": {"comment": PLOT_MARK}} for kind in ("jpg", "jpeg")},
}


def roc_curve(truth: Bools, answers: Floats) -> tuple[Floats, Floats]:
    """The false and the true positive rate at each threshold, from the strictest."""
    thresholds = np.append(np.inf, np.unique(answers)[::-1])

    def rate(scores: Floats) -> Floats:
        return (len(scores) - np.sort(scores).searchsorted(thresholds)) / max(len(scores), 1)

    return rate(answers[~truth]), rate(answers[truth])


def calibration_curve(truth: Bools, answers: Floats) -> tuple[Floats, Floats]:
    """The mean answer and the share of same-author problems, in each tenth that has answers."""
    bins = np.minimum(answers * _BINS, _BINS - 1).astype(int)
    filled, sizes = np.unique(bins, return_counts=True)
    return np.bincount(bins, answers)[filled] / sizes, np.bincount(bins, truth)[filled] / sizes


def write_plots(path: Path, truth: Bools, systems: Mapping[str, Floats]) -> None:
    figure = Figure(figsize=(10, 5), layout="constrained")
    kind, kinds = path.suffix[1:].lower(), figure.canvas.get_supported_filetypes()
    if kind not in kinds:
        raise VerifierError(f"{path}: end the plot's name with .png, .svg or .pdf.")
    roc, calibration = figure.subplots(1, 2)
    for name, answers in systems.items():
        roc.plot(*roc_curve(truth, answers), label=f"AUC {auc(truth, answers):.3f}: {name[-40:]}")
        calibration.plot(*calibration_curve(truth, answers), marker="o")
    roc.set(title="ROC", xlabel="False positive rate", ylabel="True positive rate")
    calibration.set(title="Calibration", xlabel="Mean answer", ylabel="Share with the same author")
    for axes in (roc, calibration):
        axes.plot([0, 1], [0, 1], color="grey", linestyle=":")
    for text in roc.legend(loc="lower right").get_texts():
        text.set_parse_math(False)  # A file's name is not a formula.
    with atomic_path(path) as draft:
        figure.savefig(draft, format=kind, **_MARKED.get(kind, {}))
