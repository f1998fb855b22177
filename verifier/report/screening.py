"""The report of `screen`."""

import math
from collections.abc import Sequence

from verifier.report.charts import WIDTH, Axis
from verifier.report.habits import gloss_of
from verifier.report.page import render_page
from verifier.tasks.findings import Findings
from verifier.tasks.results.screening import Screening

# Further flags are folded, so that a large class's page can still be read.
_SHOWN = 8


def render(findings: Findings[Screening], command: Sequence[str]) -> str:
    result = findings.result
    limit = -math.log10(result.threshold.ratio)
    values = [each.log10_lr for each in result.submissions]
    habits = {habit.habit for each in result.submissions for habit in each.habits}
    return render_page(
        "screening",
        findings,
        command,
        shown=_SHOWN,
        glosses={each: gloss_of(each) for each in habits},
        limit=limit,
        x=Axis(0, len(values), 56, WIDTH - 8),
        y=Axis.around_zero([limit, *values], 190, 10),
    )
