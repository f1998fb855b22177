"""`profiles.py FOLDER ...`: read and profile English texts, and do nothing else with them."""

import sys
from pathlib import Path

from threadpoolctl import threadpool_limits

from verifier.case.routing import Router
from verifier.case.scorer import Scorer
from verifier.model.model import GENERAL
from verifier.reference.embedding import embed
from verifier.strategies.kernel import BACKGROUND

if __name__ == "__main__":
    scorer = Scorer(Router(None).bundle("english").model(GENERAL))
    paths = (path for folder in sys.argv[1:] for path in Path(folder).rglob("*.txt"))
    with threadpool_limits(1):
        profiles = [scorer.profile(path.read_text("utf-8")) for path in paths]
        embed(profiles, scorer.model.resources[BACKGROUND])
