"""Texts by author in many kinds of writing, and the ways to leave a kind out."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from random import Random

from verifier.corpus.texts import Text
from verifier.ratios.pairing import AuthoredText, excerpt
from verifier.text.document import Document
from verifier.text.hashing import digest
from verifier.text.normalise import TYPOGRAPHY
from verifier.text.profile import Profile

FOLDS = 4
# With fewer texts than this left for a background model, a domain cannot be left out whole.
_FEWEST_TEXTS = 200
_EXCERPT_SHARE = 0.35
_FEWEST_WORDS = 80

# (text, work) for each of one author's texts.
Works = tuple[tuple[str, str], ...]


@dataclass(frozen=True)
class Domain:
    """Named LANGUAGE-KIND. Its authors and texts are in an order set by their content."""

    name: str
    authors: tuple[Works, ...]

    @staticmethod
    def of(name: str, texts: Sequence[Text]) -> "Domain":
        works = defaultdict(list)
        for text in texts:
            works[text.author].append((text.text, text.work or text.name))
        return Domain.by(name, works.values())

    @staticmethod
    def by(name: str, authors: Iterable[Iterable[tuple[str, str]]]) -> "Domain":
        ordered = (tuple(sorted(own, key=lambda each: digest(each[0]))) for own in authors)
        return Domain(name, tuple(sorted(ordered, key=lambda own: digest(own[0][0]))))

    @property
    def language(self) -> str:
        return self.name.split("-")[0]

    @property
    def kind(self) -> str:
        """Sets of books and of novels share writers, so they are one kind."""
        return self.name.split("-")[-1].replace("books", "novels")

    @property
    def size(self) -> int:
        return sum(map(len, self.authors))

    @property
    def fingerprint(self) -> str:
        return f"{digest(self.authors):016x}"

    def up_to(self, texts: int) -> "Domain":
        """The first authors, as long as they have no more than this many texts together."""
        count = 0
        return replace(
            self, authors=tuple(a for a in self.authors if (count := count + len(a)) <= texts)
        )

    def pieces(self, chance: Random) -> list[AuthoredText]:
        """Every text once: most of them whole, and the rest as excerpts."""
        pieces: list[AuthoredText] = []
        for author, works in enumerate(self.authors):
            for raw, work in works:
                text = Profile(Document(raw, TYPOGRAPHY))
                if chance.random() < _EXCERPT_SHARE:
                    text = excerpt(text, _FEWEST_WORDS, chance)
                pieces.append(AuthoredText(text, author, work, len(pieces)))
        return pieces


@dataclass(frozen=True)
class Split:
    """A background model is drawn from `seen`, and answers `held_out`.

    Those are whole domains if `is_new_kind`, and otherwise other authors of a domain that it saw.
    """

    language: str
    fold: int
    seen: tuple[Domain, ...]
    held_out: tuple[Domain, ...]
    is_new_kind: bool

    @property
    def name(self) -> str:
        return f"{self.language} {self.fold + 1}"


def splits(domains: Sequence[Domain]) -> Iterator[Split]:
    """Each domain is held out once, from the others of its language."""
    ordered = sorted(domains, key=lambda domain: domain.name)
    for language in sorted({domain.language for domain in domains}):
        yield from _splits(language, [each for each in ordered if each.language == language])


def _splits(language: str, ordered: Sequence[Domain]) -> Iterator[Split]:
    kinds = sorted({domain.kind for domain in ordered})
    for fold in range(min(FOLDS, len(kinds))):
        held_out = tuple(domain for domain in ordered if domain.kind in kinds[fold::FOLDS])
        seen = tuple(domain for domain in ordered if domain.kind not in kinds[fold::FOLDS])
        is_new_kind = sum(domain.size for domain in seen) >= _FEWEST_TEXTS
        if not is_new_kind:
            seen += tuple(replace(each, authors=each.authors[::2]) for each in held_out)
            held_out = tuple(replace(each, authors=each.authors[1::2]) for each in held_out)
        yield Split(language, fold, seen, held_out, is_new_kind)
