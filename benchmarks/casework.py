"""`casework.py PAN_DATA [--jobs ...] [--sets ...]`: how well attribute, screen and sections do.

Each set is answered by a model that was not trained on it. The rules of casework were chosen on
the files in domains/, so the default sets are the others.
"""

import argparse
from pathlib import Path
from statistics import fmean

from benchmarks.casework_attribute import attribute
from benchmarks.casework_screen import screen, speed
from benchmarks.casework_sections import sections
from benchmarks.casework_trials import (
    blind_to,
    load,
)
from verifier.cli.console import show_table

FAN_FICTION = [f"{name}-fanfiction" for name in ("english", "french", "italian", "spanish")]
SETS = {
    "attribute": [*FAN_FICTION, "english-news", "english-essays"],
    "screen": ["english-essays", "english-fanfiction", "english-news"],
    "sections": [*FAN_FICTION, "english-news", "greek-articles", "spanish-articles"],
    "speed": ["english-journalism"],
}


def main() -> None:
    jobs = {job.__name__: job for job in (attribute, screen, sections, speed)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--jobs", nargs="+", choices=jobs, default=list(jobs))
    parser.add_argument("--sets", nargs="+", help="such as english-news or dutch-reviews")
    parser.add_argument("--left-out", type=Path, default=Path("work/validate/left-out"))
    parser.add_argument("--draws", type=int, default=1, help="a multiple of the usual cases")
    given = parser.parse_args()
    for job in given.jobs:
        rows = [
            {"Set": name, **row}
            for name in given.sets or SETS[job]
            for row in jobs[job](
                blind_to(name, given.left_out), load(given.data, name), given.draws
            )
        ]
        if not rows:
            raise SystemExit(f"The sets have too few authors or texts for {job}.")
        cases = {row["Case"]: [r for r in rows if r["Case"] == row["Case"]] for row in rows}
        means = [_mean(case, own) for case, own in cases.items() if len(own) > 1]
        print(f"\n{job}\n")
        show_table(list(rows[0]), [list(row.values()) for row in (*rows, *means)])


def _mean(case: object, rows: list[dict]) -> dict[str, object]:
    columns = {key: [row[key] for row in rows if row[key] is not None] for key in list(rows[0])[3:]}
    means = {key: fmean(values) if values else None for key, values in columns.items()}
    return {"Set": "Mean", "Case": case, "Texts": sum(row["Texts"] for row in rows), **means}


if __name__ == "__main__":
    main()
