"""Applying one rule after another, with every piece kept in its place for --keep-all."""

from collections.abc import Callable, Iterable, Iterator

from verifier.documents.prose import Piece


def refined(pieces: list[Piece], rule: Callable[[str], Iterable[Piece]]) -> list[Piece]:
    """The pieces in their order, after the rule has seen those that are still the sender's."""
    found = [piece for piece in rule("".join(p.text for p in pieces if not p.aside)) if piece.text]
    return list(_merged(pieces, iter(found))) if any(each.aside for each in found) else pieces


def _merged(pieces: Iterable[Piece], found: Iterator[Piece]) -> Iterator[Piece]:
    current, used = Piece(""), 0
    for piece in pieces:
        if piece.aside:
            yield piece
            continue
        wanted = len(piece.text)
        while wanted:
            if used == len(current.text):
                current, used = next(found), 0
            part = current.text[used : used + wanted]
            used, wanted = used + len(part), wanted - len(part)
            yield Piece(part, current.aside)
