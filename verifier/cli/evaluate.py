import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Option

from verifier.cli import options
from verifier.cli.console import show, show_table, tell
from verifier.support.errors import require_extra

if TYPE_CHECKING:
    from verifier.support.arrays import Floats


def evaluate(
    truth: Annotated[Path, Option(help="truth.txt or truth.jsonl.")],
    answers: Annotated[Path, Option(help="answers.txt or answers.jsonl.")],
    against: Annotated[Path | None, Option(help="Other answers, for a paired test.")] = None,
    as_json: options.AsJson = False,
    output: Annotated[
        Path | None, Option("-o", "--output", help="A folder for evaluation.prototext.")
    ] = None,
    plot: Annotated[Path | None, Option(help="An image of the ROC and calibration curves.")] = None,
) -> None:
    """Score answers with PAN's metrics and Cllr, with bootstrap intervals."""
    import numpy as np

    from verifier.corpus import read_truth
    from verifier.evaluation.intervals import bootstrap_intervals, paired_test
    from verifier.evaluation.metrics import score_all
    from verifier.evaluation.prototext import write_prototext

    if plot:
        require_extra("report", "A plot")
    labels = read_truth(truth)
    same = np.array(list(labels.values()))
    if same.all() or not same.any():
        tell(f"Warning: {truth} has one class only, so AUC is given as 0.5.")
    systems = {str(path): aligned(labels, path) for path in (answers, against) if path}
    own = systems[str(answers)]
    figures, intervals = score_all(same, own), bootstrap_intervals(same, own)
    result: dict[str, Any] = {**figures, "problems": len(same), "intervals": intervals}
    columns: dict[str, Any] = {
        "Value": figures,
        "95% interval": {k: f"{a:.3f}-{b:.3f}" for k, (a, b) in intervals.items()},
    }
    if against:
        other = systems[str(against)]
        result |= {"against": score_all(same, other), "p_values": paired_test(same, own, other)}
        columns |= {"Against": result["against"], "p": result["p_values"]}

    if output:
        write_prototext(output / "evaluation.prototext", figures)
    if plot:
        from verifier.evaluation.plots import write_plots

        write_plots(plot, same, systems)
    if as_json:
        show(json.dumps(result, indent=2))
    else:
        show_table(["Metric", *columns], ([k, *(c[k] for c in columns.values())] for k in figures))


def aligned(truth: dict[str, bool], path: Path) -> "Floats":
    """The answers in the truth's order. As at PAN, a missing one counts as 0.5."""
    import numpy as np

    from verifier.corpus import read_answers

    answers = read_answers(path)
    if missing := len(truth.keys() - answers.keys()):
        tell(f"Warning: {path} lacks {missing} of the {len(truth)} problems, which count as 0.5.")
    if unknown := sorted(answers.keys() - truth.keys()):
        tell(f"Warning: {path} has {len(unknown)} ids that the truth lacks, such as {unknown[0]}.")
    return np.array([answers.get(name, 0.5) for name in truth])
