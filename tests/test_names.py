import ast
from collections import defaultdict
from pathlib import Path

import verifier


def test_no_two_classes_share_a_name():
    modules = defaultdict(list)
    for path in Path(verifier.__file__).parent.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.ClassDef):
                modules[node.name.lstrip("_")].append(f"{path.parent.name}/{path.name}")
    assert {n: found for n, found in modules.items() if len(found) > 1} == {}
