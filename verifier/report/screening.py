"""The report of `screen`."""

import math
from pathlib import Path

from verifier.report.casework import write_case
from verifier.report.charts import WIDTH, Axis
from verifier.report.page import Settings
from verifier.tasks.results import FLAG_ADVICE, Screening
from verifier.tasks.workings import Workings


def write(path: Path, workings: Workings[Screening], settings: Settings) -> None:
    result = workings.result
    limit = -math.log10(result.threshold.ratio)
    values = [each.log10_lr for each in result.submissions]
    write_case(
        path,
        "screening",
        workings,
        settings,
        advice=FLAG_ADVICE,
        limit=limit,
        x=Axis(0, len(values), 56, WIDTH - 8),
        y=Axis.around_zero([limit, *values], 190, 10),
    )
