import json
from pathlib import Path
from statistics import fmean
from typing import TYPE_CHECKING, Annotated, Any

from typer import Option

from verifier.cli import options
from verifier.cli.console import show, show_table, tell
from verifier.support.errors import VerifierError, require_extra

if TYPE_CHECKING:
    from verifier.support.arrays import Floats


def evaluate(
    truth: Annotated[
        Path,
        Option(help="truth.txt, truth.jsonl, or a folder of attribution or clustering problems."),
    ],
    answers: Annotated[
        Path,
        Option(help="answers.txt (2013's too), answers.jsonl, or the folder that `run` wrote."),
    ],
    against: Annotated[Path | None, Option(help="Other answers, for a paired test.")] = None,
    as_json: options.AsJson = False,
    output: Annotated[
        Path | None, Option("-o", "--output", help="A folder for evaluation.prototext.")
    ] = None,
    plot: Annotated[Path | None, Option(help="An image of the ROC and calibration curves.")] = None,
) -> None:
    """Score answers with PAN's metrics and Cllr, with bootstrap intervals.

    Attribution is scored by macro-F1, and clustering by BCubed F and mean average precision.
    """
    if truth.is_dir():
        if against or plot:
            raise VerifierError("--against and --plot are for verification, whose truth is a file.")
        evaluate_problems(truth.resolve(), answers, as_json, output)
        return

    import numpy as np

    from verifier.corpus import read_truth
    from verifier.ratios.intervals import bootstrap_intervals, paired_test
    from verifier.ratios.metrics import METRICS, overall_2020, score_all
    from verifier.report.prototext import write_prototext
    from verifier.support.outputs import guard_outputs

    if plot:
        require_extra("report", "A plot")
    guard_outputs([output and output / "evaluation.prototext", plot], [truth, answers, against])
    labels = read_truth(truth)
    same = np.array(list(labels.values()))
    if same.all() or not same.any():
        tell(f"Warning: {truth} has one class only, so AUC is given as 0.5.")
    systems = {str(path): aligned(labels, path) for path in (answers, against) if path}
    own = systems[str(answers)]
    metrics = {**METRICS, "overall_2020": overall_2020}
    figures = score_all(same, own, metrics)
    intervals = bootstrap_intervals(same, own, metrics=metrics)
    result: dict[str, Any] = {**figures, "problems": len(same), "intervals": intervals}
    columns: dict[str, Any] = {
        "Value": figures,
        "95% interval": {k: f"{a:.3f}-{b:.3f}" for k, (a, b) in intervals.items()},
    }
    if against:
        other = systems[str(against)]
        result["against"] = score_all(same, other, metrics)
        result["p_values"] = paired_test(same, own, other, metrics=metrics)
        columns |= {"Against": result["against"], "p": result["p_values"]}

    if output:
        write_prototext(output / "evaluation.prototext", figures)
    if plot:
        from verifier.report.plots import write_plots

        write_plots(plot, same, systems)
    if as_json:
        show(json.dumps(result, indent=2))
    else:
        show_table(["Metric", *columns], ([k, *(c[k] for c in columns.values())] for k in figures))
        tell("overall is that of PAN 2021 to 2023. overall_2020 leaves out brier, as PAN 2020 did.")


def evaluate_problems(truth: Path, answers: Path, as_json: bool, output: Path | None) -> None:
    from verifier.report.prototext import write_prototext
    from verifier.support.outputs import guard_outputs
    from verifier.tasks.run.scoring import score_problems

    guard_outputs([output and output / "evaluation.prototext"])
    scored = score_problems(truth, answers, lambda message: tell(f"Warning: {message}"))
    means = {key: fmean(own[key] for own in scored.values()) for key in next(iter(scored.values()))}
    if output:
        write_prototext(output / "evaluation.prototext", means)
    if as_json:
        show(json.dumps({**means, "problems": len(scored), "by_problem": scored}, indent=2))
    else:
        rows = [*scored.items(), ("Mean", means)]
        show_table(["Problem", *means], ([name, *own.values()] for name, own in rows))


def aligned(truth: dict[str, bool], path: Path) -> "Floats":
    """The answers in the truth's order. As at PAN, a missing one counts as 0.5."""
    import numpy as np

    from verifier.corpus import read_answers

    answers = read_answers(path, lambda message: tell(f"Warning: {message}"))
    if missing := len(truth.keys() - answers.keys()):
        tell(f"Warning: {path} lacks {missing} of the {len(truth)} problems, which count as 0.5.")
    if unknown := sorted(answers.keys() - truth.keys()):
        tell(f"Warning: {path} has {len(unknown)} ids that the truth lacks, such as {unknown[0]}.")
    return np.array([answers.get(name, 0.5) for name in truth])
