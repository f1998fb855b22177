"""Which observations a background model may hold: those that many authors use, and no names."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

import numpy as np

from verifier.ratios.pairing import AuthoredText
from verifier.reference.background import holders_of
from verifier.support.arrays import Floats, Ints
from verifier.text.bag import Bag
from verifier.text.characters import UPPER
from verifier.text.document import Document
from verifier.text.lexicon import Lexicon
from verifier.text.views import view

FEWEST_AUTHORS = 5
_FREQUENT_WORDS = 200
# A word that has a capital this often after another word is a name.
_CAPITALISED = 0.75
_SHORTEST_NAME = 3


def names_in(texts: Iterable[Document]) -> Ints:
    """The hashes of words that are names. In German, that takes in every noun."""
    inner, capitals = [], []
    for tokens in (text.tokens for text in texts):
        is_inner = tokens.is_word & np.roll(tokens.is_word, 1)
        is_inner &= tokens.ends - tokens.starts >= _SHORTEST_NAME
        inner.append(tokens.hashes[is_inner].astype(np.uint32))
        capitals.append(inner[-1][tokens.kinds[tokens.starts[is_inner]] == UPPER])
    uses, capitalised = Bag.of(np.concatenate(inner)), Bag.of(np.concatenate(capitals))
    return capitalised.keys[capitalised.counts >= _CAPITALISED * uses.lookup(capitalised.keys)]


def lexicon_of(domains: Sequence[Sequence[AuthoredText]], names: Ints) -> Lexicon:
    def words(piece: AuthoredText) -> Bag:
        return Bag.of(piece.text.tokens.hashes[piece.text.tokens.is_word].astype(np.uint32))

    bags = [[words(piece) for piece in pieces] for pieces in domains]
    return Lexicon(widespread(domains, bags, names, _FREQUENT_WORDS))


def observations_of_names(
    texts: Iterable[Document], name: str, names: Ints, lexicon: Lexicon
) -> Ints:
    """The keys of a view of words that hold a name."""
    found: list[Ints] = [np.empty(0, np.uint32)]
    is_name = Bag.of(names)
    for text in texts if view(name).layer in ("word", "prose") else ():
        tokens, located = text.tokens, view(name).locate(text, lexicon)
        named = is_name.lookup(tokens.hashes.astype(np.uint32)) > 0
        first, last = (
            tokens.starts.searchsorted(located.starts),
            tokens.ends.searchsorted(located.ends),
        )
        so_far = np.append(0, named.cumsum())
        found.append(located.keys[so_far[last + 1] > so_far[first]])
    return np.concatenate(found)


def widespread(
    domains: Sequence[Sequence[AuthoredText]],
    bags: Sequence[Sequence[Bag]],
    barred: Ints,
    size: int,
) -> Ints:
    """The observations that most texts hold. A domain counts by the root of its size."""
    holders = [holders_of(own) for own in bags]
    by_author = defaultdict(list)
    for number, (pieces, own) in enumerate(zip(domains, bags, strict=True)):
        for piece, bag in zip(pieces, own, strict=True):
            by_author[number, piece.author].append(bag)
    authors = holders_of([holders_of(own) for own in by_author.values()])
    keys = authors.at_least(FEWEST_AUTHORS).keys
    keys = keys[Bag.of(barred).lookup(keys) == 0]
    spread: Floats = np.sum(
        [each.lookup(keys) / np.sqrt(len(own)) for each, own in zip(holders, bags, strict=True)], 0
    )
    return np.asarray(keys[np.argsort(-spread, kind="stable")[:size]])
