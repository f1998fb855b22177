import subprocess
import sys

from verifier import train

RECIPE = """
tagger = "{}"
[[fixed]]
strategy = "similarity"
genes.view = ["pos:1-2", "skip:wt"]
"""
WITHOUT_SPACY = (
    "import sys; sys.modules['spacy'] = None; from verifier.cli.app import main; main(sys.argv[1:])"
)


def test_a_tagged_bundle_answers_or_says_what_to_install(
    tagger, answer, training_corpus, corpus, tmp_path
):
    (recipe := tmp_path / "tagged.toml").write_text(RECIPE.format(tagger))
    train(training_corpus, models := tmp_path / "models", recipe=recipe, jobs=1)
    answers = answer(corpus, "-m", models).answers
    truth = dict(map(str.split, (corpus / "truth.txt").read_text().splitlines()))
    assert sum((answers[name] > 0.5) == (label == "Y") for name, label in truth.items()) >= 18

    run = ["run", "-i", corpus, "-o", tmp_path / "out", "-m", models]
    done = subprocess.run([sys.executable, "-c", WITHOUT_SPACY, *run], capture_output=True)
    assert done.returncode == 2
    assert b"pip install '.[pos]'" in done.stderr
