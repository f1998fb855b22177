"""Fitting a background model to texts whose authors are known. Every step has a closed form."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random
from typing import Any

import numpy as np
from scipy.linalg import eigh
from scipy.sparse import csr_array
from sklearn.utils.extmath import randomized_svd

from verifier.ratios.pairing import AuthoredText, shuffled
from verifier.reference.background import VIEWS, BackgroundModel, FeatureBlock, Space, unit
from verifier.reference.embedding import Embedding, embed, on_length
from verifier.reference.kinds import directions
from verifier.support.arrays import Floats, Ints
from verifier.support.errors import VerifierError
from verifier.text.lexicon import Lexicon
from verifier.text.views import view
from verifier.training.by_domain.domains import pieces_of
from verifier.training.by_domain.vocabulary import (
    FEWEST_AUTHORS,
    lexicon_of,
    names_in,
    observations_of_names,
    widespread,
)
from verifier.training.data.dataset import Source

_DIRECTIONS = 64
# The directions and the pool come from this many texts, in equal shares from the domains.
_POOL = 4000
# Of each domain, this many texts show where its kind lies.
_SAMPLE = 120
_LENGTH_VARIANCE, _LEAST_SPREAD = 0.05, 0.01
# How much more an observation's variance between domains counts against it than that within one.
_DOMAIN_PENALTY = 4
_ROWS_AT_ONCE = 1000

_Domains = Sequence[Sequence[AuthoredText]]


def fit_background(sources: Sequence[Source], seed: int) -> BackgroundModel:
    if sum(len(source.authors) for source in sources) < FEWEST_AUTHORS:
        raise VerifierError(
            f"There are too few authors for a background model. It needs {FEWEST_AUTHORS}, and as "
            "many again to test it on. Give more, or use --recipe default."
        )
    chance = Random(seed)
    ordered = sorted(sources, key=lambda source: source.fingerprint)
    domains = [pieces_of(source, chance) for source in ordered if source.authors]
    texts = [piece.text for pieces in domains for piece in pieces]
    names = names_in(texts)
    lexicon = lexicon_of(domains, names)
    pool = _equal_shares(domains, _POOL)

    def block(name: str, size: int, length: float) -> FeatureBlock:
        barred = observations_of_names(texts, name, names, lexicon)
        return _block(domains, name, barred, size, length, lexicon)

    spaces = {}
    for layer, views in VIEWS.items():
        blocks = tuple(block(name, *settings) for name, settings in views.items())
        spaces[layer] = _learn(Space(blocks), domains, pool, lexicon)
    background = BackgroundModel(lexicon, spaces)

    samples = [[piece.text for piece in shuffled(own, chance)[:_SAMPLE]] for own in domains]
    by_kind = [embed(texts, background) for texts in samples]
    kinds = tuple(source.kind or source.name for source in ordered if source.authors)
    return BackgroundModel(
        lexicon, {n: _described(s, n, by_kind) for n, s in spaces.items()}, kinds
    )


def _described(space: Space, layer: str, by_kind: Sequence[Sequence[Embedding]]) -> Space:
    """With what is usual for a text of any kind, and where each kind lies."""
    everything = [text for texts in by_kind for text in texts]
    usual = on_length(everything, np.array([text.spaces[layer].traits for text in everything]))
    centres, closeness = [], []
    for texts in by_kind:
        centres.append(unit((own := directions(texts, layer)).mean(axis=0)))
        slope = on_length(texts, cosines := own @ centres[-1])[1]
        # Where all texts are about as long, a slope would be chance.
        lengths = np.array([text.log_length for text in texts])
        slope = slope * lengths.var() / (lengths.var() + _LENGTH_VARIANCE)
        intercept = (cosines - slope * lengths).mean()
        closeness.append([intercept, slope, (cosines - slope * lengths).std() + _LEAST_SPREAD])
    return replace(space, usual=usual, centres=np.array(centres), closeness=np.array(closeness).T)


def _equal_shares(domains: _Domains, total: int) -> list[Sequence[AuthoredText]]:
    """The first pieces of each domain. What a small one cannot fill goes to the others."""
    share = max(map(len, domains))
    while sum(min(len(pieces), share) for pieces in domains) > total:
        share -= 1
    return [pieces[:share] for pieces in domains]


def _block(
    domains: _Domains, name: str, barred: Ints, size: int, length: float, lexicon: Lexicon
) -> FeatureBlock:
    """An observation weighs the more, the more one author repeats it from work to work."""
    bags = [[view(name).count(piece.text, lexicon) for piece in pieces] for pieces in domains]
    keys = widespread(domains, bags, barred, size)
    even = [bag for own in bags for bag in own[: int(30 * np.sqrt(len(own)))]]
    keys = keys[np.isin(keys, np.concatenate([bag.keys for bag in even]))]
    plain = FeatureBlock.over(name, keys, even, length)

    moments = []
    for pieces, own in zip(domains, bags, strict=True):
        points = np.array([unit(plain.deviations(bag)) for bag in own])
        points -= (middle := points.mean(axis=0))
        authors, works = _pairings(pieces)
        shared = np.square(authors @ points).sum(axis=0) - np.square(works @ points).sum(axis=0)
        moments.append([np.einsum("ij,ij->j", points, points) / len(own), shared, middle**2])
    shares = np.sqrt([len(pieces) for pieces in domains])
    variance, shared, between_domains = np.average(moments, axis=0, weights=shares)
    if not len(keys):
        return plain
    repeatability = (shared / (variance + 1e-12)).clip(0.002, 0.8)
    weights = (repeatability + repeatability.mean() / 2) / (
        variance + _DOMAIN_PENALTY * between_domains + np.median(variance) + 1e-12
    )
    return replace(plain, weights=np.sqrt(weights).astype(np.float32))


def _pairings(pieces: Sequence[AuthoredText]) -> tuple[Any, Any]:
    """Matrices A and W, such that |Ax|² - |Wx|² is the mean x x' of one author's different works.

    An author counts by the number of their texts, not of their pairs.
    """
    authors = np.unique([piece.author for piece in pieces], return_inverse=True)[1]
    numbers: dict[object, int] = {}
    works = np.array([numbers.setdefault((p.author, p.work), len(numbers)) for p in pieces])
    texts = np.bincount(authors)[authors]
    pairs = max(float(((texts - np.bincount(works)[works]) / texts).sum()), 1.0)
    entries, columns = ((texts * pairs) ** -0.5).astype(np.float32), np.arange(len(pieces))
    return csr_array((entries, (authors, columns))), csr_array((entries, (works, columns)))


def _learn(space: Space, domains: _Domains, pool: _Domains, lexicon: Lexicon) -> Space:
    def points(pieces: Sequence[AuthoredText]) -> Floats:
        rows = np.empty((len(pieces), space.borders[-1]), np.float32)
        for row, piece in zip(rows, pieces, strict=True):
            bags = (view(block.view).count(piece.text, lexicon) for block in space.blocks)
            row[:] = space.point(list(map(FeatureBlock.deviations, space.blocks, bags)))
        return rows

    pooled = points([piece for pieces in pool for piece in pieces])
    count = max(min(_DIRECTIONS, min(pooled.shape) // 4), 1)
    directions = randomized_svd(pooled, count, n_oversamples=20, n_iter=2, random_state=0)[2]
    steps = np.abs(directions).max(axis=0, keepdims=True) / 127 + np.float32(1e-12)
    space = replace(space, directions=np.round(directions / steps).astype(np.int8), steps=steps)
    placed = pooled @ space.basis.T

    total, shared = np.zeros((2, count, count))
    firsts = np.split(placed, np.cumsum([len(pieces) for pieces in pool])[:-1])
    shares = np.sqrt([len(pieces) for pieces in domains])
    for pieces, first, share in zip(domains, firsts, shares / shares.sum(), strict=True):
        starts = range(len(first), len(pieces), _ROWS_AT_ONCE)
        rest = (points(pieces[start : start + _ROWS_AT_ONCE]) @ space.basis.T for start in starts)
        broad = np.vstack([first, *rest]).astype(float)
        broad -= broad.mean(axis=0)
        by_author, by_work = (matrix @ broad for matrix in _pairings(pieces))
        total += share * broad.T @ broad / len(pieces)
        shared += share * (by_author.T @ by_author - by_work.T @ by_work)
    # Directions in which one author's works agree, each weighed as in a Gaussian likelihood ratio.
    agreement, axes = eigh(shared, total + (total[-1, -1] + 1e-12) * np.eye(count))
    agreement = agreement.clip(0, 0.9)
    metric = axes * np.sqrt(agreement / (1 - agreement**2))
    return replace(space, metric=metric.astype(np.float32), pool=placed.astype(np.float16))
