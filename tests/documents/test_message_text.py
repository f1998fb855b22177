"""The rules for the text of a message. Every sample is model-written."""

import time
import unicodedata

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from verifier import VerifierError
from verifier.documents import prose_of
from verifier.documents.cleaning import own_words
from verifier.documents.messages.body import message_pieces
from verifier.documents.messages.sender import Sender

OWN = "I took the early train, and it was late again.\nWe can still meet at the usual place."
HERS = "That suits me well enough.\n\nBring the papers with you, if you have room for them."
STORY = " ".join(['"Come in," she said, and he came in out of the rain. It was late.'] * 8)


def kept(text, sender=None):
    return "".join(p.text for p in message_pieces(text, sender) if not p.aside).strip()


@pytest.mark.parametrize(
    "marker",
    [
        "-----Original Message-----",
        "---------- Forwarded message ---------\nFrom: Bo <bo@example.org>",
        "Begin forwarded message:",
        "____________\nFrom: Bo\nSent: 1 May 2023 10:00\nTo: Ann\nSubject: x",
        "*From:* Bo\n\n*Date:* Monday, 1 May 2023\n\n*To:* Ann",
        "------ Forwarded by Ann Ash/HQ on 03/04/2001 09:12 AM ------",
        "Bo Berg\n03/04/2001 08:50 AM\nTo: Ann Ash/HQ\ncc:\nSubject: soup",
        "  Bo <bo@example.org> on 03/04/2001 08:50:11 AM\n\n  To: Ann\n  cc:\n\n  Subject: soup",
        ">>> Bo Berg 03/04/01 08:50AM >>>",
        "On 1 May 2023, at 10:00, Bo Berg\n<bo@example.org> wrote:",
        "Van: Bo\nVerzonden: maandag 1 mei 2023\nAan: Ann",
        "Op 1 mei 2023 om 10:00 heeft Bo het volgende geschreven:",
        "Von: Bo\nGesendet: Montag, 1. Mai 2023\nAn: Ann",
        "Am 01.05.23 um 10:00 schrieb Bo:",
        "De : Bo\nEnvoyé : lundi 1 mai 2023\nÀ : Ann",
        "Début du message réexpédié :",
        "De: Bo\nEnviado el: lunes, 1 de mayo de 2023\nPara: Ann",
        "-----Mensagem original-----",
        "Da: Bo\nInviato: lunedì 1 maggio\nA: Ann\nOggetto: x",
        "Il giorno 1 mag 2023, alle ore 10:00, Bo ha scritto:",
        "Από: Bo\nΣτάλθηκε: Δευτέρα, 1 Μαΐου 2023\nΠρος: Ann",
        "差出人: Bo\n送信日時: 2023年5月1日\n宛先: Ann",
        "2023年5月1日(月) 10:00 Bo <bo@example.org>:",
    ],
)
def test_an_earlier_message_goes(marker):
    prose = prose_of(f"{OWN}\n\n{marker}\n\n{HERS}\n", "it")
    assert prose.text.strip(" \n_") == OWN
    assert [kind for kind, _ in prose.dropped] == ["quoted replies"]


@pytest.mark.parametrize(
    "quotation",
    [
        "Bo wrote:\n> Where?",
        "Bo さんは書きました:\n＞ どこ?",
        "On Sun, 15 Sep 2002 the voices made Bo write:\n\n> Where?",
        "On 1 May 2023 10:00, Bo wrote:\n| Where?\n| When?",
        "Bo> Where?",
        "Begin forwarded message:\n\n> From: Bo\n> Where?",
        '----- Original Message -----\nFrom: "Bo" <bo@example.org>\n\n> Where?',
        f"> {'long and ' * 8}\nwrapped\n> anew.",
    ],
)
def test_an_answer_below_a_quotation_stays(quotation):
    assert kept(f"{quotation}\n\n{OWN}", Sender("ann@example.org")) == OWN


@pytest.mark.parametrize(
    ("above", "below"),
    [
        ("", "\nMarguerite"),
        ("", "\n\nMarguerite.\n"),
        ("", "\nmarguerite"),
        ("", "\nViele Gru\u0308ße\nRene\u0301e"),
        ("", " Marguerite"),
        ("", " - Marguerite"),
        ("", " Best wishes, Marguerite"),
        ("", "\n-- M. van der Berg xx"),
        ("", "\n\nYours in haste,\nMarguerite"),
        ("", "\n\nAnn Ash\nHead of Sales\nAsh & Sons Ltd.\nTel. +44 20 7946 0000"),
        ("", "\n\nAnn\n\nSent from my iPhone"),
        ("", "\nAnn\n\nThis e-mail is confidential. If you are not the addressee, delete it."),
        ("Hi Bo, ", "\nThanks, Ann"),
        ("Bo,\n", "\n\nCheers\nann"),
        ("Dear Sir or Madam,\n\n", "\n\nYours faithfully,\n\nAnn Ash\nsecretary to the board"),
        ("Geachte heer De Vries,\n", "\nMet vriendelijke groet,\nAnn\n\nVerzonden vanaf mijn iPad"),
        ("Sehr geehrte Frau Berg,\n", "\nMit freundlichen Grüßen\nAnn"),
        ("Bonjour à tous,\n", "\nVeuillez agréer, Madame, mes salutations.\nAnn"),
        ("Estimado Bo:\n", "\nUn saludo,\nAna"),
        ("Olá Bo!\n", "\nAtenciosamente,\nAna"),
        ("Gentile Dottor Berg,\n", "\nCordiali saluti\nAnna"),
        ("Αγαπητέ κύριε Παππά,\n", "\nΜε εκτίμηση,\nΆννα"),
        ("山田様\n\nお世話になっております。\n", "\nよろしくお願いいたします。\n\n田中 花子"),
        ("Van: Ann\nAan: Bo\nOnderwerp: x\n\n", ""),
        ("Trains and Time\n\nFrom: Ann\nTo: Dr Berg\nDate: 1 May 2023\n\n", ""),
        ("MEMORANDUM\n\nTo: Bo\nFrom: ann@example.org\n\n", ""),
        (
            "-----BEGIN PGP SIGNED MESSAGE-----\nHash: SHA256\n\nHi Bo,\n",
            "\nAnn\n-----BEGIN PGP SIGNATURE-----\nVersion: 2\n\niQEz+/8\n=ab12\n"
            "-----END PGP SIGNATURE-----",
        ),
    ],
)
def test_what_surrounds_a_message_goes(above, below):
    text = f"{above}{OWN}{below}"
    assert prose_of(text, "it").text.strip() == OWN
    assert prose_of(text, "it", keep_all=True).text == text


def test_a_postscript_stays_and_the_name_above_it_goes():
    postscript = "P.S. Bring a coat."
    assert kept(f"{OWN}\n\nLove,\nAnn\n\n{postscript}") == f"{OWN}\n\n{postscript}"


def test_messages_in_one_file_all_lose_their_name():
    assert kept(f"{OWN}\nRegards,\nAnn\n{HERS}\nAnn") == f"{OWN}\n{HERS}"


def test_a_motto_goes_with_the_senders_name():
    text = f"{OWN}\n\nann\n\nWhoever has no patience has nothing at all."
    assert kept(text, Sender("ann@example.org")) == OWN
    assert kept(text) == text


@pytest.mark.parametrize(
    "text",
    [
        f"{STORY}\n\nFrom: Anne\nSent: Monday\nTo: Emma\n\n{HERS}\n\n{STORY}",
        f"{STORY}\n\nFrom: Anne\nSent: Monday, 9:14\nSubject: us\n\n{HERS}\n\n{STORY}",
        f"{OWN}\n\nFrom: a@example.org\nDate: 1 May 2023\n\n{HERS}\nYours,\nAnne\n\n{STORY}",
        f"{STORY}\n\nDear Emma,\n{HERS}\nYours ever,\nAnne\n\n{STORY}",
        f"{OWN}\n\nOn 3 May 1790, Jefferson wrote:\n\n{HERS}",
        f"Dear me, what a day! {OWN}",
        f"Hello is a word of the telephone age.\n{OWN}",
        f"{OWN} She went there with\nMr. Weston.",
        f"{OWN} It was left to Mr. Weston",
        f"{OWN}\nThanks to her, we won.",
        f"{OWN}\nLove Bo or leave him.",
        "01/05/2023, 10:00 - Went to the shop.\n02/05/2023, 11:00 - Stayed in bed.",
    ],
    ids=lambda text: text[-30:],
)
def test_prose_that_only_resembles_or_contains_a_message_stays(text):
    assert prose_of(text, "it").text == text


def test_a_corpus_is_read_as_its_model_was_trained_until_the_second_stage():
    text = f"Hi Bo,\n{STORY}\n\nFrom: Anne\nSent: Monday\n\n{HERS}\n\n{STORY}"
    first = prose_of(text, "it", as_corpus=True)
    assert first.text.strip() == f"Hi Bo,\n{STORY}"
    assert own_words(first, "it") == prose_of(text, "it")


def test_a_chat_in_a_string_is_one_senders_or_is_refused():
    own = "01/05/2023, 10:00 - Ann: on my way\n"
    assert prose_of(own, "it").text.strip() == "on my way"
    with pytest.raises(VerifierError, match="it is a chat among 'Ann', 'Bo'"):
        prose_of(f"{own}01/05/2023, 10:01 - Bo: good\n", "it")


PARTS = [
    *("From: Bo", "To: a@b.org", "Subject: x", "Sent: 1 May 2023 10:00", "-----Original Message--"),
    *(
        "On 1 May 2023 10:00, Bo wrote:",
        "> hers",
        "-- ",
        "____",
        "Hi Bo,",
        "Best,",
        "Ann",
        "P.S. so",
    ),
    *("-----BEGIN PGP SIGNED MESSAGE-----", "-----BEGIN PGP SIGNATURE-----", "- x", "[image: a]"),
    *("山田様", "Sent from my iPhone", "It ends. Ann", "", " ", "\x0c", "\x1c", "10:00"),
]


@settings(max_examples=300)
@given(st.lists(st.sampled_from(PARTS) | st.text(max_size=6), max_size=12), st.booleans())
@example(["Hi Bo,"], False)
def test_the_pieces_are_the_text(lines, is_mail):
    text = "\n".join(lines)
    pieces = message_pieces(text, Sender("ann@example.org") if is_mail else None)
    assert "".join(piece.text for piece in pieces) == unicodedata.normalize("NFC", text)


@pytest.mark.parametrize("unit", [*(f"{part}\n" for part in PARTS), "a", "A ", "-", "1", "<", ". "])
def test_time_is_linear(unit):
    started = time.process_time()
    message_pieces(f"{OWN}\n{unit * (100_000 // len(unit))}", Sender("ann@example.org"))
    assert time.process_time() - started < 3


@pytest.mark.parametrize(("above", "below"), [("Hi Bo,\n", ""), ("", "\nBest,\nAnn")])
def test_a_greeting_or_a_closing_shows_a_text_to_be_a_mail(above, below):
    assert kept(f"{above}{OWN}{below}\n\nFrom: Bo\nSent: Monday\n\n{HERS}") == OWN


def test_a_remark_above_a_mail_is_no_title():
    assert kept(f"see the memo\n\nFrom: Bo\nSent: 1 May 2023 10:00\n\n{HERS}") == "see the memo"


def test_the_dashes_that_pgp_adds_go():
    assert kept(f"-----BEGIN PGP SIGNED MESSAGE-----\n\n- - a point\n{OWN}") == f"- a point\n{OWN}"
