import json

import pytest

from verifier import VerifierError
from verifier.suite.companions import find_companions


def test_a_work_gives_one_text_and_its_speeches_a_play(tmp_path):
    rows = [
        {"author": author, "work": work, "text": f'"Take {author}{work}{n} now," she said. ' * 50}
        for author, work in ("a1", "a2", "b1")
        for n in range(2)
    ]
    (path := tmp_path / "domains/english-books.jsonl").parent.mkdir()
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    found = find_companions(tmp_path)
    assert found.keys() == {"books", "dialogue of books"}
    assert [len(texts) for texts in found["books"].groups] == [2, 1]
    assert found["dialogue of books"].groups[1][0].text == " ".join(
        ["Take b10 now."] * 50 + ["Take b11 now."] * 50
    )
    path.write_text('\n{"author": "a"}')
    with pytest.raises(VerifierError, match=r"Line 2 of .*english-books"):
        find_companions(tmp_path)
