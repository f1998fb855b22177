"""A questioned side of several texts by one unknown writer, which is scored as one text."""

from dataclasses import replace

from verifier.case.cautions import Kind
from verifier.case.language import languages_of
from verifier.case.reading import Documents
from verifier.case.selection import Selection
from verifier.corpus.messages.works import in_order, joined


def as_one(documents: Documents, name: str, keep_shared: bool) -> Documents:
    """The texts first pass the checks of a known side, since joining them would hide a draft, a
    recurring footer, a flaw or another language.
    """
    texts = documents.questioned.texts
    if len(texts) == 1:
        return documents
    languages = languages_of([t.text for t in documents.known.texts], [t.text for t in texts])
    selection = Selection(texts, (), *languages, keep_shared=keep_shared)
    notes = [
        caution.message.replace("in the known texts", "in the questioned texts", 1)
        for caution in selection.cautions
        if caution.kind != Kind.SHORT
    ]
    kept = in_order(item.text for item in selection.known)
    files = {part.name for text in kept for part in text.parts or [text]}
    whole = joined(kept, f"{name} ({len(files):,} texts as one)" if len(files) > 1 else name)
    questioned = replace(documents.questioned, texts=(whole,))
    return replace(documents, questioned=questioned, notes=(*documents.notes, *notes))
