"""Part-of-speech tags, through spaCy."""

from functools import cache
from typing import Any

import numpy as np

from verifier.support.errors import VerifierError, require_extra
from verifier.text.document import Document
from verifier.text.hashing import digest
from verifier.text.layers import Symbols, words
from verifier.text.profile import Profile


def tags(document: Document, tagger: str | None) -> Symbols:
    """Each of our tokens takes the tag of the spaCy token that it starts in."""
    if tagger is None:
        raise VerifierError(
            "Part-of-speech views need a spaCy model. "
            'Name one in the recipe, for example: tagger = "en_core_web_sm"'
        )
    return Profile.of(document).get(_tags, tagger)


def _tags(document: Document, tagger: str) -> Symbols:
    tagged = _pipeline(tagger)(document.text)
    hashes = np.array([digest(token.tag_ or token.pos_) for token in tagged], np.uint64)
    places = np.searchsorted([token.idx for token in tagged], document.tokens.starts, "right") - 1
    return words(document.tokens)._replace(values=hashes[places])


@cache
def _pipeline(tagger: str) -> Any:
    require_extra("pos", f"A model with part-of-speech views (from spaCy's {tagger})")
    import spacy

    try:
        pipeline = spacy.load(tagger, exclude=["parser", "ner", "lemmatizer"])
    except OSError as error:
        raise VerifierError(
            f"The spaCy model {tagger} is not installed. Run: python -m spacy download {tagger}"
        ) from error
    # spaCy's limit guards the memory of the parser, which is left out.
    pipeline.max_length = 10**8
    return pipeline
