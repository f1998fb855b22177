import shutil
import tempfile
import tomllib
import unicodedata
from pathlib import Path

import pytest

from verifier import Verifier, train
from verifier.case import language
from verifier.case.identifiers import general
from verifier.case.identifiers.quick import recognise
from verifier.case.language import detect_languages
from verifier.corpus import language_name

PASSAGES = tomllib.loads(Path(__file__).with_name("languages.toml").read_text("utf-8"))
BUNDLED, OTHERS = PASSAGES["bundled"], PASSAGES["others"]


@pytest.mark.parametrize("name", BUNDLED)
def test_a_bundled_language_needs_no_general_identifier(name, monkeypatch):
    monkeypatch.setattr(language, "identify", pytest.fail)
    text = BUNDLED[name]
    for typed in (text, text.upper(), unicodedata.normalize("NFD", text).replace(" ", "\r\n")):
        assert detect_languages([typed]) == [name]


@pytest.mark.parametrize("name", OTHERS)
def test_a_neighbour_does_not_pass_for_a_bundled_language(name):
    text = OTHERS[name]
    assert detect_languages([text]) == [name]
    assert {recognise(t) for t in (text[:200], text.title(), text.upper())} <= {None, name}


def test_afrikaans_in_the_short_words_of_dutch_is_not_dutch():
    shared = "Die kind van die buurman het in die tuin met ons hond gespeel, en dit was al laat. "
    assert recognise(shared * 2) is None
    assert recognise((shared + "Niemand het dit geweet nie. ") * 4) is None


def test_ancient_greek_is_known_without_its_accents():
    assert recognise(PASSAGES["varieties"]["unaccented"][1]) == "ancient-greek"


@pytest.mark.parametrize("variety", PASSAGES["varieties"])
def test_a_variety_goes_by_the_name_that_users_know(variety):
    name, text = PASSAGES["varieties"][variety]
    assert detect_languages([text]) == [name]


def test_the_language_with_most_text_comes_first():
    texts = [BUNDLED["dutch"], OTHERS["latin"], BUNDLED["dutch"][5:], "Yours, Ann"]
    assert detect_languages(texts) == ["dutch", "latin"]


def test_the_general_identifier_needs_no_temporary_folder(monkeypatch, tmp_path):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "absent"))
    general._identifier.cache_clear()
    assert general.identify(OTHERS["catalan"]) == "catalan"
    assert [code for code in general._identifier().labels if language_name(code) == code] == []


@pytest.mark.parametrize(
    ("name", "spellings"),
    [
        ("english", ["English", "en", "ENG", "en-GB", "eng_Latn", "eng-US", "pcm"]),
        ("dutch", ["nld", "dut", "DU", "nl-BE"]),
        ("greek", ["ell", "gre", "Modern Greek"]),
        ("ancient-greek", ["grc", "Ancient Greek"]),
        ("spanish", ["spa", "es-419", "ext"]),
        ("hebrew", ["heb", "hbo"]),
        ("lat-verse", ["lat_verse"]),
        ("my-latin", ["My Latin"]),
        ("old-english", ["../Old English"]),
    ],
)
def test_one_name_for_each_language(name, spellings):
    assert set(map(language_name, spellings)) == {name}


@pytest.fixture
def old_bundles(tmp_path):
    """Under the names that the first release gave them."""
    for name in ("grc", "pcm", "english"):
        shutil.copytree(Path(__file__).parents[1] / "fixtures/format-1/english", tmp_path / name)
    return tmp_path


@pytest.mark.parametrize(
    ("named", "text", "folder"),
    [
        (None, OTHERS["ancient-greek"], "grc"),
        ("Ancient Greek", OTHERS["ancient-greek"], "grc"),
        ("pcm", BUNDLED["english"], "pcm"),
        ("eng", BUNDLED["english"], "english"),
    ],
    ids=lambda value: ascii(value)[:15],
)
def test_a_bundle_stored_under_a_code_still_answers(old_bundles, named, text, folder):
    for other in {"grc", "pcm", "english"} - {folder}:
        (old_bundles / other / "manifest.json").write_text("spoilt")
    result = Verifier(old_bundles, language=named).compare(text, " ".join(text.split()[::-1]))
    assert result.language == language_name(folder)
    assert not any("seem to be in" in warning for warning in result.warnings)


def test_training_adds_to_a_bundle_stored_under_a_code(old_bundles, training_corpus):
    trained = train(training_corpus, old_bundles, recipe="quick", language="grc", jobs=1)
    assert trained == [old_bundles / "grc"]
