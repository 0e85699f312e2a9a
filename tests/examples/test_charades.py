"""Charades is timed, in teams, and has a secret card: all that Most Likely is not."""

import ast
import subprocess
import sys

import pytest

from tests.examples.plug_ins import CHARADES, env_with, install


@pytest.mark.slow
def test_it_passes_the_contract_and_its_own_tests(tmp_path):
    install(tmp_path)
    command = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", CHARADES]
    result = subprocess.run(command, env=env_with(tmp_path), capture_output=True, text=True)
    assert result.returncode == 0, result.stdout


def test_it_uses_nothing_of_ours_that_the_guide_leaves_out():
    guide = (CHARADES.parents[1] / "docs" / "writing-a-game.md").read_text()
    nodes = list(ast.walk(ast.parse((CHARADES / "charades" / "game.py").read_text())))
    imports = [node for node in nodes if isinstance(node, ast.ImportFrom)]
    assert [ast.unparse(i) for i in imports if "host" in i.module] == ["from host.core import kit"]
    used = {n.attr for n in nodes if isinstance(n, ast.Attribute) and ast.unparse(n.value) == "kit"}
    assert {name for name in used if name not in guide} == set()
