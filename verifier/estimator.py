"""The verifier as a scikit-learn estimator. It needs the [train] extra."""

from verifier.support.errors import require_extra

require_extra("train", "The estimator")

from verifier.training.estimator import VerifierClassifier  # noqa: E402

__all__ = ["VerifierClassifier"]
