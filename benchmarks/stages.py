"""Where the time of one corpus goes, on one core. Prints JSON: `stages.py CORPUS`."""

import json
import sys
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

seconds: Counter[str] = Counter()


@contextmanager
def stage(name: str) -> Iterator[None]:
    start = time.perf_counter()
    yield
    seconds[name] += time.perf_counter() - start


def answer_in_stages(folder: Path) -> None:
    with stage("import"):
        from threadpoolctl import threadpool_limits

        from verifier.answering.routing import Router
        from verifier.answering.run import Options, Run, as_case
        from verifier.corpus import open_corpus
        from verifier.strategies.batch import Batch

    threadpool_limits(1)
    with stage("read"):
        corpus = open_corpus(folder)
        cases = [as_case(problem.known, problem.unknown) for problem in corpus.problems()]
    with stage("route and load"):
        route = Run(corpus, Router(None), Options(), 1, lambda _: None).route(corpus.language)
    with stage("tokenise"):
        batch = Batch(cases, route.reference)
    with stage("count views"):
        for view in route.ensemble.tables:
            batch.table(view)
    for learner in route.ensemble.learners:
        with stage(learner.strategy.name):
            learner.score(learner.strategy.features(batch))


if __name__ == "__main__":
    answer_in_stages(Path(sys.argv[1]))
    print(json.dumps(seconds))
