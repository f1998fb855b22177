"""WhatsApp's "Export chat", as Android and iPhone write it.

Days are only told apart and never put in order, so it does not matter whether 01/02 is in January.
"""

import re
from collections.abc import Iterator

from verifier.documents.messages.chat import ChatMessage
from verifier.documents.messages.patterns import LazyPattern
from verifier.documents.messages.sender import Sender, shown
from verifier.documents.prose import Aside, Piece

_DATE = r"\d{1,4}[./-] ?\d{1,2}(?:[./-] ?\d{1,4})?\.?"
# The half of the day may come first, as in Japanese, and has many spellings.
_TIME = (
    r"(?:[^\W\d]{1,4}\s?)?\d{1,2}(?:[:.]| ?h ?)\d\d(?:[:.]\d\d)?"
    r"(?:\s?[^\W\d](?:[^\W\d]|[.\s]){0,16}?)?"
)
_MARKS = "[\u200e\u200f\ufeff]{0,3}"
_STAMPS = tuple(
    LazyPattern(_MARKS + pattern)
    for pattern in (
        # Android, iPhone, an old iPhone, and messages that were copied from the screen.
        rf"(?P<day>{_DATE})[,،]?\s{_TIME}\s[-–]\s",
        rf"\[(?P<day>{_DATE})[,،]?\s{_TIME}\]\s",
        rf"(?P<day>{_DATE})[,،]?\s{_TIME}:\s",
        rf"\[{_TIME},\s(?P<day>{_DATE})\]\s",
    )
)
# A system line may have a colon too, in the quoted name of a group.
_SENDER = LazyPattern(r"([^:\n\"“”«„]{1,60}):(?:\s|$)")
_NAME_WORDS = 7
_TITLE_LINES = 3

# What the program writes in a message's place. An iPhone puts a direction mark before it.
_NOTICE = LazyPattern(
    r"\u200e.*|<[^<>\n]{1,200}>|null|[^\n]{1,200}\.\w{2,5} \([^()\n]{3,30}\)"
    r"|[\w ]{1,20}: https://maps\.google\.\S+|live location shared"
    r"|(?:image|video|audio|sticker|gif|document|contact card) omitted"
    r"|(?:this message was deleted|you deleted this message|waiting for this message"
    r"|missed (?:group )?(?:voice|video) call"
    r"|dit bericht is verwijderd|(?:u|je) hebt dit bericht verwijderd|gemiste \w+oproep"
    r"|diese nachricht wurde gelöscht|du hast diese nachricht gelöscht|verpasster \w+anruf"
    r"|ce message a été supprimé|vous avez supprimé ce message|appel \w+ manqué"
    r"|se eliminó este mensaje|eliminaste este mensaje|este mensaje fue eliminado"
    r"|(?:video)?llamada (?:de voz )?perdida"
    r"|(?:es[ts]a )?mensagem (?:foi )?(?:apagada|eliminada)|(?:você )?apagou es[ts]a mensagem"
    r"|(?:chamada|ligação) de \w+ perdida"
    r"|questo messaggio è stato eliminato|hai eliminato questo messaggio"
    r"|(?:chiamata vocale|videochiamata) persa"
    r"|αυτό το μήνυμα διαγράφηκε|διαγράψατε αυτό το μήνυμα|αναπάντητη (?:φωνητική |βιντεο)κλήση"
    r"|このメッセージは削除されました|このメッセージを削除しました|不在着信)[.。]?",
    re.I,
)
# A mention; and at the end, the attachment of a caption or the note that a message was edited.
_ADDED = LazyPattern(
    r"(@\u2068[^\u2069\n]{1,60}\u2069|@\d{8,15}\b|\u200e[^\u200e\n]{1,120}$|<[^<>\n]{1,80}>$)"
)
_POLL = LazyPattern(r"\u200e?[A-ZΑ-Ω]{4,12} ?:\n.*\n\u200e?[A-ZÇÃÓΑ-Ω]{5,10} ?: ")
_FORWARDED = LazyPattern(
    r"\u200e?\[(?:forwarded|doorgestuurd|weitergeleitet|transféré|reenviado|encaminhada|inoltrato)",
    re.I,
)


def stamp_of(opening: str) -> LazyPattern | None:
    """The way in which each message begins, if the text opens as a chat does."""
    lines = [line for line in opening.split("\n", 20)[:20] if line.strip()][: _TITLE_LINES + 1]
    for line in lines:
        may_be = any(map(str.isdigit, line[:8]))
        if may_be and (stamp := next((each for each in _STAMPS if each.match(line)), None)):
            return stamp
        if len(line) > 100:
            break
    return None


def chat_messages(text: str) -> list[ChatMessage]:
    """None, if it is no chat. A diary or a log has times too, but few names after them."""
    if not (stamp := stamp_of(text[:4096])):
        return []
    entries: list[list[str]] = [[]]
    for line in text.split("\n"):
        if stamp.match(line):
            entries.append([])
        entries[-1].append(line)
    title, *stamped = ("\n".join(entry).rstrip() for entry in entries)
    messages = [_message(entry, stamp) for entry in stamped]
    senders = [each.sender for each in messages if each.sender]
    # A new group's export may be mostly of people joining, but then some of them write twice.
    is_chat = len(senders) >= len(messages) / 2 or len(senders) >= 2 * len(set(senders)) > 0
    if not is_chat or (title and len(senders) < 3):
        return []
    return [ChatMessage(None, "", [Piece(title, Aside.SYSTEM)]), *messages]


def _message(entry: str, stamp: LazyPattern) -> ChatMessage:
    found = stamp.match(entry + " ")
    named = _SENDER.match(entry, found.end()) if found else None
    name = shown(named[1]) if named else ""
    if not found or not named or not 0 < len(name.split()) <= _NAME_WORDS:
        return ChatMessage(None, "", [Piece(entry, Aside.SYSTEM)])
    pieces = [Piece(entry[: named.end()], Aside.STAMPS), *_body(entry[named.end() :])]
    return ChatMessage(Sender(name), found["day"], pieces)


def _is_stamped(line: str) -> bool:
    found = (stamp.match(line) for stamp in _STAMPS if ":" in line)
    return any(each and _SENDER.match(line, each.end()) for each in found)


def _body(text: str) -> Iterator[Piece]:
    if _POLL.match(text) or _FORWARDED.match(text):
        yield Piece(text, Aside.SYSTEM if _POLL.match(text) else Aside.REPLIES)
        return
    is_pasted = False
    for number, line in enumerate(text.split("\n")):
        yield Piece("\n" if number else "")
        # Messages that were copied into this one have times of another form.
        is_pasted = is_pasted or (number > 0 and _is_stamped(line))
        if is_pasted or line.startswith("> "):
            yield Piece(line, Aside.REPLIES)
        elif number == 0 and _NOTICE.fullmatch(line.strip()):
            yield Piece(line, Aside.SYSTEM)
        else:
            for place, part in enumerate(_ADDED.compiled.split(line)):
                yield Piece(part, Aside.SYSTEM if place % 2 else None)
