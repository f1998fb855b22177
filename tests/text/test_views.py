from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from verifier import VerifierError
from verifier.text.bag import Bag, SparseVector
from verifier.text.document import Document
from verifier.text.index import Index
from verifier.text.lexicon import Lexicon
from verifier.text.views import view

# "the" is in three texts and "on" in two, so they are the two most frequent words.
LEXICON = Lexicon.of([Document(text) for text in ("the on", "the on sun", "the rain rain rain")])


def counts(name, text, lexicon=LEXICON):
    return sorted(view(name).count(Document(text), lexicon).counts.tolist(), reverse=True)


def spelt(name, text):
    """Each observation as its view sees it."""
    document, seen = Document(text), view(name)
    found, symbols = seen.locate(document, LEXICON), seen._symbols(document, LEXICON)
    starts, ends = symbols.spans()

    def spell(start, end):
        inside = symbols.where((starts >= start) & (ends <= end))
        if seen.layer in ("char", "starred", "shape"):
            return "".join(map(chr, inside.values.tolist()))
        words = [document.text[a:b].lower() for a, b in zip(*inside.spans(), strict=True)]
        masked = (inside.values == 0) & (seen.layer == "masked")
        hidden = [slot == "_" for slot in seen.pattern] or masked
        return " ".join("*" if hide else word for word, hide in zip(words, hidden, strict=True))

    return list(map(spell, found.starts, found.ends))


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("char:2-3", "Abab", ["Ab", "ba", "ab", "Aba", "bab"]),
        ("word:2", "The cat, sat", ["the cat", "cat ,", ", sat"]),
        ("bare:2", "The cat, sat", ["the cat", "cat sat"]),
        ("skip:w_w", "a b c d", ["a * c", "b * d"]),
        ("masked2:2", "The cat on, mat", ["the *", "* on", "on ,", ", *"]),
        ("masked1:1", "the on", ["the", "*"]),
        ("rare2:1", "The cat on the mat.", ["cat", "mat"]),
        ("starred2:9", "The cat, on", ["The ***, ", "he ***, o", "e ***, on"]),
        ("shape:6", "Yes, it is.", ["A, a a", ", a a."]),
        ("tight-char:4", "ja , zo", ["ja,z", "a,zo"]),
    ],
)
def test_observations(name, text, expected):
    assert spelt(name, text) == expected


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("word:1", "The the THE cat", [3, 1]),
        ("char:1", "aaA", [2, 1]),
        ("case:1", "One Two three USA 12", [2, 1, 1, 1]),
        ("length:1", "a an the them seven", [2, 2, 1]),
        ("ttr:1", "a b a a a c a", [4, 3]),
        ("masked2:1", "cat dog the", [2, 1]),
    ],
)
def test_counts(name, text, expected):
    assert counts(name, text) == expected


@given(st.text("abc.", max_size=60), st.integers(1, 8))
def test_hashed_counts_are_those_of_the_strings(text, n):
    grams = Counter(text[start : start + n] for start in range(len(text) - n + 1))
    assert counts(f"char:{n}", text) == sorted(grams.values(), reverse=True)


@given(st.lists(st.lists(st.integers(0, 2**32 - 1) | st.integers(0, 5)), min_size=1, max_size=4))
def test_merging_bags_adds_their_counts(lists):
    merged = Bag.merge([Bag.of(np.array(keys, np.uint32)) for keys in lists])
    expected = Counter(key for keys in lists for key in keys)
    assert dict(zip(merged.keys.tolist(), merged.counts.tolist(), strict=True)) == expected


KEYS = st.integers(0, 9) | st.integers(2**32 - 9, 2**32 - 1) | st.integers(0, 2**32 - 1)


@given(st.lists(KEYS, unique=True), st.lists(KEYS))
def test_an_index_finds_what_a_list_does(vocabulary, keys):
    found = Index(np.array(vocabulary, np.uint32)).find(np.array(keys, np.uint32))
    assert found.tolist() == [[*vocabulary, key].index(key) for key in keys]


@pytest.mark.parametrize("name", ["char", "char:5-2", "masked:1", "masked900:1", "skip:_w"])
def test_bad_names_are_refused(name):
    with pytest.raises(VerifierError, match="is not a view"):
        view(name)


def test_tags_see_grammar_and_not_words(tagger):
    tagged = Lexicon(LEXICON.frequent_words, tagger)
    text = "The dog chased the cat. A woman opened a door."
    assert counts("pos:1", text, tagged) == [4, 4, 2, 2]  # DT, NN, VBD and the full stop
    assert counts("pos:5", text, tagged)[0] == 2
    assert counts("skip:wt", text, tagged)[:3] == [2, 2, 1]  # "the NN" and "a NN"


def test_a_missing_tagger_says_what_to_install():
    with pytest.raises(VerifierError, match=r"pip install|spacy download"):
        counts("pos:1", "A text.", Lexicon(LEXICON.frequent_words, "no_such_model"))


@pytest.mark.parametrize("name", ["char:2-4", "tight-shape:1-5", "masked2:1-3", "skip:w__w"])
def test_a_text_counted_in_pieces_has_the_same_counts(name, monkeypatch):
    document = Document("The cat, the dog and the cat. And the dog, the cat and the dog!")
    lexicon = Lexicon.of([document])
    keys, expected = np.unique(view(name).locate(document, lexicon).keys, return_counts=True)
    monkeypatch.setattr("verifier.text.views._SYMBOLS_AT_ONCE", 3)
    bag = view(name).count(document, lexicon)
    assert (bag.keys.tolist(), bag.counts.tolist()) == (keys.tolist(), expected.tolist())


@given(st.lists(st.integers(0, 5) | st.integers(0, 2**32 - 1)))
def test_a_sparse_sum_adds_up_each_key(numbers):
    keys = np.array(numbers, np.uint32)
    total = SparseVector.sum([(keys, np.ones(len(keys))), (keys[::-1], np.ones(len(keys)))])
    assert total.at(keys).tolist() == [2 * numbers.count(key) for key in numbers]
