"""When the senders of a collection's messages are its authors."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from verifier.corpus.texts import Intake, Text
from verifier.documents.messages.sender import Sender, some
from verifier.documents.prose import counted

BY_SENDER = "authors from the senders"


def senders_of(texts: Iterable[Text]) -> list[Sender]:
    """Whoever wrote most comes first. An address has the longest of the names that it came with."""
    amounts, names = Counter[str](), defaultdict(set)
    for text in texts:
        if text.sending and (sender := text.sending.sender).address:
            amounts[sender.address] += len(text.text)
            names[sender.address].add(sender.name)
    ranked = sorted(amounts, key=lambda address: (-amounts[address], address))
    return [Sender(address, max(sorted(names[address]), key=len)) for address in ranked]


def by_sender(
    texts: Sequence[Text], root: Path, names: Sequence[str], intake: Intake
) -> list[Text] | None:
    """The messages under their senders. None if the folders or file names are to say who wrote.

    `names` are those that the user has picked from the collection.
    """
    sent = [(text, text.sending.sender) for text in texts if text.sending]
    sent = [(text, sender) for text, sender in sent if sender.address]
    senders = {sender for _, sender in sent}
    is_picked = any(sender.answers_to(name) for name in names for sender in senders)
    is_all = sent and all(text.sending for text in texts)
    if not is_picked and (not is_all or _is_filed(sent, root)):
        return None
    if others := [t.name for t in texts if not (t.sending and t.sending.sender.address)]:
        intake.notes.append(f"Not read, for want of a sender: {some(dict.fromkeys(others))}.")
    return [replace(text, author=sender.address) for text, sender in sent]


def without_conversations(texts: Sequence[Text], intake: Intake) -> list[Text]:
    """Where the layout says who wrote each file, a file by several senders has no place."""
    files: dict[str, list[Text]] = defaultdict(list)
    for text in texts:
        files[text.name].append(text)
    for name, own in list(files.items()):
        if len(senders := senders_of(own)) > 1:
            del files[name]
            intake.notes.append(
                f"Not read: {name} lies among other documents, and holds messages by "
                f"{counted(len(senders), 'sender')}. Give it by itself."
            )
    return [text for own in files.values() for text in own]


def note_mixed(texts: Iterable[Text], intake: Intake) -> None:
    """An author's folder of mail may well hold the answers that they got."""
    authors: dict[str, list[Text]] = defaultdict(list)
    for text in texts:
        if text.author and text.sending:
            authors[text.author].append(text)
    for author, own in authors.items():
        if len(senders := senders_of(own)) > 1:
            intake.notes.append(f"Messages from {some(senders)} are taken to be by {author}.")


def _is_filed(sent: Sequence[tuple[Text, Sender]], root: Path) -> bool:
    """Has someone sorted them by writer, into folders or as Author_Title files?

    Folders such as "inbox" and "sent" mix senders. Writers who share one account may be sorted.
    """
    pairs = {
        (_heading(name, root), address) for name, address in {(t.name, s.address) for t, s in sent}
    }
    headings, addresses = ({pair[side] for pair in pairs} for side in (0, 1))
    is_sorted = len(pairs) == len(headings) and len(addresses) in (1, len(headings))
    return is_sorted and len(headings) > 1 and "" not in headings


def _heading(name: str, root: Path) -> str:
    first, *deeper = Path(name).relative_to(root).parts or [""]
    author, underscore, _ = first.partition("_")
    return first if deeper else author if underscore and not any(map(str.isdigit, author)) else ""
