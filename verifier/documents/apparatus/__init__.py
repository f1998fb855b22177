"""What an essay holds around its author's prose, found in the text itself, whatever its format."""

from verifier.documents.apparatus.captions import captions
from verifier.documents.apparatus.citations import citations
from verifier.documents.apparatus.front_matter import contents, heading_block
from verifier.documents.apparatus.notes import notes
from verifier.documents.apparatus.quotations import block_quotations, long_quotations
from verifier.documents.apparatus.references import reference_lists

QUOTATION_RULES = (block_quotations, long_quotations)
# A quotation is known by its citation or its note's mark, so those go after it.
APPARATUS_RULES = (contents, heading_block, *QUOTATION_RULES, notes, captions, citations)

__all__ = ["APPARATUS_RULES", "QUOTATION_RULES", "reference_lists"]
