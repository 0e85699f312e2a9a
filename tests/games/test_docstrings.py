"""The examples in the package's docstrings run, and give what they show."""

import doctest
from importlib import import_module
from pathlib import Path

import pytest

import host

ROOT = Path(host.__file__).parents[1]
WITH_EXAMPLES = sorted(
    ".".join(path.relative_to(ROOT).with_suffix("").parts)
    for path in (ROOT / "host").rglob("*.py")
    if b">>> " in path.read_bytes()
)


def test_the_kit_and_the_driver_have_examples():
    assert {"host.core.kit", "host.core.wordbook", "host.testing.driver"} <= set(WITH_EXAMPLES)


@pytest.mark.parametrize("name", WITH_EXAMPLES)
def test_a_modules_examples_run(name):
    failed, attempted = doctest.testmod(import_module(name))
    assert attempted and not failed
