"""Which of some texts go together, and how many hands wrote them?"""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from verifier.case.cautions import Caution, Kind, on_scoring
from verifier.case.prepare import Prepared, is_measured
from verifier.case.reading import Documents
from verifier.case.selection import SHORT_WORDS, Selection
from verifier.corpus.texts import Text
from verifier.model.model import GENERAL
from verifier.ratios.logistic import sigmoid
from verifier.ratios.partitions import bcubed
from verifier.strategies.batch import Case
from verifier.support.arrays import Floats, Ints
from verifier.support.errors import VerifierError
from verifier.support.progress import Progress, silent
from verifier.tasks.cluster_errors import errors_for
from verifier.tasks.findings import Findings
from verifier.tasks.grouping import Grouping, stability
from verifier.tasks.hands import Hands, terms_of
from verifier.tasks.pairwise import Pairwise
from verifier.tasks.results.clustering import Cluster, ClusteredText, Clustering, Join, Matrix
from verifier.tasks.text_map import coordinates
from verifier.text.profile import Profile

# Time and memory grow with the pairs, of which these have two million.
MOST_TEXTS = 2000
# About a hundred novels. Memory was measured at 55 bytes a character.
MOST_CHARACTERS = 100_000_000


def unlabelled(documents: Documents, authors: int | None) -> Documents:
    """The texts without their authors, for `prepare`. Each one's `work` is its place."""
    texts = documents.known.texts
    if not 2 <= len(texts) <= MOST_TEXTS:
        advice = "Give more" if len(texts) < 2 else "Join those that you know to share an author"
        fault = (
            f"Clustering takes from 2 to {MOST_TEXTS:,} texts, and was given {len(texts):,}. "
            f"{advice}, or {'use `compare`' if len(texts) < 2 else 'cluster them in parts'}."
        )
        raise VerifierError("\n".join([fault, *documents.notes]))
    if (size := sum(len(text.text) for text in texts)) > MOST_CHARACTERS:
        raise VerifierError(
            f"Clustering takes up to {MOST_CHARACTERS:,} characters, and was given {size:,}. "
            "Give a few chapters of each work."
        )
    _check_authors(authors, len(texts))
    bare = (replace(text, author=None, work=str(place)) for place, text in enumerate(texts))
    return replace(documents, known=replace(documents.known, texts=tuple(bare)))


def cluster(
    prepared: Prepared, given: Sequence[Text], authors: int | None, progress: Progress = silent
) -> Findings[Clustering]:
    """`given` are the texts with their authors, and `prepared` is of the same `unlabelled`."""
    route, selection = prepared.route, prepared.selection
    # In order of content, so that neither a tie nor the noise falls by the order given.
    compared = sorted(
        ((route.scorer.profile(item.text.text), _place(item.text)) for item in selection.known),
        key=lambda pair: pair[0],
    )
    if len(compared) < 2:
        reasons = (caution.message for caution in selection.cautions if caution.kind != Kind.SHORT)
        raise VerifierError("\n".join(["Fewer than two of the texts can be compared.", *reasons]))
    _check_authors(authors, len(compared))
    profiles, places = [each for each, _ in compared], np.array([place for _, place in compared])

    pairs = Pairwise.of(route.scorer, profiles, progress)
    hands = Hands.of(terms_of(pairs))
    grouping = Grouping.of(hands, authors)
    probabilities = hands.overall(sigmoid(hands.log_odds))
    clusters = tuple(_clusters(grouping, hands, authors, places, _sources(selection)))
    shown = _matrix(probabilities, places, len(given))
    points = dict(zip(places.tolist(), coordinates(probabilities).round(6).tolist(), strict=True))
    texts = tuple(_texts(given, selection, clusters, shown, points))
    nodes = np.append(places, len(given) + np.arange(len(places)))[grouping.tree.joined]
    cautions = [*_cautions(prepared, profiles, pairs.words)]
    is_tested = prepared.settings.models is None and route.genre == GENERAL
    is_tested &= is_measured(route, cautions) and not prepared.settings.reference
    result = Clustering(
        texts,
        clusters,
        tuple(map(Join, *nodes.T.tolist(), hands.overall(grouping.tree.heights).tolist())),
        _matrix(pairs.outside, places, len(given)),
        shown,
        hands.one,
        hands.all_different,
        authors is not None,
        _agreement(texts),
        errors_for(pairs.words, authors) if is_tested else None,
        route.language,
        route.genre,
        (*prepared.notes, *(caution.message for caution in cautions)),
    )
    scored = {_place(item.text): item.text.prose for item in selection.known}
    read = [replace(text, prose=scored.get(place, text.prose)) for place, text in enumerate(given)]
    listed = {
        "Texts by known authors": [text for text in read if text.author is not None],
        "Texts": [text for text in read if text.author is None],
    }
    return Findings.of(result, prepared, listed, None)


def _check_authors(authors: int | None, texts: int) -> None:
    if authors is not None and authors not in range(1, texts + 1):
        raise VerifierError(
            f"The number of authors must be a whole number from 1 to {texts:,}, that of the texts "
            f"to compare, and not {authors!r}."
        )


def _place(text: Text) -> int:
    return int(text.work or "")


def _sources(selection: Selection) -> dict[int, int]:
    """For each copy or draft, the text that stands for it. A draft's source may be a draft too."""
    sources = {_place(copy.text): _place(of.text) for copy, of in selection.sources.items()}
    for copy in sources:
        while sources[copy] in sources:
            sources[copy] = sources[sources[copy]]
    return sources


def _clusters(
    grouping: Grouping, hands: Hands, authors: int | None, places: Ints, sources: dict[int, int]
) -> Iterator[Cluster]:
    weakest = grouping.weakest()
    for group, share in enumerate(stability(hands, grouping.groups, authors).round(2).tolist()):
        rows = np.flatnonzero(grouping.groups == group)
        own = set(places[rows].tolist())
        own |= {copy for copy, source in sources.items() if source in own}
        pairs = hands.log_odds[np.ix_(rows, rows)][np.triu_indices(len(rows), 1)]
        probability = _mean(hands.overall(sigmoid(pairs)).tolist())
        last = float(hands.overall(np.array(weakest[group]))) if group in weakest else None
        yield Cluster(group + 1, tuple(sorted(own)), share, probability, last)


def _texts(
    given: Sequence[Text],
    selection: Selection,
    clusters: Sequence[Cluster],
    probabilities: Matrix,
    points: dict[int, list[float]],
) -> Iterator[ClusteredText]:
    homes = {place: each for each in clusters for place in each.members}
    words = {_place(item.text): item.words for item in selection.known}
    reasons = {_place(item.text): why.finding for item, why in selection.left_out.items()}
    strays = sorted(set(range(len(given))) - set(homes), key=lambda place: given[place].text)
    for place, text in enumerate(given):
        home, point = homes.get(place), points.get(place)
        why = reasons.get(place, f"all of {text.name} is in other texts too")
        outcome = "It goes with that text." if home else "It has a cluster of its own."
        yield ClusteredText(
            text.name,
            home.number if home else len(clusters) + 1 + strays.index(place),
            text.author,
            words[place] if point else text.words,
            _mean([probabilities[place][other] for other in home.members]) if home else None,
            home.stability if home else None,
            (point[0], point[1]) if point else None,
            () if point else (f"Not compared, because {why}. {outcome}",),
        )


def _mean(values: Sequence[float | None]) -> float | None:
    known = [value for value in values if value is not None]
    return round(sum(known) / len(known), 6) if known else None


def _matrix(values: Floats, places: Ints, size: int) -> Matrix:
    """In the order given."""
    cells = np.full((size, size), None)
    cells[np.ix_(places, places)] = values.round(6)
    np.fill_diagonal(cells, None)
    return tuple(map(tuple, cells.tolist()))


def _agreement(texts: Sequence[ClusteredText]) -> float | None:
    named = [text for text in texts if text.author is not None and text.point]
    if len(named) < 2:
        return None
    return bcubed((text.author for text in named), (text.cluster for text in named)).f


def _cautions(prepared: Prepared, profiles: Sequence[Profile], words: Ints) -> Iterator[Caution]:
    """Those of the whole set. A text that was left out has its own."""
    route, selection = prepared.route, prepared.selection
    own = set(selection.left_out.values())
    yield from (each for each in selection.cautions if each.kind != Kind.SHORT and each not in own)
    if short := int(np.count_nonzero(words < SHORT_WORDS)):
        finding = (
            f"Of the texts, {short:,} {'has' if short == 1 else 'have'} under {SHORT_WORDS} words"
        )
        yield Caution(Kind.SHORT, finding, "{}. In so few, style shows faintly.")
    # Each text meets one other, which is enough to show what the model makes of the kind.
    ring = [
        Case((one,), other)
        for one, other in zip(profiles, [*profiles[1:], profiles[0]], strict=True)
    ]
    batch = route.scorer.batch(ring[:100])
    found = on_scoring(batch, route, route.ensemble.calibrator.measure(batch))
    unlike = [each for cautions in found for each in cautions if each.kind == Kind.UNLIKE]
    if len(unlike) > len(batch) / 2:
        yield unlike[0]
