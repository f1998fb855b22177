"""A ratio and its validation in words."""

from verifier.support.results import Validation


def validation_lines(validation: Validation) -> list[str]:
    def figure(name: str, form: str) -> str:
        low, high = validation.intervals[name]
        interval = f"{low:{form}} to {high:{form}}" if high else "too few problems to tell"
        return f"{getattr(validation, name):{form}} ({interval})"

    return [
        f"wrongly same {figure('false_same', '.0%')}, "
        f"wrongly different {figure('false_different', '.0%')}",
        f"Cllr {figure('cllr', '.2f')}, where 0 is perfect and 1 is no help",
        f"Cllr-min {figure('cllr_min', '.2f')}",
        f"measured on {validation.problems} {validation.basis}",
    ]


def log_ratio(log10_lr: float) -> str:
    from verifier.report.figures import hundredths

    return f"{hundredths(log10_lr):+z.2f}"
