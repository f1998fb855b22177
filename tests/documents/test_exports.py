"""Mail, mailboxes and chats, as they are read from files. Every sample is model-written."""

import json
import re
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.messages import ANN, BO, EXPORTS, mail, mbox, save, telegram_page
from verifier import VerifierError
from verifier.corpus.texts import Intake
from verifier.documents import read_document

SAID = [("Ann", 1, "on my way"), ("Bo", 1, "good: see you"), ("Ann", 2, "lost it\nso sorry, again")]


def read(path, keep_all=False):
    """Each sender's words, and the notes."""
    intake, said = Intake(keep_all=keep_all), {}
    for text in intake.read(path):
        who = text.sending and (text.sending.sender.name or text.sending.sender.address)
        said[who] = " ".join([*said.get(who, "").split(), *text.text.split()])
    return said, intake.finish()


@pytest.mark.parametrize("name", EXPORTS)
def test_each_sender_has_their_own_words(tmp_path, name):
    path = save(tmp_path / name, EXPORTS[name](SAID))
    expected = {"Ann": "on my way lost it so sorry, again", "Bo": "good: see you"}
    assert read(path) == read(tmp_path) == (expected, ())
    assert "10:00" in read(path, keep_all=True)[0]["Bo"]


@pytest.mark.parametrize(
    "stamp",
    [
        "5/1/23, 9:05\u202fPM - ",
        "01.05.23, 21:05 - ",
        "01-05-2023 21:05 - ",
        "1/5/23, 9:05 p.\xa0m. - ",
        "1/5/23, 9:05 μ.μ. - ",
        "01/05/2023 9:05 da noite - ",
        "2023-05-01, 21 h 05 - ",
        "2023/05/01 午後9:05 - ",
        "1. 5. 2023 21.05 - ",
        "[01/05/2023, 21:05:09] ",
        "\u200e[5/1/23, 9:05:09\u202fPM] ~\u202f",
        "[2023/05/01 21:05:09] ",
        "01/05/2016, 21:05:09: ",
        "[21:05, 01/05/2023] ",
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_whatsapp_dates(tmp_path, stamp, encoding):
    content = f"{stamp}Ann: at 10:30: yes\r\n{stamp}Bo B.: no\r\n".encode(encoding)
    assert read(save(tmp_path / "a.txt", content))[0] == {"Ann": "at 10:30: yes", "Bo B.": "no"}


def test_whatsapps_own_lines_and_attachments_go(tmp_path):
    lines = [
        "Messages and calls are end-to-end encrypted.",
        'Ann changed the subject to "Re: soup"',
        "Club: \u200eBo joined using this group's invite link",
        "Ann: <Medien ausgeschlossen>",
        "Ann: Se eliminó este mensaje.",
        "Ann: essay.txt (file attached)\none",
        "Ann: two \u200e<attached: 01-notes.txt>",
        "Ann: three @\u2068Bo Berg\u2069 <This message was edited>",
        "Ann: POLL:\nWhere?\nOPTION: Here (1 vote)",
        "Ann: four\n[10:00, 01/05/2023] Bo: his own",
        "Ann: \n5/1/23, 9:05:01: Bo: from another phone",
        "Ann:\xa0five. Ann",
        "Ann: Thanks",
        "Ann: Ann",
        "Ann: Dear Bo,\nsix\nLove, Nan",
    ]
    save(tmp_path / "_chat.txt", "".join(f"01/05/2023, 10:00 - {line}\n" for line in lines))
    for name in ("essay.txt", "01-notes.txt"):
        save(tmp_path / name, "Someone else's.")
    said, notes = read(tmp_path)
    assert said == {"Ann": "one two three four five. Thanks six"}
    assert [note.endswith("was attached to a chat.") for note in notes] == [True, True, False]
    assert "_chat.txt is not scored" in notes[2]


def test_telegram_json(tmp_path):
    def message(text, account="user1", **more):
        return {"type": "message", "from": "Ann", "from_id": account, "text": text, **more}

    messages = [
        {"type": "service", "actor": "Ann", "action": "pin_message", "text": ""},
        message(["so ", {"type": "bold", "text": "very"}, {"type": "blockquote", "text": "his"}]),
        message("passed on", forwarded_from=None),
        message("her namesake", "user2"),
    ]
    path = save(tmp_path / "result.json", json.dumps({"chats": {"list": [{"messages": messages}]}}))
    texts = {text.sending.sender.address: text.text for text in Intake().read(path)}
    assert texts == {"Ann (user1)": "so very\n", "Ann (user2)": "her namesake\n"}


def test_telegram_html(tmp_path):
    bodies = [
        '<div class="from_name">\nAnn <span>via @gif</span></div><div class="text">one</div>',
        '<div class="reply_to details">In reply to this</div><div class="text">t<b>w</b>o</div>',
        '<div class="forwarded body"><div class="from_name">Bo</div><div class="text">his</div>'
        "</div>",
        '<div class="media_wrap">Photo</div>'
        '<div class="text">three<blockquote>his</blockquote></div>',
    ]
    page = telegram_page(
        ['<div class="message service"><div class="body details">1 May 2023</div></div>']
        + [f'<div class="message default joined"><div class="body">{b}</div></div>' for b in bodies]
    )
    assert read(save(tmp_path / "messages.html", page))[0] == {"Ann": "one two three"}


def test_a_mailbox_says_what_it_could_not_use(tmp_path):
    own = mail(ANN, "It is late.\n\nFrom here we walk.")
    mails = [own, own, mail(BO, "> only hers"), mail(BO, "Away.", Auto_Submitted="auto-replied")]
    said, notes = read(save(tmp_path / "Inbox", mbox(mails)))
    assert said == {"Ann Ash": "It is late. From here we walk."}
    assert re.search("2 messages in .*message 3 has nothing but.*message 4 is an auto", notes[0])
    assert notes[1].endswith("repeats 1 mail.")


def test_a_signature_shows_itself_by_coming_again(tmp_path):
    for n in range(3):
        save(tmp_path / f"{n}.eml", mail(ANN, f"It is {n}.\nNan\nWe are hiring, so ask me how."))
    assert read(tmp_path)[0] == {"Ann Ash": "It is 0. It is 1. It is 2."}


@pytest.mark.parametrize(
    ("written", "address", "name"),
    [
        ("=?iso-8859-1?Q?Ann_O=92Neill?= <Ann@Example.org>", "ann@example.org", "Ann O’Neill"),
        ("Ash, Änn <ann@example.org>", "ann@example.org", "Ash, Änn"),
        ("ann at example.org (Ann)", "ann@example.org", "Ann"),
        ("Ann via Club <club@example.org>", "Ann via Club <club@example.org>", "Ann via Club"),
    ],
)
def test_senders(tmp_path, written, address, name):
    (text,) = Intake().read(save(tmp_path / "a.eml", f"From: {written}\nDate: soon\n\nIt is so."))
    assert text.sending.sender == (address, name)


@pytest.mark.parametrize(
    ("label", "codec", "text"),
    [
        ("iso-8859-1", "cp1252", "I’ve – so"),
        ("us-ascii", "utf-8", "I’ve – so"),
        ("unknown-8bit", "utf-8", "I’ve – so"),
        ("gb2312", "gb18030", "朱镕基 𠀀。"),
        ("shift_jis", "cp932", "①はい"),
        ("iso-2022-kr", "iso2022_kr", "안녕"),
        ("windows-874", "cp874", "สวัสดี"),
        ("iso-8859-8-i", "iso8859-8", "שלום"),
    ],
)
def test_charsets(tmp_path, label, codec, text):
    content = f"Content-Type: text/plain; charset={label}\n\n".encode() + text.encode(codec)
    assert read_document(save(tmp_path / "a.eml", content)).text.strip() == text


def test_a_mailbox_as_old_programs_wrote_it(tmp_path):
    content = mbox([f"From: {ANN}\nContent-Transfer-Encoding: base64 \n\nSXQgaXMgc28u\n"])
    assert read(save(tmp_path / "a.mbox", content.replace("\n", "\r")))[0] == {
        "Ann Ash": "It is so."
    }


def test_text_goes_on_after_a_picture(tmp_path):
    parts = [
        "Content-Type: text/plain\n\nIt was so. [image: pot.png]",
        "Content-Type: image/png\nContent-Disposition: inline; filename=pot.png\n\nAAAA",
        "Content-Type: text/html\n\n<p>On 1 May 2023 10:00, Bo wrote:<blockquote>Why?</blockquote>"
        "<p>It still is.",
        "Content-Type: text/plain; name=his.txt\n\nHis file.",
        "Content-Type: message/rfc822\n\nFrom: Bo\n\nHis mail.",
    ]
    content = "Content-Type: multipart/mixed; boundary=B\n" + "".join(f"\n--B\n{p}" for p in parts)
    prose = read_document(save(tmp_path / "a.eml", f"{content}\n--B--"))
    assert prose.text.split() == ["It", "was", "so.", "It", "still", "is."]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.mbox", "", "is empty"),
        ("a.mbox", mbox([mail(ANN, "> hers")]), "no message that can be read"),
        ("a.json", '{"messages": [{"type": "mess', "is damaged"),
        ("a.json", '{"messages": [{"content": "hi"}]}', "not an export of Telegram"),
        ("a.txt", "01/05/2023, 10:00 - Ann: <Media omitted>", "nobody wrote anything"),
    ],
)
def test_refusals(tmp_path, name, content, cause):
    with pytest.raises(VerifierError, match=f"{name} .*{cause}"):
        read(save(tmp_path / name, content))


WORDS = st.lists(st.sampled_from(["so", "Ann", "née", "a:", ">", "<b>", "\n", "From", "&", "1/2"]))
CHATS = st.lists(
    st.tuples(st.sampled_from(["Ann", "Bo"]), st.integers(1, 3), WORDS.map(" ".join)), max_size=5
)


@pytest.mark.parametrize("name", EXPORTS)
@given(said=CHATS)
def test_nobody_gets_a_word_that_they_did_not_write(tmp_path_factory, name, said):
    path = save(tmp_path_factory.getbasetemp() / name, EXPORTS[name](said))
    with suppress(VerifierError):
        for who, words in read(path)[0].items():
            own = {word for sender, _, text in said if sender == who for word in text.split()}
            assert not said or set(words.split()) <= own


@pytest.mark.parametrize("name", EXPORTS)
@given(place=st.floats(0, 1), length=st.integers(0, 40), noise=st.binary(max_size=4))
def test_damage_gives_no_traceback(tmp_path_factory, name, place, length, noise):
    content = EXPORTS[name](SAID).encode()
    start = int(place * len(content))
    damaged = content[:start] + noise + content[start + length :]
    with suppress(VerifierError):
        read(save(tmp_path_factory.getbasetemp() / name, damaged))
