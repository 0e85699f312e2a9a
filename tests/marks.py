"""Marks for one case among a test's parameters. pyproject.toml says what each mark means."""

import pytest


def slow(*values, **options):
    return pytest.param(*values, marks=pytest.mark.slow, **options)


def long(*values, **options):
    return pytest.param(*values, marks=pytest.mark.long, **options)
