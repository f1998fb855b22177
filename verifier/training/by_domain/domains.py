"""The ways to leave a kind of text, or half of the authors, out of a fit."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from random import Random

from verifier.ratios.pairing import AuthoredText, excerpt
from verifier.text.document import Document
from verifier.text.normalise import TYPOGRAPHY
from verifier.text.profile import Profile
from verifier.training.data.dataset import Source

# With fewer texts than this left for a background model, a domain cannot be left out whole.
_FEWEST_TEXTS = 200
_EXCERPT_SHARE = 0.35
_FEWEST_WORDS = 80


@dataclass(frozen=True)
class Split:
    """One language in one fold. Resources are fitted to `seen`, and tried on `held_out`.

    Those are whole domains if `is_new_kind`, and otherwise other authors of a domain in `seen`.
    """

    language: str
    fold: int
    seen: tuple[Source, ...]
    held_out: tuple[Source, ...]
    is_new_kind: bool

    @property
    def name(self) -> str:
        return f"{self.language} {self.fold + 1}"


def pieces_of(domain: Source, chance: Random) -> list[AuthoredText]:
    """Every text once: most of them whole, and the rest as excerpts."""
    pieces: list[AuthoredText] = []
    for author, works in enumerate(domain.authors):
        for work, raw in ((number, raw) for number, texts in enumerate(works) for raw in texts):
            text = Profile(Document(raw, TYPOGRAPHY))
            if chance.random() < _EXCERPT_SHARE:
                text = excerpt(text, _FEWEST_WORDS, chance)
            pieces.append(AuthoredText(text, author, work, len(pieces)))
    return pieces


def splits(domains: Sequence[Source], folds: int) -> Iterator[Split]:
    """Each kind of text is held out in one fold. Of a single kind, each half of the authors is."""
    ordered = sorted(domains, key=lambda domain: domain.fingerprint)
    fold_of = _deal_kinds(ordered, folds)
    for language in sorted({domain.language for domain in domains}):
        own = [domain for domain in ordered if domain.language == language]
        if len(fold_of) == 1:
            yield from (Split(language, n, _half(own, n), _half(own, 1 - n), False) for n in (0, 1))
            continue
        for fold in sorted({fold_of[domain.kind] for domain in own}):
            held_out = tuple(domain for domain in own if fold_of[domain.kind] == fold)
            seen = tuple(domain for domain in own if fold_of[domain.kind] != fold)
            if sum(domain.size for domain in seen) >= _FEWEST_TEXTS:
                yield Split(language, fold, seen, held_out, True)
            else:
                yield Split(language, fold, seen + _half(held_out, 0), _half(held_out, 1), False)


def _deal_kinds(domains: Sequence[Source], folds: int) -> dict[str, int]:
    """A kind has one fold in all languages, because they share their weights and some writers.

    It goes to the fold that has least of its languages, so that each has other kinds left to see.
    """
    languages = defaultdict(list)
    for domain in domains:
        languages[domain.kind].append(domain.language)
    filled: list[list[str]] = [[] for _ in range(folds)]
    fold_of = {}
    for kind, own in sorted(languages.items(), key=lambda item: -len(item[1])):
        loads = [(sum(map(fold.count, own)), len(fold)) for fold in filled]
        fold_of[kind] = loads.index(min(loads))
        filled[fold_of[kind]] += own
    return fold_of


def _half(domains: Iterable[Source], half: int) -> tuple[Source, ...]:
    return tuple(replace(domain, authors=domain.authors[half::2]) for domain in domains)
