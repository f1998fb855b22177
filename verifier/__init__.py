"""Authorship verification: the probability that one person wrote two sets of texts.

The names in `__all__` are the public API. Everything else may change between releases.
"""

from verifier.api import Verifier, train
from verifier.casework.results import Attribution, Screening, Segmentation
from verifier.support.errors import VerifierError
from verifier.support.results import Comparison, Reading, RunResult, Validation

__all__ = [
    "Attribution",
    "Comparison",
    "Reading",
    "RunResult",
    "Screening",
    "Segmentation",
    "Validation",
    "Verifier",
    "VerifierError",
    "train",
]
