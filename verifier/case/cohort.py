"""The texts that show what is ordinary, and the best Scorer that can be made of them."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from verifier.case.population import Population
from verifier.case.recalibration import FEWEST_AUTHORS, population_scorer
from verifier.case.scorer import Scorer, Text
from verifier.model.model import ADAPTED, COHORT_FREE, FROZEN, Model
from verifier.ratios.conditioning import ConditionCalibrator
from verifier.reference.reference import ADAPTED_COHORT_SIZE, sample

# Fewer distinct texts than this say too little about what is ordinary. A model whose conditioning
# knows the size of the cohort can do with fewer.
MIN_COHORT, MIN_CONDITIONED_COHORT = 20, 10


class CohortTexts(NamedTuple):
    """Texts that could make a Reference. They are read only if one is needed.

    The Reference of a `lasting` background is kept for later calls. Up to `own` of the texts may
    be one case's own, which are no Reference for it.
    """

    name: str
    texts: Callable[[], Iterable[Text]]
    lasting: bool = False
    population: Population | None = None
    own: Callable[[], int] = int

    @staticmethod
    def of(population: Population) -> "CohortTexts":
        return CohortTexts(population.name, population.texts, True, population)


NOTHING = CohortTexts("nothing", tuple, lasting=True)


class Chosen(NamedTuple):
    scorer: Scorer
    source: str
    warnings: tuple[str, ...] = ()


def choose_scorer(model: Model, cohort_texts: CohortTexts, adapt: bool) -> Chosen:
    if FROZEN in model.ensembles and not adapt:
        return Chosen(Scorer(model), "stored Reference")
    is_conditioned = isinstance(model.ensemble(ADAPTED).calibrator, ConditionCalibrator)
    fewest = MIN_CONDITIONED_COHORT if is_conditioned else MIN_COHORT
    population = cohort_texts.population
    if population and population.names_authors and ADAPTED in model.ensembles:
        scorer = population_scorer(model, population)
        if len(scorer.reference) >= fewest:
            return _with_authors(scorer, population)

    texts = sample(map(model.document, cohort_texts.texts()), ADAPTED_COHORT_SIZE)
    source = f"{len(texts)} texts of {cohort_texts.name}"
    # A full sample is from so many texts that no case's own can be most of them.
    is_few = len(texts) < ADAPTED_COHORT_SIZE and len(texts) - cohort_texts.own() < fewest / 2
    is_few |= len(texts) < fewest
    if is_few and FROZEN in model.ensembles:
        if len(model.reference):
            # The stored texts still outnumber these, so their calibration is the nearer.
            blended = Scorer(model, model.reference.joined_by(texts))
            return Chosen(blended, f"stored Reference blended with {source}")
        unused = f"The {source} are not used: a Reference needs {fewest} besides a case's own."
        return Chosen(Scorer(model), "stored Reference", (unused,))
    if COHORT_FREE in model.ensembles and (is_few or ADAPTED not in model.ensembles):
        weak = (
            f"There are fewer than {fewest} texts to show what is ordinary in this language, so "
            "only a weaker method answers. Give texts in it by other authors (--reference)."
        )
        return Chosen(Scorer.from_texts(model, [], COHORT_FREE), "no Reference", (weak,))
    return Chosen(Scorer.from_texts(model, texts), f"Reference from {source}")


def _with_authors(scorer: Scorer, population: Population) -> Chosen:
    source = f"Reference from {len(scorer.reference)} texts or passages of {population.name}"
    if scorer.is_recalibrated:
        return Chosen(scorer, f"{source}, weighed and calibrated on its authors")
    stored = (
        f"{population.name} has fewer than {FEWEST_AUTHORS} authors with two works each, so the "
        "ratio is calibrated as stored, and not on them."
    )
    return Chosen(scorer, source, (stored,))
