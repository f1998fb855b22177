"""The rules that every text passes, whatever its format, in two stages.

A PAN genre model was fitted on texts that had passed the first stage only, and must get its
corpus in that way. All other texts pass both. So a new rule belongs to the second stage.
"""

import re
from collections.abc import Callable, Iterable

from verifier.documents.boilerplate import BOILERPLATE_RULES
from verifier.documents.messages import MAIL_RULES
from verifier.documents.prose import Piece, Prose
from verifier.support.errors import VerifierError

# A rule gives the whole text in pieces, or no pieces if it finds nothing.
Rule = Callable[[str], Iterable[Piece]]

_FIRST_STAGE: tuple[Rule, ...] = (*BOILERPLATE_RULES, *MAIL_RULES)
_SECOND_STAGE: tuple[Rule, ...] = ()

_WORD = re.compile(r"[^\W_]")


def strip_boilerplate(prose: Prose, name: str) -> Prose:
    """The first stage. `name` stands for the text in messages."""
    return _apply(_FIRST_STAGE, prose, name)


def own_words(prose: Prose, name: str) -> Prose:
    """The second stage, for a text that has passed the first."""
    return _apply(_SECOND_STAGE, prose, name)


def _apply(rules: Iterable[Rule], prose: Prose, name: str) -> Prose:
    for find in rules:
        pieces = list(find(prose.text))
        if any(piece.aside and piece.text for piece in pieces):
            prose = prose.without(pieces)
    if prose.dropped and not _WORD.search(prose.text):
        raise VerifierError(f"{name} has nothing but {prose.note}. To score that, add --keep-all.")
    return prose
