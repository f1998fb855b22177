"""The standardised word rates of Cosine Delta (Smith and Aldridge 2011), which is a yardstick."""

import re
from collections import Counter
from collections.abc import Sequence

import numpy as np


def delta_scores(texts: Sequence[str], size: int, fitted: int | None = None) -> np.ndarray:
    """A row for each text. The first `fitted` texts choose the `size` words and set their scale."""
    counts = [Counter(re.findall(r"\w+", text.lower())) for text in texts]
    words = [word for word, _ in sum(counts[:fitted], Counter()).most_common(size)]
    rates = np.array([[own[word] / own.total() for word in words] for own in counts])
    return (rates - rates[:fitted].mean(axis=0)) / (rates[:fitted].std(axis=0) + 1e-9)
