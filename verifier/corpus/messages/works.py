"""Joining messages into texts that are long enough to show a style.

Calibration never pairs two texts of one work, since their shared topic would pass for a shared
author. A thread of mail or a day of chat has one topic, so none is divided between two works.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import replace
from itertools import takewhile
from pathlib import Path
from typing import TypeVar

from verifier.corpus.texts import Text
from verifier.documents.plain import MAX_TEXT_BYTES, oversized
from verifier.documents.prose import Prose

T = TypeVar("T")

SEPARATOR = "::"
# Sizes are in characters, which every script has: about 150 and 500 words of English. A sender
# with little to their name gets works of the smaller size, because calibration needs two.
_SMALLEST_WORK, _USUAL_WORK, _WORKS_WANTED = 850, 2800, 4


def joined(texts: Sequence[Text], name: str) -> Text:
    """The texts as one, in the order given. Its `parts` are the texts as they were read."""
    first, dropped = texts[0], Counter[str]()
    for text in texts:
        dropped.update(dict(text.prose.dropped))
    formats = ", ".join(sorted({text.prose.format for text in texts}))
    content = "\n\n".join(filter(None, (text.text.strip() for text in texts))) + "\n"
    if len(content) > MAX_TEXT_BYTES:
        raise oversized(name)
    return replace(
        first,
        name=name,
        prose=Prose(content, formats, tuple(dropped.items())),
        path=first.path if all(text.path == first.path for text in texts) else None,
        parts=tuple(part for text in texts for part in text.parts or [text]),
    )


def in_works(texts: Iterable[Text]) -> list[Text]:
    """Each sender's messages as works of a useful size. Other texts stay as they are."""
    result = []
    for own in _grouped(texts, lambda text: text.author):
        result += _works(own) if own[0].sending else own
    return result


def by_file(texts: Iterable[Text]) -> list[Text]:
    """One text for each sender in a mailbox or chat. Other texts stay as they are."""
    groups = _grouped(texts, lambda text: text.path or text.name)
    return [_whole(own) if own[0].sending else own[0] for own in groups]


def by_writer(texts: Sequence[Text], name: str) -> list[Text]:
    """The messages as one text, whichever files they are in. Other texts stay as they are."""
    messages = in_order(text for text in texts if text.sending)
    others = [text for text in texts if not text.sending]
    return [joined(messages, name), *others] if messages else others


def in_order(texts: Iterable[Text]) -> list[Text]:
    """By time, and then by content, so that no file's name can change a score."""
    return sorted(texts, key=lambda text: (text.sending.time if text.sending else "", text.text))


def _grouped(texts: Iterable[Text], key: Callable[[Text], Hashable]) -> list[list[Text]]:
    groups: dict[Hashable, list[Text]] = defaultdict(list)
    for number, text in enumerate(texts):
        groups[(key(text), text.sending.sender.address) if text.sending else number].append(text)
    return [in_order(own) for own in groups.values()]


def _works(messages: list[Text]) -> list[Text]:
    threads: dict[str, list[Text]] = defaultdict(list)
    for text in messages:
        # A mail with neither subject nor date stands alone.
        threads[(text.sending and text.sending.thread) or text.text].append(text)
    size = min(max(_size(messages) / _WORKS_WANTED, _SMALLEST_WORK), _USUAL_WORK)
    texts = []
    for number, work in enumerate(_batches(list(threads.values()), _size, size), 1):
        own = [text for thread in work for text in thread]
        for batch in _batches(own, lambda text: len(text.text), size):
            text = _whole(batch)
            texts.append(replace(text, work=f"{_name(messages[:1])}, work {number}"))
    names = Counter(text.name for text in texts)
    return [
        replace(text, name=f"{text.name}, part {number}") if names[text.name] > 1 else text
        for number, text in enumerate(texts, 1)
    ]


def _batches(items: list[T], size_of: Callable[[T], int], least: float) -> list[list[T]]:
    """Runs of the items that each reach a size. What is left over goes with the last."""
    batches: list[list[T]] = []
    batch, size = [], 0
    for item in items:
        batch.append(item)
        if (size := size + size_of(item)) >= least:
            batches.append(batch)
            batch, size = [], 0
    return [*batches[:-1], [*(batches[-1] if batches else []), *batch]]


def _size(texts: Iterable[Text]) -> int:
    return sum(len(text.text) for text in texts)


def _whole(messages: list[Text]) -> Text:
    first = messages[0]
    is_whole = len(messages) == 1 and (first.parts or (first.sending and first.sending.is_file))
    return first if is_whole else joined(messages, _name(messages))


def _name(messages: Sequence[Text]) -> str:
    """As the user would pick them: the file or folder that they are in, and the sender."""
    parts = [part for text in messages for part in text.parts or [text]]
    files, sending = sorted({part.name for part in parts}), parts[0].sending
    shared = takewhile(
        lambda pair: pair[0] == pair[1], zip(*(Path(files[n]).parts for n in (0, -1)), strict=False)
    )
    place = str(Path(*(part for part, _ in shared)))
    return (
        f"{place}{SEPARATOR}{sending.sender.address}"
        if sending and sending.sender.address
        else place
    )
