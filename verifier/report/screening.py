"""The report of `screen`."""

import math
from collections.abc import Sequence

from verifier.report.charts import WIDTH, Axis
from verifier.report.page import render_page
from verifier.tasks.findings import Findings
from verifier.tasks.results.screening import FLAG_ADVICE, Screening


def render(findings: Findings[Screening], command: Sequence[str]) -> str:
    result = findings.result
    limit = -math.log10(result.threshold.ratio)
    values = [each.log10_lr for each in result.submissions]
    return render_page(
        "screening",
        findings,
        command,
        advice=FLAG_ADVICE,
        limit=limit,
        x=Axis(0, len(values), 56, WIDTH - 8),
        y=Axis.around_zero([limit, *values], 190, 10),
    )
