"""Answer a trial of `benchmarks.grammar` with the `lambdag` package, masked by POSNoise.

It runs in an environment of its own, and so imports nothing of ours. JSON in, JSON out.
"""

import json
import re
import sys
import time
from functools import cache
from importlib.metadata import version

import spacy
from lambdag import LambdaGMethod
from posnoise import POSNoise


def main() -> None:
    trial = json.load(sys.stdin)
    start = time.process_time()
    masker = POSNoise(nlp_model=spacy.load("en_core_web_sm", disable=("parser", "ner")))
    patterns = masker.safe_patterns()

    @cache
    def masked(text: str) -> tuple[str, float]:
        """The package splits tokens at spaces alone, so marks are set apart for it."""
        start = time.process_time()
        # POSNoise walks the text once for each pattern. Sparing it those that cannot match changes
        # nothing but its time, which falls.
        words = {token.text.lower() for token in masker.nlp_model.make_doc(text)}
        masker.safe_patterns = lambda: [each for each in patterns if words.issuperset(each)]
        spaced = re.sub(r"\.+|[^\w\s'’]", r" \g<0> ", masker.pos_noise(text))
        return spaced, time.process_time() - start

    def posed(known: list[str], author: str, unknown: str, other: str) -> tuple[str, ...]:
        return "\n".join(masked(text)[0] for text in known), author, masked(unknown)[0], other

    population = {
        author: [masked(text)[0] for text in texts] for author, texts in trial["population"].items()
    }
    method = LambdaGMethod(
        basis="tokens",
        order=10,
        smoothing="kneser_ney",
        lowercasing=True,
        sentenize=True,
        num_references=trial["samples"],
        calibration="logistic_regression",
        random_seed=0,
    )
    labels = [author == other for _, author, _, other in trial["calibration"]]
    method.fit([posed(*problem) for problem in trial["calibration"]], population, labels)
    setup = time.process_time() - start

    problems = [posed(*problem) for problem in trial["problems"]]
    # Each problem pays for masking its texts, as each of ours pays for reading them.
    masking = sum(masked(text)[1] for k, _, u, _ in trial["problems"] for text in (*k, u))
    start = time.process_time()
    answers = method.predict_proba(problems, population)[:, 1].tolist()
    seconds = (time.process_time() - start + masking) / len(problems)
    system = f"lambdag {version('lambdag')}, {trial['samples']} samples"
    json.dump({"system": system, "answers": answers, "setup": setup, "each": seconds}, sys.stdout)


if __name__ == "__main__":
    main()
