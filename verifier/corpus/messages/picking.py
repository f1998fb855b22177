"""COLLECTION::NAME, which is one author's texts in a collection."""

import os
from collections.abc import Sequence
from pathlib import Path

from verifier.corpus.messages.senders import senders_of
from verifier.corpus.messages.works import SEPARATOR
from verifier.corpus.texts import Intake, Text
from verifier.documents.messages.sender import Sender, some


def split_names(given: Path) -> tuple[Path, list[str]]:
    """The collection, and the names after it. A file that really has such a name comes first."""
    pieces = str(given).split(SEPARATOR)
    places = (SEPARATOR.join(pieces[:count]) for count in range(len(pieces), 1, -1))
    place = next(filter(os.path.exists, places), pieces[0])
    return Path(place), pieces[place.count(SEPARATOR) + 1 :]


def picked(texts: Sequence[Text], path: Path, names: Sequence[str], intake: Intake) -> list[Text]:
    """A sender may be picked by name or by address. A name that fits none, or two, is a fault."""
    called: dict[str, set[Sender]] = {}
    for text in texts:
        if (author := text.author) is not None:
            is_sender = text.sending and text.sending.sender.address == author
            called.setdefault(author, set()).add(
                text.sending.sender if text.sending and is_sender else Sender(author)
            )
    shown = {sender.address: sender for sender in senders_of(texts) if sender.address in called}
    shown |= {author: Sender(author) for author in sorted(called) if author not in shown}
    chosen: set[str] = set()
    for name in names:
        fit = [a for a, own in called.items() if any(each.answers_to(name) for each in own)]
        # A forger can take another's name, or put an address in its place, but not their address.
        fit = [author for author in fit if Sender(author).answers_to(name)] or fit
        if len(fit) > 1:
            rivals = some(shown[author] for author in fit)
            intake.faults.append(f"In {path}, '{name}' could be {rivals}. Name one in full.")
        elif not fit and called:
            authors = some(shown.values())
            intake.faults.append(f"{path} has no text by '{name}'. Its authors are {authors}.")
        chosen.update(fit)
    return [text for text in texts if text.author in chosen]
