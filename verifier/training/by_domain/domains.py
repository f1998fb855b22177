"""The ways to leave a kind of text, or some of its authors, out of a fit."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from random import Random

from verifier.ratios.pairing import AuthoredText, excerpt
from verifier.text.document import Document
from verifier.text.normalise import TYPOGRAPHY
from verifier.text.profile import Profile
from verifier.training.data.dataset import Source

# With fewer texts than this left for a background model, a domain cannot be left out whole.
_FEWEST_TEXTS = 200
_FEWEST_AUTHORS = 4
_EXCERPT_SHARE = 0.35
_FEWEST_WORDS = 80


@dataclass(frozen=True)
class Split:
    """One language in one fold. Resources are fitted to `seen`.

    They are tried on the `new` kinds, and on the `familiar` ones, which have other authors of the
    domains in `seen`.
    """

    language: str
    fold: int
    seen: tuple[Source, ...]
    new: tuple[Source, ...]
    familiar: tuple[Source, ...]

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
    """Each kind of text is held out in one fold, and some of its authors in each of the others."""
    ordered = sorted(domains, key=lambda domain: domain.fingerprint)
    fold_of = _deal_kinds(ordered, folds)
    for language in sorted({domain.language for domain in domains}):
        own = [domain for domain in ordered if domain.language == language]
        used = {fold_of[domain.kind] for domain in own}
        # A language of one kind needs a second fold, in which that kind is not left out.
        for fold in sorted(used | {(min(used) + 1) % folds} if len(used) == 1 else used):
            new = [domain for domain in own if fold_of[domain.kind] == fold]
            if sum(domain.size for domain in own if domain not in new) < _FEWEST_TEXTS:
                new = []
            seen, familiar = [], []
            for domain in (each for each in own if each not in new):
                # Without a new kind, the familiar ones are all there is to calibrate on.
                step = folds if new else 2
                out = domain.authors[fold % step :: step]
                if new and len(out) < _FEWEST_AUTHORS:
                    out = ()
                seen.append(
                    replace(domain, authors=tuple(a for a in domain.authors if a not in out))
                )
                familiar += [replace(domain, authors=out)] * bool(out)
            yield Split(language, fold, tuple(seen), tuple(new), tuple(familiar))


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
