"""The options, under plain names. One that is left alone keeps the default of the API."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from verifier import VerifierError
from verifier.tasks.results.attribution import OUTSIDER
from verifier.tasks.results.screening import FLAG_RATIO
from verifier.tasks.results.segmentation import LEAST_WINDOW, MOST_WINDOW, WINDOW

_MOST_DIGITS = 6


@dataclass(frozen=True)
class Setting:
    """A list of `values` with their labels, or else a tick (`bool`) or a whole number (`int`).

    An empty value is the default. `key` is the API's argument.
    """

    key: str
    label: str
    hint: str
    parse: Callable[[str], Any] = str
    values: Mapping[str, str] = field(default_factory=dict)

    @property
    def is_tick(self) -> bool:
        return self.parse is bool

    def argument(self, value: str) -> Any:
        if self.values and value not in self.values:
            raise VerifierError(f"“{self.label}” has no such choice.")
        is_count = value.isdecimal() and len(value) <= _MOST_DIGITS and int(value) > 0
        if self.parse is int and not self.values and not is_count:
            raise VerifierError(f"“{self.label}” takes a whole number above 0, or nothing.")
        return self.parse(value)


def _around(default: float, labels: Mapping[float, str]) -> dict[str, str]:
    return {
        "" if value == default else str(value): label + " (usual)" * (value == default)
        for value, label in labels.items()
    }


_OF_TASKS = (
    Setting(
        "outsider",
        "Could someone else have written it?",
        "Your view before the texts are compared.",
        float,
        _around(
            OUTSIDER,
            {
                0: "No, it is one of these people",
                OUTSIDER: f"Possibly: 1 chance in {1 / OUTSIDER:g}",
                0.5: "As likely as not",
                0.9: "Probably: 9 chances in 10",
            },
        ),
    ),
    Setting(
        "threshold",
        "When to flag a submission",
        "Flagging on weaker evidence catches more, and flags more honest work too.",
        float,
        _around(
            FLAG_RATIO,
            {
                ratio: f"At {ratio:g} to 1 against the student"
                for ratio in (2, 3, FLAG_RATIO, 10, 30)
            },
        ),
    ),
    Setting(
        "window",
        "How much to weigh at a time",
        "Fewer words show shorter parts, and less surely. Errors were counted at the usual size.",
        int,
        _around(
            WINDOW, {n: f"{n:,} words" for n in (LEAST_WINDOW, 500, WINDOW, 2000, MOST_WINDOW)}
        ),
    ),
    Setting("authors", "Number of writers", "Leave it empty unless you know.", int),
)
_READING = (
    Setting(
        "keep_all",
        "Keep everything",
        "Also weigh quotations, reference lists, signatures and passages that texts share.",
        bool,
    ),
    Setting(
        "encoding",
        "Character set of old text files",
        "Change it only if accents or letters look wrong when you open a text above.",
        values={
            "": "Find it out (usual)",
            "cp1252": "Western European",
            "cp1250": "Central European",
            "cp1253": "Greek",
            "cp1251": "Cyrillic",
            "cp932": "Japanese",
            "mac_roman": "Old Macintosh",
            "utf-16": "UTF-16",
        },
    ),
)
OF_READING = tuple(setting.key for setting in _READING)


def settings_for(own: Iterable[str], languages: Iterable[str]) -> dict[str, Setting]:
    """A task's `own` options, and then those that all have."""
    named = {"": "Find it out (usual)"} | {name: name.title() for name in languages}
    every = (
        *(setting for setting in _OF_TASKS if setting.key in own),
        Setting("language", "Language", "Other languages are answered less well.", values=named),
        Setting(
            "style_only",
            "Go by style alone",
            "Weigh small words and punctuation, and ignore what the texts are about.",
            bool,
        ),
        *_READING,
    )
    return {setting.key: setting for setting in every}
