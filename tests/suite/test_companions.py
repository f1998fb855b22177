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
    assert sorted(map(len, found["books"].authors)) == [1, 2]
    assert min(found["dialogue of books"].authors, key=len)[0][0] == " ".join(
        ["Take b10 now."] * 50 + ["Take b11 now."] * 50
    )
    path.write_text('\n{"author": "a"}')
    with pytest.raises(VerifierError, match="english-books"):
        find_companions(tmp_path)
