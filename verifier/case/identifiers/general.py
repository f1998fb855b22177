"""py3langid, which knows 140 languages and takes most of a second to load."""

import io
import lzma
from functools import cache
from typing import Any

import numpy as np

from verifier.corpus import language_name


def identify(text: str) -> str:
    return language_name(_identifier().classify(text)[0])


@cache
def _identifier() -> Any:
    """Its own loader unpacks the model into a temporary file, and a container may allow none."""
    from py3langid.langid import MODEL_DIR, MODEL_FILE, LanguageIdentifier

    with np.load(io.BytesIO(lzma.decompress((MODEL_DIR / MODEL_FILE).read_bytes()))) as model:
        return LanguageIdentifier(
            model["ptc"],
            model["pc"],
            model["classes"].tolist(),
            memoryview(model["nextmove"]),
            model["out_feat"].tolist(),
            tk_row=model["nextmove_row"].tolist(),
        )
