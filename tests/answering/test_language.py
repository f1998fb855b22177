import tempfile
import tomllib
import unicodedata
from pathlib import Path

import pytest

from verifier.answering import language
from verifier.answering.identifiers import general
from verifier.answering.identifiers.quick import recognise
from verifier.answering.language import detect_languages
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


@pytest.mark.parametrize("variety", PASSAGES["varieties"])
def test_a_variety_goes_by_the_name_that_users_know(variety):
    name, text = PASSAGES["varieties"][variety]
    assert detect_languages([text]) == [name]


def test_the_language_with_most_text_comes_first():
    texts = [BUNDLED["dutch"], OTHERS["latin"], BUNDLED["dutch"], "Yours, Ann"]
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
