"""The general models' figures on kinds of text left out, as tables."""

from collections.abc import Mapping
from typing import Any

from verifier.cli.console import show, show_table

_COLUMNS = {
    "auc": "AUC",
    "cllr": "Cllr",
    "false_same": "False same",
    "false_different": "False different",
    "same_topic_auc": "Same topic: AUC",
    "same_topic_false_same": "False same",
    "warned": "Warned",
    "printed_cllr": "Printed Cllr",
}


def show_left_out(results: Mapping[str, Any]) -> None:
    from verifier.training.general.checks import mean

    for title, rows in results["tables"].items():
        english = [row for name, row in rows.items() if name.startswith("english")]
        others = [row for name, row in rows.items() if not name.startswith("english")]
        means = {"English": mean(english), "Others": mean(others), "Mean": mean(english + others)}
        show(f"\n# {title}\n")
        show_table(
            ["Left out", *_COLUMNS.values()],
            ([name, *map(row.get, _COLUMNS)] for name, row in (rows | means).items() if row),
        )
    show('\n# The warning, on different authors. "Wrong" is "same author" were it not heeded\n')
    show_table(
        ["", "Wrong if warned", "Wrong if not", "Warned if wrong", "Warned if right"],
        ([title, *row.values()] for title, row in results["warning"].items()),
    )
