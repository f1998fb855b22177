"""White space, made the same in every text."""

# All that `str.split` knows, but the space. Splitting into words is several times slower.
_WHITE = "\t\n\v\f\r\x1c\x1d\x1e\x1f\x85\xa0\u1680\u2028\u2029\u202f\u205f\u3000" + "".join(
    map(chr, range(0x2000, 0x200B))
)


def single_spaced(text: str) -> str:
    """With one space for each run of white space, and none at the ends."""
    for character in _WHITE:
        if character in text:
            text = text.replace(character, " ")
    return " ".join(filter(None, map(str.strip, text.split("  "))))
