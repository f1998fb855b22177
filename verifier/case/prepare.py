"""The one way from what the user gave to the texts that are scored, and the model to score them."""

from collections.abc import Callable, Sequence, Set
from dataclasses import dataclass

from verifier.case.cautions import Caution, Kind, kinds_in_force
from verifier.case.cohort import NOTHING, CohortTexts
from verifier.case.language import Languages, languages_of
from verifier.case.population import Population
from verifier.case.reading import Documents
from verifier.case.recalibration import FEWEST_AUTHORS
from verifier.case.routing import Choice, Route
from verifier.case.selection import Selection
from verifier.case.settings import Settings
from verifier.corpus.languages import is_listed
from verifier.corpus.texts import Text
from verifier.model.model import FROZEN
from verifier.ratios.validation_scores import ValidationScores
from verifier.support.progress import Progress, silent
from verifier.text.flaws import Flaw
from verifier.text.hashing import digest
from verifier.text.passages import Wording

_UNMEASURED = {Kind.UNLIKE, Kind.KINDS, Kind.LANGUAGES, Kind.COPY}
# A side with less than this share of the shortest one that was measured is unlike them all.
_TOO_SHORT = 0.8

# The known words, the questioned words, and the number of known texts.
Sizes = tuple[int, int, int]


@dataclass(frozen=True, eq=False)
class Prepared:
    """`notes` say what was not read, and what the user should know of the choice of model.

    `own` is the known texts as a population, if they stand for other authors.
    """

    documents: Documents
    settings: Settings
    selection: Selection
    route: Route
    notes: tuple[str, ...]
    own: Population | None

    def route_without(self, works: Set[tuple[str | None, str | None]]) -> Route:
        """As if these (author, work) pairs had never been given, so that they can test it."""
        if self.own is None or self.route.mode == FROZEN:
            return self.route
        left = tuple(text for text in self.own.members if (text.author, text.work) not in works)
        language = Choice(self.route.language, "", self.settings.language or "")
        return _route(self.settings, language, Population(self.own.name, left, sets_limits=False))


def prepare(
    documents: Documents,
    settings: Settings,
    progress: Progress = silent,
    *,
    known_as: str = "the collection of candidates",
    most_authors: int | None = None,
    in_place: bool = False,
) -> Prepared:
    """Without a population, up to `most_authors` of the known ones stand for other writers.

    `known_as` is their name in messages. With `in_place`, questioned texts are never cut.
    """
    known, questioned = documents.known.texts, documents.questioned.texts
    named, population, own = settings.named_language(), settings.population, None
    sides = [text.text for text in known], [text.text for text in questioned]
    languages = languages_of(*sides, named.value if named else "")
    selection = select(known, questioned, languages, settings, in_place=in_place)
    authors = selection.by_author
    if population:
        population = population.without(i.text.text for i in selection.known + selection.questioned)
    # Among fewer, whoever is unlike one or two others passes for the remaining one.
    elif len(authors) >= FEWEST_AUTHORS:
        chosen = sorted(authors.values(), key=lambda own: min(digest(t.text) for t in own))
        members = tuple(text for texts in chosen[:most_authors] for text in texts)
        population = own = Population(known_as, members, sets_limits=False)

    progress(stage := "Learning what is ordinary", 0, 1)
    route = _route(settings, named or Choice(languages.case, "detected in the texts"), population)
    progress(stage, 1, 1)
    check_language(selection, languages, route)

    notes = [*documents.notes, *settings.notes]
    if len(authors) > 1 and not settings.population and route.mode == FROZEN:
        notes.append(
            f"There are too few authors or texts in {known_as} to show what is ordinary, so the "
            "stored model answers, which is less often sure. Give texts of the same kind by "
            f"{FEWEST_AUTHORS} or more other authors (--reference)."
        )
    else:
        notes += route.warnings
    if (genre := settings.named_genre()) and genre.value != route.genre:
        notes.append(
            f"There is no '{genre.value}' model for {route.language}, so '{route.genre}' answers. "
            f"The models are: {', '.join(route.bundle.entries)}."
        )
    return Prepared(documents, settings, selection, route, tuple(notes), own)


def select(
    known: Sequence[Text],
    questioned: Sequence[Text],
    languages: Languages,
    settings: Settings,
    *,
    in_place: bool = False,
    shared: Set[Flaw] = frozenset(),
    wording: Callable[[str], Wording] = Wording,
) -> Selection:
    """The part of `prepare` that needs no model. `run` routes a corpus once, and calls this.

    `shared` are the flaws that most of that corpus has.
    """
    population = settings.population
    return Selection(
        known,
        questioned,
        *languages,
        tolerated=lambda: population.usual_flaws if population else shared,
        keep_shared=settings.keep_all,
        in_place=in_place,
        wording=wording,
    )


def check_language(selection: Selection, languages: Languages, route: Route) -> None:
    """A name of the user's own, such as `latin-verse`, is none that can be detected."""
    if languages.case == route.language or not is_listed(route.language):
        return
    finding = f"texts seem to be in {languages.case}, not {route.language}"
    if route.mode != FROZEN or not selection.questioned:
        selection.cautions.append(Caution(Kind.LANGUAGES, f"The {finding}"))
        return
    for item in selection.questioned:
        item.object(Kind.LANGUAGES, f"the {finding}, whose stored model can say nothing of them")


def validation_scores(
    route: Route, sizes: Sizes, cautions: Sequence[Caution], kind: str
) -> ValidationScores | None:
    """The measured problems that are most like a case. None if it is unlike them all."""
    scores = route.ensemble.validation
    if not isinstance(scores, ValidationScores) or not is_measured(route, cautions):
        return None
    is_long_enough = min(sizes[:2]) >= _TOO_SHORT * scores.sizes[:, :2].min()
    return scores.like(*sizes, kind) if is_long_enough else None


def is_measured(route: Route, cautions: Sequence[Caution]) -> bool:
    """Do the model's figures hold for such a case?"""
    is_foreign = route.bundle.language != route.language and not route.scorer.is_recalibrated
    return not is_foreign and not kinds_in_force(cautions) & _UNMEASURED


def _route(settings: Settings, language: Choice, population: Population | None) -> Route:
    cohort = CohortTexts.of(population) if population else NOTHING
    return settings.router.route(language, settings.named_genre(), cohort, bool(population))
