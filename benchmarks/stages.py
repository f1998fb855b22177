"""Where the CPU time of one corpus goes, on one core. Prints JSON: `stages.py CORPUS`."""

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
    start = time.process_time()
    yield
    seconds[name] += time.process_time() - start


def answer_in_stages(folder: Path) -> None:
    with stage("import"):
        from threadpoolctl import threadpool_limits

        import verifier.cli.app  # noqa: F401
        from verifier.case.settings import Settings
        from verifier.corpus import open_corpus
        from verifier.tasks.run.answers import Run

    threadpool_limits(1)
    with stage("read"):
        corpus = open_corpus(folder)
        problems = list(corpus.problems())
    with stage("route and load"):
        route = Run(corpus, Settings.read(), 1, lambda _: None).route(corpus.language)
    with stage("normalise and tokenise"):
        batch = route.scorer.batch(route.scorer.cases((p.known, p.unknown) for p in problems))
        sum(document.fingerprint for document in batch.documents)
    with stage("count views"):
        for view in route.ensemble.tables:
            batch.sparse_table(view)
    for learner in route.ensemble.learners:
        with stage(learner.strategy.name):
            learner.score(learner.strategy.features(batch))


if __name__ == "__main__":
    answer_in_stages(Path(sys.argv[1]))
    print(json.dumps(seconds))
