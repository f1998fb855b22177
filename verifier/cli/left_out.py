"""The figures of cross-validation by domain, as tables."""

from collections.abc import Mapping
from typing import Any

from verifier.cli.console import show, show_table

_COLUMNS = {
    "auc": "AUC",
    "cllr": "Cllr",
    "false_same": "False same",
    "false_different": "False different",
    "cllr_lost": "Cllr lost",
    "same_topic_auc": "Same topic: AUC",
    "same_topic_false_same": "False same",
    "warned": "Warned",
    "printed_cllr": "Printed Cllr",
    "draft": "With a draft",
    "cut": "Cut in two",
    "joined": "Joined",
}


def show_left_out(results: Mapping[str, Any]) -> None:
    from verifier.training.by_domain.checks import mean

    for title, rows in results["tables"].items():
        show(f"\n# {title}\n")
        if not rows:
            show("Too few trials have up to three known texts and 150 words or more a text.")
            continue
        means, totals = mean(list(rows.values())), {}
        if not title.endswith("by length"):
            extremes = {key: min if key.endswith("auc") else max for key in means}
            worst = {k: f(row[k] for row in rows.values() if k in row) for k, f in extremes.items()}
            totals = {"Mean": means, "Worst": worst}
        keys = [key for key in _COLUMNS if key in means]
        show_table(
            ["Left out", *map(_COLUMNS.__getitem__, keys)],
            ([name, *map(row.get, keys)] for name, row in (rows | totals).items()),
        )
