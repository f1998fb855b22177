"""One class in two collections: which of the earlier work is whose among the submissions."""

from dataclasses import replace
from itertools import product

from verifier.corpus.collection import Collection
from verifier.corpus.file_names import FULL_NAMES
from verifier.corpus.labels import key
from verifier.corpus.texts import one_name_each

_Pair = tuple[Collection, Collection]


def matched(earlier: Collection, new: Collection, notes: list[str]) -> _Pair:
    """With one name for each student. A doubt in `notes` that the other side settles is removed."""
    before, after = _likeliest(earlier, new)
    settled = [a.doubt for a, b in ((earlier, before), (new, after)) if a is not b]
    notes[:] = [note for note in notes if note not in settled]
    texts, split = one_name_each([*before.texts, *after.texts], notes), len(before.texts)
    return replace(before, texts=tuple(texts[:split])), replace(after, texts=tuple(texts[split:]))


def _likeliest(earlier: Collection, new: Collection) -> _Pair:
    """Each side's own reading stands, unless another pairs far more students."""
    pairs = list(product((earlier, *earlier.rivals), (new, *new.rivals)))
    # With both sides read anew, titles could pair as well as students do.
    modest = [(a, b) for a, b in pairs if a is earlier or b is new or not _paired((earlier, new))]
    best = max(modest, key=_paired)
    chosen = best if _paired(best) > 2 * _paired((earlier, new)) else (earlier, new)
    # First names alone pair as many, and among them one Sam's earlier work with another's essay.
    full = (pair for pair in pairs if pair[0].layout == pair[1].layout == FULL_NAMES)
    return next((pair for pair in full if 2 * _paired(pair) >= _paired(chosen) > 0), chosen)


def _paired(pair: _Pair) -> int:
    return len(set(map(key, pair[0].by_author)) & set(map(key, pair[1].by_author)))
