"""Authorship verification: the probability that one person wrote two sets of texts.

The names in `__all__` are the public API. Everything else may change between releases.
"""

from verifier.api.review import Review
from verifier.api.training import train
from verifier.api.verifier import Verifier
from verifier.support.errors import VerifierError
from verifier.support.previews import Corrections, Preview, PreviewedText
from verifier.support.results import Comparison, Reading, RunResult, Validation
from verifier.tasks.results.attribution import Attribution
from verifier.tasks.results.clustering import Clustering
from verifier.tasks.results.screening import Screening
from verifier.tasks.results.segmentation import Segmentation

__all__ = [
    "Attribution",
    "Clustering",
    "Comparison",
    "Corrections",
    "Preview",
    "PreviewedText",
    "Reading",
    "Review",
    "RunResult",
    "Screening",
    "Segmentation",
    "Validation",
    "Verifier",
    "VerifierError",
    "train",
]
