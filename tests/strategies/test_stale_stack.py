"""No strategy warns about what earlier calls happened to leave on the C stack.

OpenBLAS's AVX-512 kernel for a single-precision matrix times a vector of five adds unused lanes
from the stack. The product is right, but NumPy reports an invalid value if a lane held a signalling
NaN. Other processors never take that path.
"""

import ctypes
import sys

import pytest

from tests.synthetic import case, write
from verifier.reference import Reference
from verifier.strategies.batch import Batch
from verifier.strategies.impostors import Impostors
from verifier.strategies.topic import Topic
from verifier.text.document import Document

SIGNALLING_NAN = 0x7FA00000
SLOTS = 8192


class Litter(ctypes.Structure):
    _fields_ = (("slots", ctypes.c_uint32 * SLOTS),)


LITTER = Litter((SIGNALLING_NAN,) * SLOTS)


def litter_the_stack(*_):
    # An argument passed by value is copied to the stack, whether or not the function reads it.
    ctypes.pythonapi.Py_IsInitialized(LITTER)
    return litter_the_stack


def assert_unmoved_by_litter(strategy, known, unknown, cohort):
    def features():
        batch = Batch(
            [case(known, unknown)], Reference.of(map(Document, cohort)).tabulate(strategy.tables)
        )
        return strategy.features(batch).tolist()

    clean, tracer = features(), sys.gettrace()
    sys.settrace(litter_the_stack)
    try:
        littered = features()
    finally:
        sys.settrace(tracer)
    assert littered == clean


@pytest.mark.parametrize("variant", ["sides", "lda", "lsi"])
def test_five_topics(variant):
    known, unknown, *cohort = (write(author, 0, words=40) for author in range(8))
    assert_unmoved_by_litter(Topic(variant, topics=5), known, unknown, cohort)


@pytest.mark.parametrize("measure", Impostors.space[0]["measure"])
def test_impostors_on_five_features(measure):
    # Before a larger product than ten rounds make, NumPy's own calls overwrite the litter.
    strategy = Impostors(view="word:1", measure=measure, rounds=10)
    assert_unmoved_by_litter(strategy, "a b c d e", "a a b e", ["a b c d e e", "e d c b a a"])
