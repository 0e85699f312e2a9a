"""One name stands for one thing."""

import ast
from collections import defaultdict
from pathlib import Path

import host

PACKAGE = Path(host.__file__).parent


def test_no_class_name_is_used_twice_but_for_each_games_state():
    homes = defaultdict(list)
    for file in PACKAGE.rglob("*.py"):
        is_a_game = file.is_relative_to(PACKAGE / "games")
        for node in ast.walk(ast.parse(file.read_bytes())):
            if isinstance(node, ast.ClassDef) and not (is_a_game and node.name == "State"):
                homes[node.name].append(str(file.relative_to(PACKAGE)))
    assert "Session" in homes
    assert {name: files for name, files in homes.items() if len(files) > 1} == {}
