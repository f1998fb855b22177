import re
from pathlib import Path

import pytest

from verifier.text.flaws import Flaw, flaws
from verifier.text.passages import Wording

PROSE = (Path(__file__).parents[1] / "fixtures/documents/prose.txt").read_text("utf-8")
DAMAGED = {
    Flaw.CAPITALS: PROSE.upper(),
    Flaw.UNPUNCTUATED: re.sub(r"[^\w\s']", "", PROSE),
    Flaw.CODE: "\n".join(f"{word}_size = max(items[{word}], low)" for word in PROSE.split()),
    Flaw.NUMBERS: ", ".join(f"{n * n} {word}" for n, word in enumerate(PROSE.split())),
    Flaw.REPETITION: PROSE[:200] * 9,
    Flaw.LONG_S: re.sub(r"s(?=[a-z])", "f", PROSE),
    Flaw.GARBLED: PROSE.replace("ea", "é").encode().decode("cp1252")
    + PROSE.replace("o", "0")[:600],
}


@pytest.mark.parametrize("flaw", Flaw, ids=lambda flaw: flaw.name)
def test_each_flaw_is_named_for_what_it_is(flaw):
    assert flaws(Wording(DAMAGED[flaw])) == [flaw]


def test_ordinary_texts_have_none():
    thai = " ".join("".join(chr(0x0E01 + n * k % 43) for k in range(30)) for n in range(1, 40))
    japanese = "".join(f"{chr(0x4E00 + n)}のＡは{chr(0x5E00 + n)}だ。" for n in range(99))
    for text in (PROSE, PROSE.lower(), "NO!", thai, japanese):
        assert flaws(Wording(text)) == []
