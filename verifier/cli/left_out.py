"""The figures of cross-validation by domain, as tables."""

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
    from verifier.training.by_domain.checks import AUTHORS_ONLY, mean

    for title, rows in results["tables"].items():
        show(f"\n# {title}\n")
        if not rows:
            show("Too few trials have up to three known texts and 150 words or more a text.")
            continue
        # Leaving out authors is an easier test than leaving out a kind, so no mean mixes the two.
        counted = {name: row for name, row in rows.items() if AUTHORS_ONLY not in name} or rows
        english = [row for name, row in counted.items() if name.startswith("english")]
        others = [row for name, row in counted.items() if not name.startswith("english")]
        means = {"English": mean(english), "Others": mean(others)} if english and others else {}
        means["Mean"] = mean(english + others)
        show_table(
            ["Left out", *_COLUMNS.values()],
            ([name, *map(row.get, _COLUMNS)] for name, row in (rows | means).items()),
        )
    show('\n# The warning, on different authors. "Wrong" is "same author" were it not heeded\n')
    show_table(
        ["", "Wrong if warned", "Wrong if not", "Warned if wrong", "Warned if right"],
        ([title, *row.values()] for title, row in results["warning"].items()),
    )
