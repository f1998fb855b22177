"""`profiles.py CANDIDATES QUESTIONED`: read and profile English texts, for `attribute` to beat.

Strategies measure a text when they first score it, so each is scored against one other text.
"""

import sys
from pathlib import Path

from threadpoolctl import threadpool_limits

from verifier.answering.routing import Router
from verifier.answering.scorer import Scorer
from verifier.model.model import GENERAL

if __name__ == "__main__":
    known, questioned = (
        [path.read_text("utf-8") for path in sorted(Path(folder).rglob("*.txt"))]
        for folder in sys.argv[1:]
    )
    with threadpool_limits(1):
        scorer = Scorer.from_texts(Router(None).bundle("english").model(GENERAL), known)
        scorer.grid([known[:1]], known + questioned)
