import shutil
import subprocess
from pathlib import Path

import pytest

PROJECT = Path(__file__).parents[2]


@pytest.fixture(scope="session")
def checkout(tmp_path_factory):
    """A copy of the project with nothing set up, at a path that needs quoting."""
    copy = tmp_path_factory.mktemp("clone") / "party host 100%"
    for name in ("host", "scripts"):
        shutil.copytree(PROJECT / name, copy / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "constraints.txt", "README.md", ".gitignore"):
        shutil.copy(PROJECT / name, copy)
    (copy / "models").mkdir()
    yield copy
    shutil.rmtree(copy)


@pytest.fixture(scope="session")
def run():
    def run(*command, status=0, **options):
        result = subprocess.run(command, capture_output=True, text=True, **options)
        assert result.returncode == status, result.stdout + result.stderr
        return result

    return run
