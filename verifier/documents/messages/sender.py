"""Who sent a message, and when."""

import re
import unicodedata
from collections.abc import Iterable
from typing import NamedTuple

from verifier.documents.prose import Prose

_WORD = re.compile(r"[^\W\d_]+")
_PHONE = re.compile(r"\+?[\d ()\-\u2011.]{7,}")
# Phones put direction marks around names and numbers, and a tilde before a name that is no contact.
_UNSEEN = dict.fromkeys(map(ord, "\u200e\u200f\u202a\u202b\u202c\u2066\u2067\u2068\u2069\ufeff"))
_NAMES_LISTED = 30


class Sender(NamedTuple):
    """The `address` tells senders apart, since anyone can put any name beside theirs.

    In a chat that gives only names, the name is the address.
    """

    address: str
    name: str = ""

    def __str__(self) -> str:
        return f"{self.name} <{self.address}>" if self.name not in self.address else self.address

    @property
    def words(self) -> set[str]:
        """Those with which they may sign."""
        return set(_WORD.findall(f"{self.name} {self.address.partition('@')[0]}".casefold()))

    def answers_to(self, name: str) -> bool:
        return _key(name) in (_key(each) for each in (self.address, self.name, str(self)) if each)


class Sending(NamedTuple):
    """A chat's `thread` is a day. `time` serves only to put one sender's messages in order.

    A mail that `is_file` goes by its file's name.
    """

    sender: Sender
    thread: str
    time: str
    is_file: bool = False


class Sent(NamedTuple):
    """One mail, or all that one sender wrote in a chat on one day."""

    prose: Prose
    sending: Sending


def shown(name: str) -> str:
    """A name as it appears on the screen."""
    return " ".join(unicodedata.normalize("NFC", name).translate(_UNSEEN).split()).lstrip("~ ")


def some(names: Iterable[object]) -> str:
    """The first few, for a message."""
    listed = [f"'{name}'" for name in names]
    rest = len(listed) - _NAMES_LISTED
    return ", ".join(listed[:_NAMES_LISTED]) + f" and {rest:,} more" * (rest > 0)


def _key(name: str) -> str:
    name = shown(name).casefold()
    return re.sub(r"\D", "", name) if _PHONE.fullmatch(name) else name
