"""The rules that every text passes, whatever its format, in two stages.

A PAN genre model was fitted on texts that had passed the first stage only, and must get its
corpus in that way. All other texts pass both. So a new rule belongs to the second stage.
"""

import re
from collections.abc import Iterable
from dataclasses import replace

from verifier.documents.apparatus import APPARATUS_RULES, QUOTATION_RULES, reference_lists
from verifier.documents.boilerplate import BOILERPLATE_RULES
from verifier.documents.messages.body import message_pieces, refuse_conversation
from verifier.documents.messages.corpus_rules import MAIL_RULES
from verifier.documents.prose import Prose, Rule
from verifier.support.errors import VerifierError

_FIRST_STAGE: tuple[Rule, ...] = BOILERPLATE_RULES
# The last lines of a reference list would pass for a signature.
_SECOND_STAGE: tuple[Rule, ...] = (reference_lists, message_pieces, *APPARATUS_RULES)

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
    # A format's quotations went with its layout. What now follows their colon is the author's.
    done = () if prose.format == Prose.format else QUOTATION_RULES
    return _apply((rule for rule in _SECOND_STAGE if rule not in done), prose, name)


def _apply(rules: Iterable[Rule], prose: Prose, name: str) -> Prose:
    for find in rules:
        prose = prose.after(find)
    if prose.dropped and not _WORD.search(prose.text):
        raise VerifierError(f"{name} has nothing but {prose.note}. To score that, add --keep-all.")
    return prose
