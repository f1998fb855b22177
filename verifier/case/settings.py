"""What the user chose, for every case that one Verifier is given."""

from dataclasses import dataclass, replace
from pathlib import Path

from verifier.case.population import Population
from verifier.case.routing import Choice, Router
from verifier.corpus import Corpus, language_name
from verifier.corpus.collection import read_collection
from verifier.corpus.messages.picking import split_names
from verifier.model.systems import system_name


@dataclass(frozen=True, eq=False)
class Settings:
    """The model options of the command line, with the bundles and the population that they name.

    `notes` say what of the population could not be read.
    """

    router: Router
    models: Path | None = None
    language: str | None = None
    genre: str | None = None
    adapt: bool = False
    reference: Path | None = None
    encoding: str = "utf-8"
    keep_all: bool = False
    system: str | None = None
    population: Population | None = None
    notes: tuple[str, ...] = ()

    @staticmethod
    def read(
        models: Path | None = None,
        language: str | None = None,
        genre: str | None = None,
        adapt: bool = False,
        reference: Path | None = None,
        encoding: str = "utf-8",
        keep_all: bool = False,
        system: str | None = None,
    ) -> "Settings":
        router = Router(models, system := system and system_name(system))
        options = language, genre, adapt, reference, encoding, keep_all, system
        plain = Settings(router, models, *options)
        if plain.reference is None:
            return plain
        read = read_collection(plain.reference, plain.encoding, keep_all=plain.keep_all)
        population = Population(str(plain.reference), read.texts)
        return replace(plain, population=population, notes=read.notes)

    @property
    def sources(self) -> list[Path]:
        """What no output may replace."""
        reference = self.reference and split_names(self.reference)[0]
        return [*self.router.folders.values(), *filter(None, [reference])]

    def named_language(self, corpus: Corpus | None = None) -> Choice | None:
        if self.language:
            return Choice(language_name(self.language), "from --language", self.language)
        return Choice(corpus.language, "from contents.json") if corpus and corpus.language else None

    def named_genre(self, corpus: Corpus | None = None) -> Choice | None:
        if self.genre:
            return Choice(self.genre.strip().lower(), "from --genre")
        return Choice(corpus.genre, "from contents.json") if corpus and corpus.genre else None
