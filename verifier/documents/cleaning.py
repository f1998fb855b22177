"""The rules that every text passes, whatever its format, in two stages.

A PAN genre model was fitted on texts that had passed the first stage only, and must get its
corpus in that way. All other texts pass both. So a new rule belongs to the second stage.
"""

import re
from collections.abc import Callable, Iterable
from dataclasses import replace

from verifier.documents.boilerplate import BOILERPLATE_RULES
from verifier.documents.messages.body import message_pieces, refuse_conversation
from verifier.documents.messages.corpus_rules import MAIL_RULES
from verifier.documents.prose import Piece, Prose
from verifier.support.errors import VerifierError

# A rule gives the whole text in pieces, or no pieces if it finds nothing.
Rule = Callable[[str], Iterable[Piece]]

_FIRST_STAGE: tuple[Rule, ...] = BOILERPLATE_RULES
_SECOND_STAGE: tuple[Rule, ...] = (message_pieces,)

_WORD = re.compile(r"[^\W_]")


def strip_boilerplate(prose: Prose, name: str) -> Prose:
    """The first stage. `name` stands for the text in messages."""
    return _apply(_FIRST_STAGE, prose, name)


def as_in_corpus(prose: Prose, name: str) -> Prose:
    """The end of the first stage. The second undoes it, since it has better rules for mail."""
    cut = _apply(MAIL_RULES, prose, name)
    return prose if cut is prose else replace(cut, uncut=prose)


def own_words(prose: Prose, name: str) -> Prose:
    """The second stage, for a text that has passed the first."""
    prose = prose.uncut or prose
    refuse_conversation(prose.text, name)
    return _apply(_SECOND_STAGE, prose, name)


def _apply(rules: Iterable[Rule], prose: Prose, name: str) -> Prose:
    for find in rules:
        pieces = list(find(prose.text))
        if any(piece.aside and piece.text for piece in pieces):
            prose = prose.without(pieces)
    if prose.dropped and not _WORD.search(prose.text):
        raise VerifierError(f"{name} has nothing but {prose.note}. To score that, add --keep-all.")
    return prose
