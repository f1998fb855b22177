"""White space, made the same in every text."""


def single_spaced(text: str) -> str:
    """With one space for each run of white space, and none at the ends."""
    text = text.replace("\n", " ")
    if not text.isprintable():
        return " ".join(text.split())
    # The space is the only white space left, as in most texts, and this is several times faster.
    while "  " in text:
        text = text.replace("  ", " ")
    return text.strip()
