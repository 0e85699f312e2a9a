"""Most benchmarks are too long for the tests to run, so a renamed name would go unnoticed."""

from importlib import import_module
from pathlib import Path

import pytest

CHECKOUT = Path(__file__).parents[1]
MODULES = [
    ".".join(file.relative_to(CHECKOUT).with_suffix("").parts)
    for folder in ("benchmarks", "training")
    for file in sorted((CHECKOUT / folder).rglob("*.py"))
    if file.stem != "__init__"
]


@pytest.mark.parametrize("module", MODULES)
def test_it_can_be_imported(module):
    assert import_module(module).__name__ == module
