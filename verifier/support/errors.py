"""The one exception that users are meant to see."""

from importlib.util import find_spec

_EXTRAS = {
    "train": ("sklearn", "joblib", "pydantic", "pooch"),
    "cluster": ("distributed",),
    "report": ("jinja2", "matplotlib"),
    "pos": ("spacy",),
    "web": ("starlette", "uvicorn", "jinja2", "matplotlib"),
}


class VerifierError(Exception):
    """Something the user can put right. The message names the thing, the cause and the remedy."""


def require_extra(extra: str, purpose: str) -> None:
    """Refuse, with the install command, unless the packages of an optional extra are present."""
    if any(find_spec(module) is None for module in _EXTRAS[extra]):
        raise VerifierError(
            f"{purpose} needs the [{extra}] extra. "
            f"In a checkout of pan-verifier, run: pip install '.[{extra}]'"
        )
