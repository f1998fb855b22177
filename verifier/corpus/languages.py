"""One name for each language."""

import re
from collections.abc import Collection
from functools import cache
from pathlib import Path

# A code with a script and a region. Anything else after a code makes a name of the user's own, as
# in lat-verse, except after the codes under which bundles were stored whatever followed.
_TAG = re.compile(
    r"(ar|bg|ca|cs|d[aeu]|e[lns]|f[ir]|gr|h[eiu]|it|ja|ko|la|n[lo]|p[lt]|r[ou]|s[pv]|t[hr]|uk|zh)-.*"
    r"|([a-z]{2,3})(?:-(?:latn|cyrl|grek|arab|hebr|hans|hant))?(?:-[a-z]{2}|-\d{3})?"
)


def language_name(name: str) -> str:
    """`English`, `en`, `eng` and `en-GB` are all `english`. It is safe as a folder's name."""
    plain = _plain(name)
    tag = _TAG.fullmatch(plain)
    return _names().get(tag[1] or tag[2] if tag else plain, plain)


def language_code(language: str) -> str:
    """Its shortest ISO 639 code, as HTML wants it. Empty for a name of the user's own."""
    return next((alias for alias, name in _names().items() if name == language), "")


def is_listed(language: str) -> bool:
    """Is it a language that has a code, and not a name of the user's own?"""
    return language in _names().values()


def choose_folder(language: str, folders: Collection[str], spelling: str = "") -> str | None:
    """Which of the folders is the language's: one spelt as the user spelt it, else by its name.

    Bundles were once stored under codes such as `grc` and `fra`, and those serve as well.
    """
    named = sorted(folder for folder in folders if language_name(folder) == language)
    return next(
        (folder for folder in (_plain(spelling), language, *named) if folder in named), None
    )


def _plain(name: str) -> str:
    return re.sub(r"[\W_]+", "-", name.lower()).strip("-")


@cache
def _names() -> dict[str, str]:
    lines = Path(__file__).with_suffix(".txt").read_text("utf-8").splitlines()
    rows = (line.split() for line in lines if not line.startswith("#"))
    return {alias: name for name, *aliases in rows for alias in aliases}
