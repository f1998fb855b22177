"""Problems in, answers out: PAN folders, pairs.jsonl and folders of authors."""

from verifier.corpus.answers import read_answers, read_truth, round_answer, write_answers
from verifier.corpus.corpus import Corpus, find_corpora, find_inputs, open_corpus
from verifier.corpus.languages import language_name
from verifier.corpus.problem import Problem, Unreadable
from verifier.documents.plain import check_text, read_text

__all__ = [
    "Corpus",
    "Problem",
    "Unreadable",
    "check_text",
    "find_corpora",
    "find_inputs",
    "language_name",
    "open_corpus",
    "read_answers",
    "read_text",
    "read_truth",
    "round_answer",
    "write_answers",
]
