"""Files as Windows saves them. The sentences are model-written."""

import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from verifier import VerifierError
from verifier.corpus.collection import read_collection
from verifier.documents.plain import decode_file, read_text
from verifier.support.encodings import AUTO

PROSE = {
    "cp1252": "“It wasn’t the café’s fault,” she said — and we didn’t argue with her again.",
    "cp1250": "Źle się stało, że nikt nie pomyślał o dzieciach, które zostały same w mieście.",
    "cp1251": "Мы долго шли вдоль реки и говорили о том, что будет с нами после этой зимы.",
    "cp1253": "Άργησε πολύ να έρθει το τρένο, και όλοι περιμέναμε στον σταθμό μέσα στο κρύο.",
    "cp1254": "Akşam olduğunda çocuklar bahçeden içeri girdi ve sofranın başına oturdular.",
    "cp932": "駅に着いたときには、もう日が暮れていて、雨が静かに降り始めていました。",
}


def test_each_file_has_its_own_encoding(cli, tmp_path):
    for code_page, text in PROSE.items():
        (tmp_path / f"{code_page}.txt").write_text(text, code_page)
        (tmp_path / f"{code_page}-unicode.txt").write_text(text, "utf-8")
    assert (
        cli("text", tmp_path).out.split()
        == " ".join(f"{text} {text}" for _, text in sorted(PROSE.items())).split()
    )


def test_a_table_as_excel_saves_it(tmp_path):
    (tmp_path / "t.csv").write_text(f"author;text\r\nNúñez;{PROSE['cp1252']}\r\n", "cp1252")
    (text,) = read_collection(tmp_path / "t.csv").texts
    assert (text.author, text.text.strip()) == ("Núñez", PROSE["cp1252"])


def test_an_accent_far_into_a_file_counts():
    text = "So we left. " * 20_000 + PROSE["cp1252"]
    assert decode_file(text.encode("cp1252"), AUTO) == text


def test_a_named_encoding_is_obeyed_but_spoils_no_utf8_file(tmp_path):
    text = PROSE["cp1252"]
    assert decode_file(text.encode("cp1252"), "cp1251") == text.replace("é", "й")
    assert decode_file(text.encode(), "cp1251") == text
    assert decode_file("Мы шли".encode("utf-16-le"), "utf-16-le") == "Мы шли"
    (tmp_path / "a.txt").write_text(text, "cp1252")
    with pytest.raises(VerifierError, match=r"a\.txt is not utf-8 text"):
        read_text(tmp_path / "a.txt", "utf-8")


@given(st.text(st.characters(codec="utf-8", exclude_characters="\r\ufeff")))
def test_utf8_is_never_taken_for_something_else(text):
    assert decode_file(text.encode(), AUTO) == text


def test_utf8_does_not_load_the_detector():
    code = (
        "import sys; from verifier.documents.plain import decode_file;"
        "decode_file(b'caf\\xc3\\xa9', 'auto'); sys.exit('chardet' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True)
